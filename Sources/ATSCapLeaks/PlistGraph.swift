import ATSCapDocuments
import ATSCapWire

/// A binary property list as containers with members. A keyed archive reads like the objects that
/// it stands for.
struct PlistGraph: ~Escapable {
  struct Member {
    /// Empty for an element, and for what an archived object only wraps.
    let key: [UInt8]
    /// Its index in the `table`.
    let object: Int
  }

  /// Longer keys are data, and one of them may stand in every dictionary.
  private static let keyLimit = 512

  let table: BinaryObjectTable
  private(set) var root: Int
  /// The `$objects` of a keyed archive.
  private var archived: [Int] = []

  @_lifetime(copy file)
  init(_ file: Reader) throws(WireError) {
    table = try BinaryObjectTable(file)
    root = table.rootIndex
    let top = try members(of: root) ?? []
    guard let objects = top.object(under: "$objects"), let start = top.object(under: "$top")
    else { return }
    archived = try references(in: objects)
    root = start
  }

  /// Nil unless the object is an array or a dictionary.
  func members(of index: Int) throws(WireError) -> [Member]? {
    let container = try table.object(at: index)
    if case .array = container.kind {
      return try references(in: index).map { Member(key: [], object: $0) }
    }
    guard case .dictionary = container.kind else { return nil }
    let references = try references(in: index)
    let members = try pair(references, with: references.dropFirst(references.count / 2))
    guard !archived.isEmpty else { return members }
    if let keys = members.object(under: "NS.keys"), let values = members.object(under: "NS.objects")
    {
      return try pair(self.references(in: keys), with: self.references(in: values)[...])
    }
    return members.filter { !$0.key.elementsEqual("$class".utf8) }.map {
      $0.key.starts(with: "NS.".utf8) ? Member(key: [], object: $0.object) : $0
    }
  }

  /// With an archive's UIDs replaced by what they refer to.
  private func references(in index: Int) throws(WireError) -> [Int] {
    var (rest, indices) = (try table.object(at: index).content, [Int]())
    while !rest.isEmpty {
      var child = try table.takeReference(from: &rest)
      if !archived.isEmpty, case .uid(let uid) = try table.object(at: child).kind {
        guard uid < archived.count else { throw .invalid }
        child = archived[uid]
      }
      indices.append(child)
    }
    return indices
  }

  private func pair(_ keys: [Int], with values: ArraySlice<Int>) throws(WireError) -> [Member] {
    var members: [Member] = []
    var texts: [Int: [UInt8]] = [:]
    for (index, value) in zip(keys, values) {
      let key = try table.object(at: index)
      let text =
        texts[index] ?? Array((key.content.count > Self.keyLimit ? "" : key.text ?? "").utf8)
      texts[index] = text
      members.append(Member(key: text, object: value))
    }
    return members
  }
}

extension [PlistGraph.Member] {
  fileprivate func object(under key: String) -> Int? {
    first { $0.key.elementsEqual(key.utf8) }?.object
  }
}
