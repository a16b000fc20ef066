package import ATSCapFacts

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// Visits the names in a folder, in no particular order, and without `.` and `..`.
package func forEachName(
  inFolder path: String, _ visit: (String) throws(InputError) -> Void
) throws(InputError) {
  guard let stream = opendir(path.systemPath) else { throw InputError(path, errno: errno) }
  defer { closedir(stream) }
  while true {
    // Only errno tells a failure from the end of the folder.
    errno = 0
    guard let entry = readdir(stream) else { break }
    // The record ends with its name, so the field must not be copied at its declared size.
    guard let field = entry.pointer(to: \.d_name) else { continue }
    let length = strlen(UnsafeRawPointer(field).assumingMemoryBound(to: CChar.self))
    let name = String(fileName: Array(UnsafeRawBufferPointer(start: field, count: length)))
    if name != "." && name != ".." { try visit(name) }
  }
  if errno != 0 { throw InputError(path, errno: errno) }
}
