import Foundation

/// One request of a HAR file.
struct HAREntry {
  var url: String
  var headers: [String: String] = [:]
  var body: String?
}

extension Scratch {
  /// Writes a HAR file, and returns its path.
  func har(_ name: String, _ entries: HAREntry...) throws -> String {
    let objects = entries.map { entry in
      var request: [String: Any] = [
        "url": entry.url, "method": entry.body == nil ? "GET" : "POST",
        "headers": entry.headers.sorted(by: <).map { ["name": $0, "value": $1] },
      ]
      request["postData"] = entry.body.map { ["text": $0] }
      return ["request": request]
    }
    return try write(name, JSONSerialization.data(withJSONObject: ["log": ["entries": objects]]))
  }
}
