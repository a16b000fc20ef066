import ATSCapFacts

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The ways in which logs write times, addresses and programs.
extension LogValue {
  /// ISO 8601, with a `T` or a space before the time.
  var isoTime: Timestamp? {
    guard let text = string else { return nil }
    let style = Date.ISO8601FormatStyle(includingFractionalSeconds: text.contains("."))
    let date = try? style.parse(String(text.prefix(64).map { $0 == " " ? "T" : $0 }))
    return date.flatMap { Int(exactly: $0.timeIntervalSince1970.rounded(.down)) }
      .map(Timestamp.init(seconds:))
  }

  var unixTime: Timestamp? { number.flatMap { $0 > 0 ? Timestamp(seconds: $0) : nil } }

  /// With or without a port.
  var host: HostName? { address.map(HostName.init) ?? string.flatMap(Authority.init)?.host }

  var port: UInt16? { number.flatMap(UInt16.init(exactly:)) }

  /// With or without brackets and a port.
  var address: IPAddress? {
    string.flatMap { IPAddress($0) ?? Authority($0)?.host.address }
  }

  /// From the path of an app's bundle.
  var owner: ProcessOwner? {
    guard let folder = string?.split(separator: "/").last, folder.hasSuffix(".app") else {
      return nil
    }
    return ProcessOwner(bundleName: String(folder.dropLast(".app".count)))
  }
}
