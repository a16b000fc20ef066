import ATSCapWire
import Testing

@Suite struct ByteCacheTests {
  /// The hash leaves out the middle of a long run.
  @Test(arguments: [0, 500, 999]) func runsThatDifferInOneByteKeepTheirOwnValues(place: Int) {
    let cache = ByteCache<Int>(sizeLimit: 1 << 20)
    let first = [UInt8].filler(1000)
    var second = first
    second[place] ^= 1
    #expect(cache.value(for: Reader(first)) { 1 } == 1)
    #expect(cache.value(for: Reader(first)) { 0 } == 1)
    #expect(cache.value(for: Reader(second)) { 2 } == 2)
    #expect(cache.value(for: Reader(first)) { 1 } == 1)
  }
}
