package import ATSCapFacts
import Synchronization

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// A temporary file that is made when it is first written to. It loses its name at once, so that
/// nothing else can open it and nothing is left however the program ends.
package final class ScratchFile: Sendable {
  private let folder = getenv("TMPDIR").map { String(cString: $0) } ?? "/tmp"
  private let state = Mutex((descriptor: Int32(-1), size: 0))

  package init() {}

  deinit {
    state.withLock { if $0.descriptor >= 0 { close($0.descriptor) } }
  }

  /// Where the bytes now lie; nil if they could not all be written.
  package func append(_ bytes: [UInt8]) -> Range<Int>? {
    state.withLock { state in
      if state.descriptor < 0 {
        var name = Array((folder + "/atscap-XXXXXX").utf8CString)
        state.descriptor = mkstemp(&name)
        guard state.descriptor >= 0 else { return nil }
        unlink(name)
      }
      let start = state.size
      guard pwrite(state.descriptor, bytes, bytes.count, off_t(start)) == bytes.count else {
        return nil
      }
      state.size += bytes.count
      return start..<state.size
    }
  }

  package func read(_ range: Range<Int>) throws(InputError) -> [UInt8] {
    var bytes = [UInt8](repeating: 0, count: range.count)
    let descriptor = state.withLock { $0.descriptor }
    guard pread(descriptor, &bytes, range.count, off_t(range.lowerBound)) == range.count else {
      throw InputError(folder, "a temporary file there could not be read back")
    }
    return bytes
  }
}
