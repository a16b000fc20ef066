package import ATSCapFacts

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// Reads a small file whole. `kind` names it in errors: "a property list", "a key log".
package func contents(ofFile path: String, kind: String, limit: Int) throws(InputError) -> [UInt8] {
  let descriptor = open(path.systemPath, O_RDONLY)
  guard descriptor >= 0 else { throw InputError(path, errno: errno) }
  defer { close(descriptor) }
  let tooLarge = InputError(
    path, "larger than \(limit >> 20) MiB, the limit for \(kind)",
    advice: "check that it is the right file")
  // A pipe tells no size, so what is read is counted too.
  if let status = FileStatus(path), status.kind == .file, status.size > limit { throw tooLarge }
  var bytes: [UInt8] = []
  var window = [UInt8](repeating: 0, count: 65_536)
  while true {
    let count = read(descriptor, &window, window.count)
    if count == 0 { break }
    if count < 0 && errno == EINTR { continue }
    guard count > 0 else { throw InputError(path, errno: errno) }
    bytes += window.prefix(count)
    guard bytes.count <= limit else { throw tooLarge }
  }
  guard !bytes.isEmpty else { throw InputError(path, "the file is empty", advice: "give \(kind)") }
  return bytes
}

/// Up to `count` bytes from `offset` on; none if the file cannot be read there.
package func peek(atFile path: String, from offset: Int, count: Int) -> [UInt8] {
  let descriptor = open(path.systemPath, O_RDONLY)
  guard descriptor >= 0 else { return [] }
  defer { close(descriptor) }
  var bytes = [UInt8](repeating: 0, count: count)
  let length = pread(descriptor, &bytes, count, off_t(offset))
  return Array(bytes.prefix(max(0, length)))
}
