import ATSCapCryptography
import ATSCapFacts
import ATSCapWire
import Testing

@testable import ATSCapAnalyzers

/// Every expected value here is published in the RFC named.
@Suite struct KeyScheduleTests {
  /// RFC 9001 and RFC 9369, appendix A.1: the key, the IV and the header key.
  @Test(
    arguments: [
      (
        1, .client,
        "1f369613dd76d5467730efcbe3b1a22d fa044b2f42a3fd3b46fb255c 9f50449e04a0e810283a1e9933adedd2"
      ),
      (
        1, .server,
        "cf3a5331653c364c88f0f379b6067e37 0ac1493ca1905853b0bba03e c206b8d9b9f0f37644430b490eeaa314"
      ),
      (
        2, .client,
        "8b1a0bc121284290a29e0971b5cd045d 91f73e2351d8fa91660e909f 45b95e15235d6f45a6b19cbcb0294ba9"
      ),
      (
        2, .server,
        "82db637861d55e1d011f19ea71d5d2a7 dd13c276499c0249d3310652 edf6d05c83121201b436e16877593c3a"
      ),
    ] as [(Int, Side, String)])
  func quicInitialKeys(version: Int, side: Side, expected: String) {
    let keys = PacketKeys(
      initialFor: side, id: .hex("8394c8f03e515708"), version: version == 1 ? .v1 : .v2,
      using: KeyDerivation())
    #expect(keys.traffic.key + keys.traffic.iv + keys.headerKey == .hex(expected))
  }

  /// RFC 9001, appendix A.5.
  @Test func quicWithChaCha20() throws {
    let aead = try #require(AEAD(0x1303))
    let keys = PacketKeys(
      secret: .hex("9ac312a7f877468ebe69422748ad00a15443f18203a07d6060f688f30f21632b"), aead: aead,
      version: .v1, using: KeyDerivation())
    #expect(
      keys.headerKey.hex == "25a282b9e82f06f21f488917a4fc8f1b73573685608597d0efcb076b0ab7a7a4")
    let sealed = [UInt8].hex("655e5cd55c41f69080575d7999c25a5bfb")
    let decryptor = Decryptor()
    let mask = decryptor.headerMask(
      sample: Reader(sealed).dropFirst(), with: aead, key: keys.headerKey)
    #expect(mask?.hex == "aefefe7d03")
    let frames = decryptor.open(
      Reader(sealed), with: aead, key: keys.traffic.key,
      nonce: keys.traffic.nonce(for: 654_360_564),
      header: .hex("4200bff4"))
    #expect(frames == [1])
  }

  /// RFC 8448, section 3: the server's handshake and application keys.
  @Test(arguments: [
    (
      "b67b7d690cc16c4e75e54213cb2d37b4e9c912bcded9105d42befd59d391ad38",
      "3fce516009c21727d0f2e4e86ee403bc 5d313eb2671276ee13000b30"
    ),
    (
      "a11af9f05531f856ad47116b45a950328204b4f44bfb6b3a4b4f1f3fcb631643",
      "9f02283b6c9c07efc26bb9f2ac92e356 cf782b88dd83549aadf1e984"
    ),
  ])
  func tls13TrafficKeys(secret: String, expected: String) {
    let keys = TrafficKeys(secret: .hex(secret), aead: .aes128GCM, using: KeyDerivation())
    #expect(keys.key + keys.iv == .hex(expected))
  }

  /// RFC 8448, section 3: the client's Finished.
  @Test func aRecordOpensOnlyIfItIsIntact() {
    let record = [UInt8].hex(
      """
      75ec4dc238cce60b298044a71e219c56cc77b0517fe9b93c7a4bfc44d87f38f8
      0338ac98fc46deb384bd1caeacab6867d726c40546
      """)
    let decryptor = Decryptor()
    func open(_ sealed: [UInt8]) -> [UInt8]? {
      decryptor.open(
        Reader(sealed), with: .aes128GCM, key: .hex("dbfaa693d1762c5b666af5d950258d01"),
        nonce: .hex("5bd3c71b836e0b76bb73265f"), header: .hex("1703030035"))
    }
    for place in record.indices {
      var changed = record
      changed[place] ^= 1
      #expect(open(changed) == nil && open(Array(record.prefix(place))) == nil)
    }
    #expect(open(record)?.prefix(4) == [20, 0, 0, 32] && open(record)?.last == 22)
  }
}
