import Testing

@testable import ATSCapWire

struct HeaderNameTests {
  private func header(_ name: [UInt8]) -> HeaderName { HeaderTable()[Reader(name)] }

  @Test(arguments: HeaderName.allCases.filter { $0 != .other })
  func aNameIsKnownInAnyCaseAndOnlyWhole(expected: HeaderName) {
    for name in expected.names.split(whereSeparator: \.isWhitespace) {
      let bytes = Array(name.utf8)
      #expect(header(bytes) == expected && header(Array(name.uppercased().utf8)) == expected)
      #expect(header(bytes + [0x20]) == .other && header(Array(bytes.dropFirst())) == .other)
      for index in bytes.indices {
        let accepted = (UInt8.min...UInt8.max).filter { byte in
          var changed = bytes
          changed[index] = byte
          return header(changed) != .other
        }
        #expect(Set(accepted.map(\.asciiLowercased)) == [bytes[index]])
      }
    }
  }
}
