import ATSCapCryptography
package import ATSCapFacts
import ATSCapWire

extension ClientHello {
  /// FoxIO's JA4 fingerprint (BSD-3-Clause). Its relatives have another licence, and are left out.
  package func ja4(over transport: Transport) -> String? {
    guard isWhole else { return nil }
    let suiteNumbers = suites.map(\.rawValue).filter { !$0.isGREASE }
    let types = extensions.filter { !$0.rawValue.isGREASE }
    let versions: [TLSVersion: String] = [
      .tls13: "13", .tls12: "12", .tls11: "11", .tls10: "10", .ssl3: "s3",
      TLSVersion(rawValue: 2): "s2",
    ]
    let head = [
      transport == .udp ? "q" : "t", versions[highestVersion] ?? "00",
      types.contains(.serverName) ? "d" : "i",
      String(min(suiteNumbers.count, 99), width: 2), String(min(types.count, 99), width: 2),
      protocolMark,
    ]
    let hashedTypes = types.filter { $0 != .serverName && $0 != .alpn }.map(\.rawValue).sorted()
    let lists = [hashedTypes, signatureSchemes.filter { !$0.isGREASE }].filter { !$0.isEmpty }
    return [head.joined(), Self.digest([suiteNumbers.sorted()]), Self.digest(lists)].joined(
      separator: "_")
  }

  /// The first and last character of the first ALPN value, or of its hex if either is unusual.
  private var protocolMark: String {
    guard let ends = firstProtocolEnds.map({ [$0.x, $0.y] }) else { return "00" }
    return ends.allSatisfy { $0.isASCIILetter || $0.isASCIIDigit }
      ? Reader(ends).text : String(ends.hex.prefix(1) + ends.hex.suffix(1))
  }

  private static func digest(_ lists: [[UInt16]]) -> String {
    let texts = lists.map {
      $0.map { [UInt8($0 >> 8), UInt8($0 & 0xFF)].hex.utf8 }.joined(separator: ",".utf8)
    }
    let bytes = Array(texts.joined(separator: "_".utf8))
    return bytes.isEmpty ? "000000000000" : Digest.sha256.hash(Reader(bytes)).prefix(6).hex
  }
}
