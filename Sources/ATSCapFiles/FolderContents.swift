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
  guard let stream = opendir(path) else { throw InputError(path, errno: errno) }
  defer { closedir(stream) }
  while let entry = readdir(stream) {
    // The record ends with its name, so the field must not be copied at its declared size.
    guard let field = entry.pointer(to: \.d_name) else { continue }
    let name = String(cString: UnsafeRawPointer(field).assumingMemoryBound(to: CChar.self))
    if name != "." && name != ".." { try visit(name) }
  }
}
