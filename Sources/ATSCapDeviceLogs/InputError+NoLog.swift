import ATSCapFacts
import ATSCapWire

extension InputError {
  /// Nil unless the opening of the file shows that it is something other than a log.
  init?(_ name: String, ifNoLog opening: Reader) {
    var text = opening
    _ = text.accept("\u{FEFF}")
    text = text.trimmed()
    let magic = (try? opening.field(UInt32.self, at: 0)) ?? 0
    let captureMagics: [UInt32] = [0x0A0D_0D0A, 0xA1B2_C3D4, 0xA1B2_3C4D]
    let isJSON = text.hasPrefix("{") && !JSONLog.begins(text)
    let (what, advice): (String, String)
    if text.isEmpty {
      self.init(name, "the file is empty", advice: "check that the log was saved")
      return
    } else if captureMagics.contains(magic) || captureMagics.contains(magic.byteSwapped)
      || (isJSON && text.contains("\"log\"") && text.contains("\"entries\""))
    {
      (what, advice) = ("a capture", "give it without --log")
    } else if text.hasPrefix("bplist") || (text.hasPrefix("<") && text.contains("<plist")) {
      (what, advice) = ("a property list", "give it with --app")
    } else if isJSON, text.contains("\"schemaVersion\"") {
      (what, advice) = ("an atscap report", "give it with --baseline")
    } else if text.hasPrefix("CLIENT_RANDOM ") || text.prefix(40).contains("_TRAFFIC_SECRET") {
      (what, advice) = ("a key log", "give it with --keylog")
    } else if text.hasPrefix("{\\rtf") {
      (what, advice) = ("rich text", "save it as plain text")
    } else if text.hasPrefix("version https://git-lfs") {
      (what, advice) = ("a Git LFS pointer", "run `git lfs pull`")
    } else if magic == 0x504B_0304 {
      (what, advice) = ("a ZIP archive", "unzip it first")
    } else if opening.prefix(16).firstIndex(of: 0) != nil {
      // Only the start counts, since the old syslog relay ends each message with a zero byte.
      (what, advice) = ("a binary file", "save the log as text or JSON, gzipped or not")
    } else {
      return nil
    }
    self.init(name, "not a device log but \(what)", advice: advice)
  }
}
