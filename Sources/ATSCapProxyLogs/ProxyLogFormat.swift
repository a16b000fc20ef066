package import ATSCapFacts
package import ATSCapWire

/// A way in which a debugging proxy saves what it saw.
package enum ProxyLogFormat: Sendable {
  case har

  /// What a log says besides its exchanges.
  package struct Summary {
    package var entryCount: Int
    package var gaps: [FileGap]
  }

  /// `text` is the ASCII characters at the start of a file, without white space before them.
  package init?(text: Reader) {
    guard HAR.begins(text: text) else { return nil }
    self = .har
  }

  /// As reports name it.
  package var name: String { "har" }

  /// Hands over each exchange as soon as it is read. Throws if the file as a whole is of no use.
  package func read(_ stream: any ByteStream, name: String, onExchange: (ProxyExchange) -> Void)
    throws(InputError) -> Summary
  {
    try withoutActuallyEscaping(onExchange) { (onExchange) throws(InputError) in
      let tally = EntryTally(onExchange: onExchange)
      let result = Result { () throws(LogError) in try HAR.read(stream, into: tally) }
      if let failure = stream.failure { throw InputError(name, failure, advice: "copy it again") }
      if case .failure(let error) = result {
        throw InputError(name, "a HAR file that \(error.phrase)", advice: "export it again")
      }
      return Summary(entryCount: tally.count, gaps: tally.gaps(in: name))
    }
  }
}
