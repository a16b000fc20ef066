import ATSCapFuzzHarnesses
import Testing

/// A short, repeatable stand-in for `Tests/Fuzz/run`. A trap ends the whole run.
@Suite struct MutationTests {
  @Test(arguments: FuzzTarget.allCases)
  func mutatedSeedsAreSurvivedAndStillParsed(_ target: FuzzTarget) throws {
    let samples = try Samples(projectRoot: projectRoot)
    let seeds = try samples.seeds(for: target).filter { target.run($0, with: samples) }
    var random = SeededRandom(seed: 7)
    var understood = 0
    for _ in 0..<250 {
      let seed = try #require(seeds.randomElement(using: &random), "no seed reaches the parser")
      if target.run(mutated(seed, using: &random), with: samples) { understood += 1 }
    }
    // A few changed bytes often leave an input readable. If they hardly ever do, the mutations
    // stop at a first check, and the fuzzer would explore nothing behind it.
    #expect(understood >= 25)
    // And a harness that understands everything measures nothing.
    #expect(!target.run([], with: samples))
  }

  private func mutated(_ seed: [UInt8], using random: inout SeededRandom) -> [UInt8] {
    var bytes = seed
    for _ in 0..<Int.random(in: 1...4, using: &random) {
      guard let place = bytes.indices.randomElement(using: &random) else { break }
      let run = place..<min(bytes.count, place + Int.random(in: 1...8, using: &random))
      switch Int.random(in: 0..<6, using: &random) {
      case 0: bytes.removeSubrange(run)
      case 1: bytes.insert(contentsOf: bytes[run], at: place)
      case 2: bytes.replaceSubrange(run, with: [UInt8].filler(run.count, 0xFF))
      case 3: bytes.replaceSubrange(run, with: [UInt8].filler(run.count))
      default: bytes[place] = UInt8.random(in: 0...255, using: &random)
      }
    }
    return bytes
  }
}
