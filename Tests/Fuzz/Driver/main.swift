// Runs the target that ATSCAP_FUZZ names under libFuzzer, from the root of the checkout. Writes the
// target's seeds into the folder that ATSCAP_SEEDS names first. See Tests/Fuzz/run.
import ATSCapFuzzHarnesses

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

@_extern(c, "LLVMFuzzerRunDriver")
func runDriver(
  _ count: UnsafeMutablePointer<Int32>,
  _ arguments: UnsafeMutablePointer<UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>>,
  _ test: @convention(c) (UnsafePointer<UInt8>?, Int) -> Int32
) -> Int32

/// libFuzzer calls a C function, which can capture nothing.
enum Chosen {
  static let target = ProcessInfo.processInfo.environment["ATSCAP_FUZZ"].flatMap(FuzzTarget.init)
  static let samples = try? Samples(projectRoot: ".")
}

if let target = Chosen.target, let samples = Chosen.samples {
  if let folder = ProcessInfo.processInfo.environment["ATSCAP_SEEDS"] {
    for (index, seed) in try samples.seeds(for: target).enumerated() {
      try Data(seed).write(to: URL(filePath: "\(folder)/seed-\(index)"))
    }
  }
  var (count, arguments) = (CommandLine.argc, CommandLine.unsafeArgv)
  _ = runDriver(&count, &arguments) { bytes, size in
    guard let target = Chosen.target, let samples = Chosen.samples else { return -1 }
    target.run(Array(UnsafeBufferPointer(start: bytes, count: size)), with: samples)
    return 0
  }
} else {
  print(FuzzTarget.allCases.map(\.rawValue).joined(separator: " "))
}
