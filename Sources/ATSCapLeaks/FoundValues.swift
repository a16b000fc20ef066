import ATSCapFacts
import ATSCapWire
import Synchronization

/// The values that the searches of one run have found, so that each can be masked where it recurs.
///
/// When there are too many, the longest are forgotten. What is left does not depend on the order in
/// which they came, and so not on threads.
final class FoundValues: Sendable {
  static let countLimit = 4096
  /// A longer value is remembered by its start.
  static let lengthLimit = 128

  struct Contents {
    var values: Set<[UInt8]> = []
    /// Values of this length and more were forgotten.
    var forgottenLength = Int.max

    fileprivate mutating func insert(_ value: [UInt8]) {
      guard value.count < forgottenLength else { return }
      values.insert(value)
      guard values.count > FoundValues.countLimit else { return }
      forgottenLength = values.map(\.count).max() ?? 0
      values = values.filter { $0.count < forgottenLength }
    }
  }

  private let state = Mutex(Contents())

  var contents: Contents { state.withLock { $0 } }

  func insert(_ leak: Leak) {
    let parts = leak.sensitiveParts.map { Array($0.prefix(Self.lengthLimit)) }
    state.withLock { contents in
      for part in parts { contents.insert(part) }
    }
  }
}

extension Leak {
  /// The pieces of its value that could turn up alone.
  fileprivate var sensitiveParts: [[UInt8]] {
    let bytes = Array(value.utf8)
    var rest = Reader(bytes)
    switch kind {
    case .cookie:
      _ = rest.take(until: UInt8(ascii: "="))
      if rest.consume("\"") { rest = rest.take(until: UInt8(ascii: "\"")) }
      var decoded: [UInt8] = []
      TextEncoding.percent.decode(rest, into: &decoded)
      // Most plain cookies hold a setting, such as `dark` or `en-GB`.
      return isMinor && !rest.isToken ? [] : [[UInt8](rest), decoded]
    case .credential:
      let user = [UInt8](rest.take(until: UInt8(ascii: ":")))
      // A form writes a space as a plus.
      return [user, [UInt8](rest), bytes.map { $0 == UInt8(ascii: "+") ? UInt8(ascii: " ") : $0 }]
        .filter { !$0.isEmpty }
    // A URL joins the words of a name with a dash or a dot, or holds only one of them.
    case .name:
      let words = bytes.split { $0.isOne(of: " +-.,") }.map(Array.init)
      return (words + [bytes]).filter { $0.count >= Spelling.minimumLength }
    case .email:
      let user = [UInt8](rest.take(until: UInt8(ascii: "@")))
      // A short one, such as `test` or `admin`, is a common word too.
      return [bytes, user].filter { $0.count > 5 }
    case .phone: return [bytes, bytes.filter(\.isASCIIDigit)]
    default: return bytes.count < Spelling.minimumLength ? [] : [bytes]
    }
  }
}
