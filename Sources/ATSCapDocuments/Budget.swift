/// The most that one property list or JSON value may hold.
///
/// Foundation's readers have no such limits, and crash or hang on files of a few hundred bytes.
/// They also give no line numbers and drop repeated keys, which is why this module has its own.
package enum DocumentLimit {
  package static let size = 16 << 20
  /// The readers that recurse keep all else out of their recursive functions, so that this many
  /// levels fit well into the 512 KiB stack of a macOS thread, even in a debug build.
  package static let depth = 128
  package static let values = 500_000
}

/// What is left of the limits while one document is read.
struct Budget {
  private var values = DocumentLimit.values
  private var textBytes = DocumentLimit.size

  var bytesSpent: Int {
    (DocumentLimit.values - values) * MemoryLayout<Node.Entry>.stride + DocumentLimit.size
      - textBytes
  }

  /// The root has depth 1.
  mutating func spendValue(atDepth depth: Int) throws(DocumentError) {
    guard depth <= DocumentLimit.depth else {
      throw DocumentError(beyondLimit: "nested more than \(DocumentLimit.depth) deep")
    }
    guard values > 0 else {
      throw DocumentError(beyondLimit: "more than \(DocumentLimit.values) values")
    }
    values -= 1
  }

  /// A binary property list can refer to one long string any number of times.
  mutating func spendText(bytes count: Int) throws(DocumentError) {
    guard count <= textBytes else {
      throw DocumentError(beyondLimit: "more than \(DocumentLimit.size >> 20) MiB of text")
    }
    textBytes -= count
  }
}
