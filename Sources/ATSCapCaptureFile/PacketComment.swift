import ATSCapWire

/// The process names that capture tools write into packet comments.
enum PacketComment {
  static func names(in comment: Reader) -> (process: String?, effective: String?) {
    // pymobiledevice3: `PID: 88, ProcName: nsurlsessiond, EPID: 501, EProcName: Shop, SVC: 0`.
    if comment.hasPrefix("PID: ") {
      return (
        text(in: comment, after: ", ProcName: ", before: ", EPID: "),
        text(in: comment, after: ", EProcName: ", before: ", SVC: ")
      )
    }
    // Apple's tcpdump: `proc Shop:501, eproc Other:77, svc BE, out`.
    return (appleName(in: comment, label: "proc "), appleName(in: comment, label: "eproc "))
  }

  private static func text(
    in comment: Reader, after start: StaticString, before end: StaticString
  ) -> String? {
    guard let offset = comment.firstIndex(of: Reader(literal: start)) else { return nil }
    let rest = comment.dropFirst(offset + start.utf8CodeUnitCount)
    return rest.prefix(rest.firstIndex(of: Reader(literal: end)) ?? rest.count).textBeforeNUL
  }

  private static func appleName(in comment: Reader, label: StaticString) -> String? {
    var rest = comment
    while !rest.isEmpty, !rest.hasPrefix(label) {
      _ = rest.take(until: UInt8(ascii: ","))
      rest = rest.trimmed()
    }
    rest = rest.dropFirst(label.utf8CodeUnitCount)
    // A name may hold commas and colons; the pid after it is the only sure end.
    let end = (0..<rest.count).first {
      rest[$0] == UInt8(ascii: ":") && rest[$0 + 1]?.isASCIIDigit == true
    }
    return end.map { rest.prefix($0).text }
  }
}
