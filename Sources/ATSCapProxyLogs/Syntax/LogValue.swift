import ATSCapWire

/// A part of one entry of a log, whichever syntax it was saved in.
///
/// Exporters disagree on types, so numbers and Booleans are text too, and asking for what is not
/// there gives nothing instead of an error.
enum LogValue {
  case absent
  /// Not always UTF-8.
  case text([UInt8])
  case list([LogValue])
  case members([Member])

  struct Member {
    var name: String
    var value: LogValue
  }

  subscript(name: String) -> LogValue { members.first { $0.name == name }?.value ?? .absent }

  subscript(index: Int) -> LogValue { items.dropFirst(index).first ?? .absent }

  /// This value, or `other` if this is absent.
  func or(_ other: LogValue) -> LogValue { isAbsent ? other : self }

  var isTrue: Bool { bytes?.elementsEqual("true".utf8) == true }
  var isAbsent: Bool { if case .absent = self { true } else { false } }
  var bytes: [UInt8]? { if case .text(let bytes) = self { bytes } else { nil } }
  var items: [LogValue] { if case .list(let items) = self { items } else { [] } }
  var members: [Member] { if case .members(let members) = self { members } else { [] } }

  /// Nil if it is empty.
  var string: String? { bytes.flatMap { $0.isEmpty ? nil : String(decoding: $0, as: UTF8.self) } }

  /// The whole part of a number. Nil if it is negative, which logs write for "unknown".
  var number: Int? {
    guard let bytes else { return nil }
    var digits = Reader(bytes)
    return digits.take(until: UInt8(ascii: ".")).number()
  }
}
