import ATSCapWire

/// The constants of a Flutter release build, in `App.framework`.
///
/// A string's text is aligned and follows its doubled length. No NUL need end it.
enum DartSnapshot {
  static let alignment = 16

  /// `bytes` start at a multiple of the alignment.
  static func read(_ bytes: Reader, into sieve: inout URLSieve) {
    for start in stride(from: alignment, to: bytes.count, by: alignment) {
      guard let doubled = try? bytes.doubleWord(at: start - 8), doubled & 1 == 0,
        let text = try? bytes.part(at: start, count: Int(doubled >> 1)),
        text.allSatisfy({ $0 >= 0x20 || $0.isASCIISpace })
      else { continue }
      sieve.add(literal: text)
    }
  }
}
