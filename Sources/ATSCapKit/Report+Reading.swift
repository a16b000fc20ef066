import ATSCapFacts
import ATSCapFiles
import ATSCapFindings
import ATSCapSavedReport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

extension Report {
  static let sizeLimit = 512 << 20

  private struct Versioned: Decodable {
    let schemaVersion: Int
  }

  /// Opens a report that `--format json` saved.
  init(contentsOf path: String, limit: Int = sizeLimit) throws(InputError) {
    // The limit keeps a capture that is given by mistake out of memory. It never refuses our own.
    let isOurs =
      FileStatus(path)?.kind == .file
      && peek(atFile: path, from: 0, count: 32).starts(with: "{\n  \"schemaVersion\"".utf8)
    let data = Data(try contents(ofFile: path, kind: "a JSON report", limit: isOurs ? .max : limit))
    let advice = "give what `atscap analyze --format json` wrote"
    guard let version = try? JSONDecoder().decode(Versioned.self, from: data).schemaVersion,
      version >= 1
    else {
      throw InputError(path, "not an atscap report, or cut short", advice: advice)
    }
    guard version <= SavedReport.currentSchemaVersion else {
      throw InputError(
        path,
        "its schemaVersion is \(version), and this atscap reads up to \(SavedReport.currentSchemaVersion)",
        advice: "upgrade atscap")
    }
    do {
      self = try JSONDecoder().decode(SavedReport.self, from: data).restored
    } catch {
      throw InputError(
        path,
        "not a whole report: \((error as? DecodingError)?.place ?? "its content") is missing or wrong",
        advice: advice)
    }
  }
}

extension DecodingError {
  /// Such as `hosts[2].verdict`.
  fileprivate var place: String? {
    let path: [any CodingKey]
    switch self {
    case .keyNotFound(let key, let context): path = context.codingPath + [key]
    case .typeMismatch(_, let context), .valueNotFound(_, let context), .dataCorrupted(let context):
      path = context.codingPath
    @unknown default: return nil
    }
    let text = path.map { key in key.intValue.map { "[\($0)]" } ?? ".\(key.stringValue)" }.joined()
    return text.isEmpty ? nil : String(text.dropFirst())
  }
}
