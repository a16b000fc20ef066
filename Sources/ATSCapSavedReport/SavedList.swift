/// A list whose items are made as they are written, so that a large report is not held twice.
struct SavedList<Item: Codable>: Codable {
  let items: AnyRandomAccessCollection<Item>

  init<Source>(_ sources: [Source], as item: @escaping (Source) -> Item) {
    items = AnyRandomAccessCollection(sources.lazy.map(item))
  }

  init(from decoder: any Decoder) throws {
    items = AnyRandomAccessCollection(try [Item](from: decoder))
  }

  func encode(to encoder: any Encoder) throws {
    var list = encoder.unkeyedContainer()
    for item in items { try list.encode(item) }
  }
}
