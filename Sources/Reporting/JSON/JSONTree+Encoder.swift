import ATSPolicy

extension JSONTree: Encoder, SingleValueEncodingContainer {
  var codingPath: [any CodingKey] { [] }
  var userInfo: [CodingUserInfoKey: Any] { [:] }

  /// Nothing here throws, and neither does any type that atscap encodes.
  func hold<Value: Encodable>(_ value: Value) {
    if Value.self == [Check: Cell].self, let cells = value as? [Check: Cell] {
      // The one dictionary in the reports; its own order differs from run to run.
      content = .object
      for (check, cell) in cells.sorted(by: { $0.key < $1.key }) {
        addChild(key: check.rawValue).hold(cell)
      }
    } else {
      try? value.encode(to: self)
    }
  }

  func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
    content = .object
    return KeyedEncodingContainer(Members(tree: self))
  }

  func unkeyedContainer() -> any UnkeyedEncodingContainer {
    content = .array
    return Items(tree: self)
  }

  func singleValueContainer() -> any SingleValueEncodingContainer { self }

  func encodeNil() { content = .scalar("null") }
  func encode(_ value: String) { content = .scalar(Self.quoted(value)) }
  func encode(_ value: Bool) { content = .scalar(String(value)) }
  func encode(_ value: Int) { content = .scalar(String(value)) }

  func encode<Value: Encodable>(_ value: Value) {
    if value is any Numeric { content = .scalar("\(value)") } else { hold(value) }
  }

  private struct Members<Key: CodingKey>: KeyedEncodingContainerProtocol {
    let tree: JSONTree
    var codingPath: [any CodingKey] { [] }

    func encodeNil(forKey key: Key) { child(key).encodeNil() }
    func encode(_ value: some Encodable, forKey key: Key) { child(key).hold(value) }

    func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key)
      -> KeyedEncodingContainer<Nested>
    {
      child(key).container(keyedBy: type)
    }

    func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer {
      child(key).unkeyedContainer()
    }
    func superEncoder() -> any Encoder { tree.addChild(key: "super") }
    func superEncoder(forKey key: Key) -> any Encoder { child(key) }

    private func child(_ key: Key) -> JSONTree { tree.addChild(key: key.stringValue) }
  }

  private struct Items: UnkeyedEncodingContainer {
    let tree: JSONTree
    var codingPath: [any CodingKey] { [] }
    var count: Int { tree.children.count }

    func encodeNil() { tree.addChild().encodeNil() }
    func encode(_ value: some Encodable) { tree.addChild().hold(value) }

    func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type) -> KeyedEncodingContainer<
      Nested
    > {
      tree.addChild().container(keyedBy: type)
    }

    func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer {
      tree.addChild().unkeyedContainer()
    }
    func superEncoder() -> any Encoder { tree.addChild() }
  }
}
