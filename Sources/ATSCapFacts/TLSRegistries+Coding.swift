// Saved reports hold versions and suites by name.

extension TLSVersion: Codable {
  @usableFromInline package init(from decoder: any Decoder) throws {
    self = try decoder.decodeName(Self.init(name:))
  }

  @usableFromInline package func encode(to encoder: any Encoder) throws {
    try name.encode(to: encoder)
  }
}

extension CipherSuite: Codable {
  @usableFromInline package init(from decoder: any Decoder) throws {
    self = try decoder.decodeName(Self.init(name:))
  }

  @usableFromInline package func encode(to encoder: any Encoder) throws {
    try name.encode(to: encoder)
  }
}

extension Decoder {
  fileprivate func decodeName<Value>(_ value: (String) -> Value?) throws -> Value {
    let container = try singleValueContainer()
    guard let value = value(try container.decode(String.self)) else {
      throw DecodingError.dataCorruptedError(in: container, debugDescription: "unknown name")
    }
    return value
  }
}
