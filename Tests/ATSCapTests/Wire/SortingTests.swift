import ATSCapFacts
import Testing

@Test(arguments: 0..<20) func sortingOnKeysIsAStableSort(seed: Int) {
  var random = SeededRandom(seed: seed)
  var numbers = (0..<seed * 3).map { _ in Int.random(in: 0..<100, using: &random) }
  let expected = numbers.sorted { $0 / 10 < $1 / 10 }
  numbers.sort(on: { $0 / 10 }, by: <)
  #expect(numbers == expected)
}
