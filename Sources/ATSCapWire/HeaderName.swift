/// The HTTP header names that some reader treats apart. A name is looked up once, for all of them.
@usableFromInline
package enum HeaderName: CaseIterable, Sendable {
  /// Written by the HTTP stack, or an id of the request.
  case routine
  case accept
  case host, contentType, contentLength, contentEncoding, transferEncoding
  case upgrade
  case userAgent
  case authorization
  case cookie, setCookie
  case location, referer
  case other

  var names: String {
    switch self {
    case .routine:
      """
      accept-encoding accept-language accept-ranges age cache-control connection date etag
      expires if-modified-since if-none-match keep-alive last-modified pragma range server vary via
      www-authenticate x-request-id
      """
    case .accept: "accept"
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
