package import ATSCapFacts
import ATSCapWire

extension PropertyList {
  /// Tells the form by content. Keys and values without a dictionary around them, as guides print
  /// them, read as that dictionary. `name` stands for the file in errors.
  package init(bytes: [UInt8], name: String) throws(InputError) {
    var expansion = 0
    try self.init(bytes: bytes, name: name, isInBuild: false, expansion: &expansion)
  }

  /// A list that `isInBuild` must be one that a device reads: no JSON, fragment or Markdown.
  ///
  /// A tiny binary list can unfold to the limits, even if it then fails. `expansion` grows by the
  /// bytes that it took, so that a caller can limit many lists together.
  package init(
    bytes: [UInt8], name: String, isInBuild: Bool, expansion: inout Int
  ) throws(InputError) {
    do throws(DocumentError) {
      guard bytes.count <= DocumentLimit.size else {
        throw DocumentError(beyondLimit: "larger than \(DocumentLimit.size >> 20) MiB")
      }
      if bytes.starts(with: "bplist0".utf8) {
        var list = try BinaryPropertyList(Reader(bytes))
        defer { expansion += list.budget.bytesSpent }
        self.init(root: try list.root(), format: .binary)
      } else if let root = (try? XMLPropertyList().root(of: bytes))
        ?? (try? XMLPropertyList(trustsDeclaration: true).root(of: bytes))
      {
        self.init(root: root, format: .xml)
      } else {
        let text = bytes.narrowed
        try self.init(text: Reader(text), isInBuild: isInBuild)
      }
    } catch {
      throw error.naming(name)
    }
  }

  private init(text: Reader, isInBuild: Bool) throws(DocumentError) {
    var scanner = TextScanner(text)
    if !isInBuild { scanner.dropGuideMarkup() }
    try scanner.skipSpaceAndComments()
    let unknownForm = DocumentError(
      cause: isInBuild
        ? "not a property list that a device can read"
        : "not a property list in XML, binary, OpenStep or JSON form",
      advice: isInBuild ? "correct it, and build the app again" : "check that it is the right file")
    switch scanner.next {
    case nil:
      throw DocumentError(cause: "the file is blank", advice: "give a property list")
    case "<":
      let root = isInBuild ? try scanner.xmlDocument() : try scanner.xmlDocumentOrFragment()
      self.init(root: root, format: .xml)
    case "{", "[", "(",
      _ where scanner.startsWithAssignment:
      try self.init(jsonOrOpenStep: scanner)
      if isInBuild, format == .json { throw unknownForm }
    default: throw unknownForm
    }
  }

  /// JSON and OpenStep start alike. If both readers fail, the error of the one that got further is
  /// the more useful.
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
