package import ATSCapFacts

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Reads a small text file as UTF-8, following its byte order mark if it has one.
///
/// What Foundation does not read as text, such as a pipe or a binary property list, comes as it is.
package func text(ofFile path: String, kind: String, limit: Int) throws(InputError) -> [UInt8] {
  let bytes = try contents(ofFile: path, kind: kind, limit: limit)
  var encoding = String.Encoding.utf8
  guard FileStatus(path)?.kind == .file,
    let text = try? String(contentsOfFile: path, usedEncoding: &encoding)
  else { return bytes }
  return Array(text.utf8)
}
