import ATSCapFacts
import ATSCapWire

/// An error of Apple's URL loading, as CFNetwork logs it or as the app prints it.
struct LoadFailure {
  /// One load is told of at most once in each of these ways.
  enum Form {
    /// `HTTP load failed (error code: -1200 [3:-9802])`.
    case loadFailed
    /// `finished with error [-1200]`.
    case finished
    /// `Error Domain=NSURLErrorDomain Code=-1200`, and nothing more of CFNetwork's.
    case printed
  }

  private static let secureConnectionFailed = -1200

  let form: Form
  let isWebContent: Bool
  /// It is in CFNetwork's own domain, as the error within another is.
  let isUnderlying: Bool
  private(set) var task: TaskName?
  private(set) var url: LoggedURL?
  /// From `NSURLError.h`.
  private let code: Int
  /// From `SecBase.h`.
  private var tlsCode: Int?

  init?(_ text: Reader) {
    if var rest = text.after("finished with error "),
      text.contains("Task <") || text.contains("NSURL"),
      rest.accept("[") || rest.accept("- code: ") || rest.accept("- code "),
      let number = rest.signedNumber()
    {
      (form, code) = (.finished, number)
    } else if let rest = text.after("HTTP load failed"),
      let number = rest.number(after: "(error code: ")
    {
      (form, code, tlsCode) = (.loadFailed, number, rest.number(after: "[3:"))
    } else if let number = text.number(after: "HTTP load failed (kCFStreamErrorDomainSSL, ") {
      (form, code, tlsCode) = (.loadFailed, Self.secureConnectionFailed, number)
    } else if var rest = text.after("NSURLErrorDomain", or: "kCFErrorDomainCFNetwork") {
      rest.skip(anyOf: " ,")
      guard rest.accept("Code") || rest.accept("code") || rest.accept("error") else { return nil }
      rest.skip(anyOf: " =:")
      guard let number = rest.signedNumber() else { return nil }
      (form, code) = (.printed, number)
    } else {
      return nil
    }
    isUnderlying = form == .printed && !text.contains("NSURLErrorDomain")
    isWebContent = text.contains("WebPageProxy::")
  }

  mutating func readDetails(in text: Reader) {
    task = task ?? TaskName(in: text)
    tlsCode = tlsCode ?? text.number(after: "_kCFStreamErrorCodeKey=")
    var rest = text
    while url == nil, let value = rest.after("NSErrorFailingURL") {
      rest = value
      _ = rest.take(while: \.isASCIILetter)
      rest.skip(anyOf: "\\\"=: ")
      url = LoggedURL(startOf: rest)
    }
    // Flutter's cupertino_http prints it so.
    if url == nil, let value = text.after("], uri=") { url = LoggedURL(startOf: value) }
  }

  /// Nil for a failure that is no refusal, such as a timeout or a dropped connection.
  var meaning: (cause: Refusal.Cause, isProven: Bool)? {
    switch (code, tlsCode) {
    case (-1022, _): (.cleartext, true)
    case (-1204 ... -1201, _): (.systemTrust, true)
    // Only the lines before it tell ATS from an app that rejects a certificate itself.
    case (Self.secureConnectionFailed, -9802): (.certificate, false)
    // ATS narrows what the device offers, but the server may refuse any offer.
    case (Self.secureConnectionFailed, -9836): (.version, false)
    case (Self.secureConnectionFailed, -9824): (.handshake, false)
    default: nil
    }
  }

  var isOfTLS: Bool { code == Self.secureConnectionFailed }
}
