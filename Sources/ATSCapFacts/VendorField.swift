/// What one field means in the requests that go to one vendor. It outranks what the key suggests.
package struct VendorField: Hashable, Sendable {
  package enum Content: Hashable, Sendable {
    /// A value of this kind, or its digest, in whatever shape.
    case data(LeakKind)
    case latitude, longitude
    /// Both coordinates in one value.
    case position
    /// Nothing sensitive, such as the key that the vendor issues for shipping in the app.
    case harmless
  }

  /// The keys around the value, outermost first and joined by dots, in any case: `ud.em`, or `1.19`
  /// in protobuf. It starts at a header's name, or at the top of the query or the body. Arrays and
  /// encodings add nothing to it, and a leading `*.` stands for any keys or none.
  package let path: String
  package let content: Content
  /// What the value starts with, if the field holds several things. The rest, up to a control
  /// character, is the content.
  package let prefix: String

  package init(_ path: String, _ content: Content, after prefix: String = "") {
    self.path = path
    self.content = content
    self.prefix = prefix
  }

  package init(_ path: String, holds kind: LeakKind, after prefix: String = "") {
    self.init(path, .data(kind), after: prefix)
  }
}
