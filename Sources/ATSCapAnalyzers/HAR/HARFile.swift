import ATSCapFacts
import ATSCapWire

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The parts of HAR 1.2 that matter here, with the additions of mitmproxy and Proxyman.
struct HARFile: Decodable {
  let log: Log

  struct Log: Decodable {
    let entries: [Lenient<Entry>]
  }

  struct Entry: Decodable {
    let request: Request
    let response: Lenient<Response>?
    let startedDateTime: Lenient<String>?
    let serverIPAddress: Lenient<String>?
    let clientAddress: Lenient<String>?
    let clientBundlePath: Lenient<String>?
    let webSocketMessages: Lenient<[Lenient<WebSocketMessage>]>?

    enum CodingKeys: String, CodingKey {
      case request, response, startedDateTime, serverIPAddress
      case clientAddress = "_clientAddress"
      case clientBundlePath = "_clientBundlePath"
      case webSocketMessages = "_webSocketMessages"
    }
  }

  struct Request: Decodable {
    let url: String
    let method: Lenient<String>?
    let headers: Lenient<[Lenient<Pair>]>?
    let cookies: Lenient<[Lenient<Pair>]>?
    let postData: Lenient<Body>?

    /// Nil unless it is of a kind that Apple's URL loading fetches.
    var webURL: WebURL? { WebURL(url) ?? (isTunnel ? WebURL("https://" + url) : nil) }
    var isTunnel: Bool { method?.value?.asciiLowercased == "connect" }

    /// A `data:`, `blob:` or other URL that is sound, but reaches no web server.
    var hasOtherScheme: Bool {
      let scheme = url.prefix { $0.isLetter || $0 == "-" }
      return url.dropFirst(scheme.count).hasPrefix(":")
        && !["http", "https", "ws", "wss"].contains(scheme.lowercased())
    }
  }

  struct Response: Decodable {
    let status: Status?
    let headers: Lenient<[Lenient<Pair>]>?
    let redirectURL: Lenient<String>?
    let content: Lenient<Body>?
  }

  /// A number, or its digits as a string.
  struct Status: Decodable {
    let value: Int?

    init(from decoder: any Decoder) {
      value =
        Lenient<Int>(from: decoder).value
        ?? Lenient<String>(from: decoder).value.flatMap { Int($0) }
    }
  }

  struct Pair: Decodable {
    let name: String
    let value: String
  }

  struct Body: Decodable {
    let mimeType: Lenient<String>?
    let text: Lenient<String>?
    let encoding: Lenient<String>?
    let params: Lenient<[Lenient<Pair>]>?

    /// Nil if there is a body, but it cannot be decoded.
    var bytes: [UInt8]? {
      if let text, text.value == nil { return nil }
      guard let text = text?.value, !text.isEmpty else {
        return Array(params.readable().map { "\($0.name)=\($0.value)" }.joined(separator: "&").utf8)
      }
      guard encoding?.value == "base64" else { return Array(text.utf8) }
      let digits = text.utf8.filter { !$0.isASCIISpace && $0 != UInt8(ascii: "=") }
      let padding = repeatElement(UInt8(ascii: "="), count: -digits.count & 3)
      return Data(base64Encoded: Data(digits + padding)).map(Array.init)
    }
  }

  struct WebSocketMessage: Decodable {
    let type: String
    let data: String
  }

  init(_ bytes: [UInt8], name: String) throws(InputError) {
    do {
      self = try JSONDecoder().decode(HARFile.self, from: Data(bytes))
    } catch DecodingError.dataCorrupted {
      throw InputError(
        name, "a HAR file that is cut short or not valid JSON", advice: "export it again")
    } catch {
      throw InputError(
        name, "not a HAR file: it has no list at log.entries", advice: "export it again")
    }
  }
}

/// Exporters disagree on types, and one odd value must not cost the rest of the file.
struct Lenient<Value: Decodable>: Decodable {
  let value: Value?

  init(from decoder: any Decoder) {
    value = try? decoder.singleValueContainer().decode(Value.self)
  }
}

extension Optional {
  /// The readable items of a list that may be absent.
  func readable<Item>() -> [Item] where Wrapped == Lenient<[Lenient<Item>]> {
    self?.value?.compactMap(\.value) ?? []
  }
}

extension Timestamp {
  init?(iso8601 text: String) {
    let style = Date.ISO8601FormatStyle(includingFractionalSeconds: text.contains("."))
    guard let date = try? style.parse(String(text.map { $0 == " " ? "T" : $0 })),
      let seconds = Int(exactly: date.timeIntervalSince1970.rounded(.down))
    else { return nil }
    self.init(seconds: seconds)
  }
}
