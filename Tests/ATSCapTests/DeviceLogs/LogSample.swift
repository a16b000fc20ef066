import ATSCapDeviceLogs
import ATSCapFacts
import ATSCapWire
import Foundation

/// A synthetic log of the sample app, in one of the ways that people save them.
func savedLog(_ name: String) -> String { "\(projectRoot)/Tests/ATSCapTests/Fixtures/logs/\(name)" }

extension DeviceLog {
  init(_ bytes: [UInt8], inPiecesOf size: Int = 1 << 16) throws {
    var reader = try LogReader(opening: Reader(bytes), name: "log")
    for start in stride(from: 0, to: bytes.count, by: size) {
      reader.receive(Reader(bytes).dropFirst(start).prefix(size))
    }
    self = reader.finish()
  }

  init(lines: String...) throws {
    try self.init(Array(lines.joined(separator: "\n").utf8))
  }

  /// `3 Shop a.example certificate? SSLHostname ×2` for each refusal; `?` means only probable.
  var summary: [String] {
    refusals.map { refusal in
      let words = [
        "\(refusal.line)", refusal.process, refusal.host?.description ?? "hidden",
        refusal.cause.rawValue + (refusal.isProven ? "" : "?"),
      ]
      return
        (words.compactMap(\.self) + refusal.failedChecks.sorted().map(\.rawValue)
        + (refusal.count > 1 ? ["×\(refusal.count)"] : [])).joined(separator: " ")
    }
  }
}

/// CFNetwork's words.
enum Said {
  static func task(_ number: Int) -> String {
    "Task <0288BA3C-3329-463F-BFB9-D72CF11D6898>.<\(number)>"
  }

  static func blocked(_ host: String?) -> String {
    "App Transport Security has blocked a cleartext HTTP connection"
      + (host.map { " to \($0)" } ?? "") + " since it is insecure."
  }

  static func error(_ code: Int, tls: Int = 0, _ url: String) -> String {
    "Error Domain=NSURLErrorDomain Code=\(code) UserInfo={_kCFStreamErrorCodeKey=\(tls), NSErrorFailingURLKey=\(url)}"
  }

  static func finished(_ number: Int, _ code: Int, tls: Int = 0, _ url: String) -> String {
    "\(task(number)) finished with error [\(code)] " + error(code, tls: tls, url)
  }
}
