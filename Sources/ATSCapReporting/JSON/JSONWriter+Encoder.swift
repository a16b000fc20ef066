/// Members are written as they come, so a nested container ends when its parent is used again.
extension JSONWriter {
  /// Nothing here throws, and neither does any type that atscap encodes.
  func write<Value: Encodable>(_ value: Value) {
    writeValue { depth in
      try? value.encode(to: Slot(writer: self, depth: depth))
    }
  }

  /// Where one value goes.
  private struct Slot: Encoder, SingleValueEncodingContainer {
    let writer: JSONWriter
    let depth: Int
    var codingPath: [any CodingKey] { [] }
    var userInfo: [CodingUserInfoKey: Any] { [:] }

    func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
      writer.open(atDepth: depth, isObject: true)
      return KeyedEncodingContainer(Members(writer: writer, depth: depth))
    }

    func unkeyedContainer() -> any UnkeyedEncodingContainer {
      writer.open(atDepth: depth, isObject: false)
      return Items(writer: writer, depth: depth)
    }

    func singleValueContainer() -> any SingleValueEncodingContainer { self }

    func encodeNil() { writer.write(literal: "null") }
    func encode(_ value: String) { writer.write(string: value) }
    func encode(_ value: Bool) { writer.write(literal: String(value)) }
    func encode(_ value: Int) { writer.write(literal: String(value)) }

    func encode(_ value: some Encodable) {
      if value is any Numeric { writer.write(literal: "\(value)") } else { writer.write(value) }
    }
  }

  private struct Members<Key: CodingKey>: KeyedEncodingContainerProtocol {
    let writer: JSONWriter
    let depth: Int
    var codingPath: [any CodingKey] { [] }

    func encodeNil(forKey key: Key) { slot(key.stringValue).encodeNil() }
    func encode(_ value: String, forKey key: Key) { slot(key.stringValue).encode(value) }
    func encode(_ value: Bool, forKey key: Key) { slot(key.stringValue).encode(value) }
    func encode(_ value: Int, forKey key: Key) { slot(key.stringValue).encode(value) }
    func encode(_ value: some Encodable, forKey key: Key) {
      slot(key.stringValue).writer.write(value)
    }

    func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key)
      -> KeyedEncodingContainer<Nested>
    {
      slot(key.stringValue).container(keyedBy: type)
    }

    func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer {
      slot(key.stringValue).unkeyedContainer()
    }
    func superEncoder() -> any Encoder { slot("super") }
    func superEncoder(forKey key: Key) -> any Encoder { slot(key.stringValue) }

    private func slot(_ key: String) -> Slot {
      writer.beginMember(atDepth: depth, key: key)
      return Slot(writer: writer, depth: depth + 1)
    }
  }

  private struct Items: UnkeyedEncodingContainer {
    let writer: JSONWriter
    let depth: Int
    var codingPath: [any CodingKey] { [] }
    var count: Int { writer.count(atDepth: depth) }

    func encodeNil() { slot().encodeNil() }
    func encode(_ value: some Encodable) { slot().writer.write(value) }

    func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type) -> KeyedEncodingContainer<
      Nested
    > {
      slot().container(keyedBy: type)
    }

    func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer { slot().unkeyedContainer() }
    func superEncoder() -> any Encoder { slot() }

    private func slot() -> Slot {
      writer.beginMember(atDepth: depth)
      return Slot(writer: writer, depth: depth + 1)
    }
  }
}
