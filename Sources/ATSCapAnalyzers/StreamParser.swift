import ATSCapFacts
import ATSCapFlows

/// A protocol on a byte stream. Parsers nest: a proxy tunnel holds TLS, which holds HTTP.
///
/// A parser gives the same facts however its input is split, and after a gap it resumes at the
/// next message that it can recognise.
///
/// State that every segment touches is `@exclusivity(unchecked)` in a release build, where the
/// run-time checks would cost a tenth of a parser's time. Tests and fuzzing keep them.
protocol StreamParser: FlowAnalyzer {
  /// The stream has ended: keep what can be read of an unfinished message.
  func finish()
}

/// Where a parser stands among those that enclose it.
struct Layer {
  /// A proxy, a tunnel through a second one, TLS, and HTTP inside leave room to spare.
  static let depthLimit = 6

  let record: FlowRecord
  var isEncrypted = false
  /// HTTP has just switched to a protocol that only its content can tell.
  private(set) var followsUpgrade = false
  private var depth = 0

  init(_ record: FlowRecord) {
    self.record = record
  }

  var isOutermost: Bool { depth == 0 }

  /// A parser for whatever this layer carries; nil if layers are nested too deep.
  func makeInnerParser(decrypted: Bool = false, upgraded: Bool = false) -> (any StreamParser)? {
    guard depth < Self.depthLimit else {
      record.gaps.insert(.limitReached)
      return nil
    }
    var inner = self
    inner.depth += 1
    inner.isEncrypted = isEncrypted || decrypted
    inner.followsUpgrade = upgraded
    return ProtocolDetector(inner)
  }
}
