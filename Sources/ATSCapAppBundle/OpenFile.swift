import ATSCapAppBinary

/// A file of a build, to be read once from its start.
struct OpenFile {
  /// As the folder or the archive declares it.
  let size: Int
  /// Fills the start of a buffer and returns how much: zero at the end, and less on a failure.
  let fill: (UnsafeMutableRawBufferPointer) -> Int
  /// What a failure means.
  let failure: Obstacle

  func read(upTo count: Int) throws(Obstacle) -> [UInt8] {
    try read(upTo: count, after: [])
  }

  /// The whole file, given the `head` that was read of it.
  func readRest(after head: [UInt8]) throws(Obstacle) -> [UInt8] {
    // An archive compares the checksum when it is asked for more than there is.
    let bytes = try read(upTo: max(size, head.count) + 1, after: head)
    guard bytes.count == size else { throw failure }
    return bytes
  }

  /// Allocates once, since an array that grows would hold a large executable twice.
  private func read(upTo count: Int, after head: [UInt8]) throws(Obstacle) -> [UInt8] {
    var step = 1
    let bytes = [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
      filled = buffer.initialize(fromContentsOf: head)
      while step > 0, filled < count {
        step = fill(UnsafeMutableRawBufferPointer(.init(rebasing: buffer[filled..<count])))
        filled += max(step, 0)
      }
    }
    guard step >= 0 else { throw failure }
    return bytes
  }
}
