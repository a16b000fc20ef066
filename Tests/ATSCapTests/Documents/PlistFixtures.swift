import ATSCapDocuments
import ATSCapFacts
import Foundation

/// A whole XML property list whose root dictionary holds `body`, which starts on line 4.
func xmlPlist(_ body: String) -> String {
  """
  <?xml version="1.0" encoding="UTF-8"?>
  <!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
  <plist version="1.0"><dict>
  \(body)
  </dict></plist>

  """
}

extension PropertyList {
  init(source: String) throws(InputError) {
    try self.init(bytes: Array(source.utf8), name: "Info.plist")
  }
}

extension Node {
  /// Without lines and with sorted keys, so that the forms of one document compare equal.
  var normalized: Node {
    if let items { return .array(items.map(\.normalized)) }
    guard let entries else { return self }
    return .dictionary(
      entries.map { Entry(key: $0.key, value: $0.value.normalized) }.sorted { $0.key < $1.key })
  }
}

/// The line that a user would see, or nothing if `body` succeeds.
func refusal<Value>(_ body: () throws -> Value) -> String {
  do {
    _ = try body()
    return ""
  } catch {
    return "\(error)"
  }
}
