import ATSCapFacts
import ATSCapWire

/// The headers that AVFoundation and WebKit add to a request, whatever User-Agent the app sets.
struct StyleSigns {
  private var playsMedia = false
  private var acceptsHTML = false
  private var asksForUpgrades = false
  private var isForPage = false
  private var hasReferer = false

  var style: RequestStyle {
    if playsMedia { return .playback }
    // An app may ask for HTML itself, so that alone makes no navigation.
    if isForPage || (acceptsHTML && asksForUpgrades) { return .page }
    return hasReferer ? .referred : .plain
  }

  @inline(always)
  mutating func note(_ header: HeaderName, name: Reader, value: Reader) {
    switch header {
    case .referer: hasReferer = true
    case .accept where value.count > 3: note(accept: value)
    case .other:
      if name.matches("x-playback-session-id") { playsMedia = true }
      if name.matches("upgrade-insecure-requests") { asksForUpgrades = true }
      if name.matches("sec-fetch-mode") { isForPage = true }
    default: break
    }
  }

  /// A page's style sheets and images have values of their own (Fetch Standard, section 4.1).
  private mutating func note(accept types: Reader) {
    acceptsHTML = types.hasPrefix("text/html")
    let isImage = types.hasPrefix("image/") && types.dropFirst(types.count - 9).matches("*/*;q=0.5")
    if isImage || types.matches("text/css,*/*;q=0.1") { isForPage = true }
  }
}
