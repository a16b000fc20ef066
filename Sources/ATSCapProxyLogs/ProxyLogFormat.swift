package import ATSCapFacts
package import ATSCapWire
import ATSCapZIP

/// A way in which a debugging proxy saves what it saw.
package enum ProxyLogFormat: Sendable {
  case har, mitmproxy, charlesJSON, charlesXML, charlesArchive, proxyman

  /// What a log says besides its exchanges.
  package struct Summary {
    package var entryCount: Int
    package var gaps: [FileGap]
  }

  /// `start` is the first bytes of a file, and `text` the ASCII characters among them.
  package init?(start: Reader, text: Reader) {
    let files = ZIPEntries.fileNames(inStart: start)
    if files.contains(where: { CharlesArchive.Part($0) != nil }) {
      self = .charlesArchive
    } else if files.contains(where: { Proxyman.index(ofFile: $0) != nil }) {
      self = .proxyman
    } else if HAR.begins(text: text) {
      self = .har
    } else if Mitmproxy.begins(text: start) {
      self = .mitmproxy
    } else if Charles.beginsJSON(text: text) {
      self = .charlesJSON
    } else if Charles.beginsXML(text: text) {
      self = .charlesXML
    } else {
      return nil
    }
  }

  /// As reports name it.
  package var name: String {
    switch self {
    case .har: "har"
    case .mitmproxy: "mitmproxy"
    case .charlesJSON: "chlsj"
    case .charlesXML: "chlsx"
    case .charlesArchive: "chlz"
    case .proxyman: "proxyman"
    }
  }

  /// Hands over each exchange as soon as it is read. Throws if the file as a whole is of no use.
  package func read(_ stream: any ByteStream, name: String, onExchange: (ProxyExchange) -> Void)
    throws(InputError) -> Summary
  {
    try withoutActuallyEscaping(onExchange) { (onExchange) throws(InputError) in
      let tally = EntryTally(onExchange: onExchange)
      var damage: String?
      do throws(LogError) {
        try read(stream, into: tally)
      } catch {
        damage = "\(noun) that \(error.phrase)"
      }
      var summary = Summary(entryCount: tally.count, gaps: tally.gaps(in: name))
      guard let damage = stream.failure ?? damage else { return summary }
      // mitmproxy appends flows as they end, so like a capture its file is cut when it is stopped.
      // The others are written at once, and one that is cut is a bad copy.
      guard self == .mitmproxy, tally.count > 0 else {
        throw InputError(name, damage, advice: "export it again")
      }
      summary.gaps.append(FileGap(file: name, .rest, cause: damage))
      return summary
    }
  }

  private var noun: String {
    switch self {
    case .har: "a HAR file"
    case .mitmproxy: "a mitmproxy file"
    case .charlesJSON, .charlesXML, .charlesArchive: "a Charles session"
    case .proxyman: "a Proxyman log"
    }
  }

  private func read(_ stream: any ByteStream, into tally: EntryTally) throws(LogError) {
    switch self {
    case .har: try HAR.read(stream, into: tally)
    case .mitmproxy: try Mitmproxy.read(stream, into: tally)
    case .charlesJSON: try Charles.readJSON(stream, into: tally)
    case .charlesXML: try Charles.readXML(stream, into: tally)
    case .charlesArchive: try CharlesArchive.read(stream, into: tally)
    case .proxyman: try Proxyman.read(stream, into: tally)
    }
  }
}
