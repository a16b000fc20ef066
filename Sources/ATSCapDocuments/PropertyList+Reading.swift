package import ATSCapFacts
import ATSCapWire

extension PropertyList {
  /// Tells the form by content. Keys and values without a dictionary around them, as guides print
  /// them, read as that dictionary. `name` stands for the file in errors.
  package init(bytes: [UInt8], name: String) throws(InputError) {
    var expansion = 0
    try self.init(bytes: bytes, name: name, expansion: &expansion)
  }

  /// A tiny binary list can unfold to the limits, even if it then fails. `expansion` grows by the
  /// bytes that it took, so that a caller can limit many lists together.
  package init(bytes: [UInt8], name: String, expansion: inout Int) throws(InputError) {
    do throws(DocumentError) {
      guard bytes.count <= DocumentLimit.size else {
        throw DocumentError(beyondLimit: "larger than \(DocumentLimit.size >> 20) MiB")
      }
      if bytes.starts(with: "bplist0".utf8) {
        var list = try BinaryPropertyList(Reader(bytes))
        defer { expansion += list.budget.bytesSpent }
        self.init(root: try list.root(), format: .binary)
      } else {
        let text = utf8(fromLatin1XML: bytes) ?? utf8Text(bytes)
        try self.init(text: Reader(text))
      }
    } catch {
      throw error.naming(name)
    }
  }

  private init(text: Reader) throws(DocumentError) {
    var scanner = TextScanner(text)
    try scanner.skipSpaceAndComments()
    switch scanner.next {
    case nil:
      throw DocumentError(cause: "the file is blank", advice: "give a property list")
    case "<":
      self.init(root: try scanner.xmlDocument(), format: .xml)
    case "{", "[", "(":
      try self.init(jsonOrOpenStep: scanner)
    default:
      guard scanner.startsWithAssignment else {
        throw DocumentError(
          cause: "not a property list in XML, binary, OpenStep or JSON form",
          advice: "check that it is the right file")
      }
      try self.init(jsonOrOpenStep: scanner)
    }
  }

  /// The two start alike. When both readers fail, the one that got further knows why.
  private init(jsonOrOpenStep start: TextScanner) throws(DocumentError) {
    var json = start
    var openStep = start
    do {
      self.init(root: try json.jsonDocumentOrFragment(), format: .json)
    } catch let jsonError {
      do {
        self.init(root: try openStep.openStepDocument(), format: .openStep)
      } catch {
        throw json.rest.count <= openStep.rest.count ? jsonError : error
      }
    }
  }
}
