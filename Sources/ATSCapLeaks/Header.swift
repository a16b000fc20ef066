import ATSCapWire

/// What a header's name says of its value, to the search and to the HTTP parsers.
package enum Header: CaseIterable, Sendable {
  /// Written by the HTTP stack, or an id of the request.
  case routine
  case host, contentType, contentLength, contentEncoding, transferEncoding
  case upgrade
  case userAgent
  case authorization
  case cookie, setCookie
  case location, referer
  case other

  /// Whether it can hold only known values.
  var isRoutine: Bool {
    switch self {
    case .routine, .host, .contentType, .contentLength, .contentEncoding, .transferEncoding: true
    case .upgrade, .userAgent, .authorization, .cookie, .setCookie, .location, .referer, .other:
      false
    }
  }

  var names: String {
    switch self {
    case .routine:
      """
      accept accept-encoding accept-language accept-ranges age cache-control connection date etag
      expires if-modified-since if-none-match keep-alive last-modified pragma range server vary via
      www-authenticate x-request-id
      """
    case .host: "host"
    case .contentType: "content-type"
    case .contentLength: "content-length"
    case .contentEncoding: "content-encoding"
    case .transferEncoding: "transfer-encoding"
    case .upgrade: "upgrade"
    case .userAgent: "user-agent"
    case .authorization: "authorization proxy-authorization"
    case .cookie: "cookie"
    case .setCookie: "set-cookie"
    case .location: "location"
    case .referer: "referer"
    case .other: ""
    }
  }
}
