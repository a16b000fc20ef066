/// A file's name may be any bytes, and a `String` cannot hold those that are not UTF-8. They travel
/// as private-use scalars instead, from `forEachName` to the system call that opens the file.
extension String {
  private static let rawBytes: ClosedRange<UInt32> = 0x10FE80...0x10FEFF

  init(fileName bytes: [UInt8]) {
    if let name = String(validating: bytes, as: UTF8.self), !name.holdsRawBytes {
      self = name
    } else {
      let values = bytes.map { UInt32($0) + ($0 < 0x80 ? 0 : Self.rawBytes.lowerBound - 0x80) }
      self.init(decoding: values, as: UTF32.self)
    }
  }

  /// This path as the system knows it, with its closing NUL.
  package var systemPath: [CChar] {
    guard holdsRawBytes else { return Array(utf8CString) }
    let bytes = unicodeScalars.flatMap {
      Self.rawBytes.contains($0.value) ? [UInt8(truncatingIfNeeded: $0.value)] : Array($0.utf8)
    }
    return bytes.map(CChar.init(truncatingIfNeeded:)) + [0]
  }

  private var holdsRawBytes: Bool { unicodeScalars.contains { Self.rawBytes.contains($0.value) } }
}
