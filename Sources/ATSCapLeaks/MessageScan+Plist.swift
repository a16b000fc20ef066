import ATSCapDocuments
import ATSCapWire

/// Binary property lists and keyed archives.
extension MessageScan {
  /// What each member counts towards `decodedLimit`, apart from its text.
  private static let memberCost = 16

  mutating func scan(binaryPlist file: Reader) {
    var visited: Set<Int> = []
    do {
      let graph = try PlistGraph(file)
      try scan(container: graph.root, of: graph, under: .none, visited: &visited)
    } catch {
      // It is damaged, cut short or beyond a limit, and only its strings are left to search.
      findings.areIncomplete = true
      scanStrings(in: file)
    }
  }

  /// Walks each container once, since an archive's objects often refer to their owners.
  private mutating func scan(
    container index: Int, of graph: PlistGraph, under outer: Meaning, visited: inout Set<Int>
  ) throws(WireError) {
    guard !visited.contains(index) else { return }
    guard let members = try graph.members(of: index) else {
      return try scan(scalar: graph.table.object(at: index), under: outer)
    }
    visited.insert(index)
    try spend(members.reduce(0) { $0 + Self.memberCost + $1.key.count })
    guard nesting < Self.nestingLimit else { throw .invalid }
    let (outerSubject, start) = (subject, findings.mark)
    subject = subject(under: outer, isArray: members.count > 1 && members[0].key.isEmpty)
    nesting += 1
    defer { (subject, nesting) = (outerSubject, nesting - 1) }
    var involvesSiblings = false
    for member in members {
      let (mark, key) = (findings.mark, member.key)
      defer { label(since: mark, key: Reader(key), among: start) }
      let meaning = key.isEmpty ? outer : meaning(ofMember: Reader(key), within: outer)
      involvesSiblings = involvesSiblings || meaning.involvesSiblings
      try scan(container: member.object, of: graph, under: meaning, visited: &visited)
    }
    if involvesSiblings { try judge(members, of: graph, among: start) }
  }

  @inline(never)
  private mutating func meaning(ofMember key: Reader, within outer: Meaning) -> Meaning {
    let plain = scan(key: Run(key))
    return meaning(ofMember: plain, under: outer)
  }

  @inline(never)
  private mutating func scan(scalar: BinaryObjectTable.Object, under meaning: Meaning)
    throws(WireError)
  {
    try spend(scalar.content.count)
    if case .data = scalar.kind { return scan(data: scalar.content, under: meaning) }
    let text = scalar.valueText
    enter(Reader(text)) { $0.scan(value: Run(Reader(text)), under: meaning) }
  }

  @inline(never)
  private mutating func judge(
    _ members: [PlistGraph.Member], of graph: PlistGraph, among start: Findings.Mark
  ) throws(WireError) {
    var siblings: [Sibling] = []
    for member in members {
      let (key, text) = (member.key, try graph.table.object(at: member.object).valueText)
      siblings.append(Sibling(key: Reader(key), value: Reader(text)))
    }
    judge(siblings: siblings, among: start)
  }

  /// One object may stand in any number of places.
  private mutating func spend(_ bytes: Int) throws(WireError) {
    guard bytes <= Self.decodedLimit - decodedCount else { throw .invalid }
    decodedCount += bytes
  }
}

extension BinaryObjectTable.Object {
  /// Empty unless it is a string, a number or a date.
  fileprivate var valueText: [UInt8] {
    switch kind {
    case .integer(let number): Array("\(number)".utf8)
    case .real(let number), .date(let number): Array("\(number)".utf8)
    default: Array((text ?? "").utf8)
    }
  }
}
