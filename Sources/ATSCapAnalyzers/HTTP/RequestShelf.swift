package import ATSCapFacts
import ATSCapFiles
import ATSCapWire

/// Keeps the earlier requests of long connections on disk, until `flows` prints them.
package final class RequestShelf: Sendable {
  private static let versions: [HTTPRequest.Version] = [.http1, .http2, .http3]

  private let file = ScratchFile()

  package init() {}

  /// Where the batch now lies; nil if it could not be written.
  func store(_ requests: ArraySlice<HTTPRequest>) -> Range<Int>? {
    var bytes: [UInt8] = []
    for request in requests {
      bytes += UInt64(clamping: request.moment.frame).bigEndianBytes
      bytes += UInt16(clamping: request.status ?? 0).bigEndianBytes
      bytes.append(UInt8(Self.versions.firstIndex(of: request.version) ?? 0))
      bytes.append(request.isEncrypted ? 1 : 0)
      for text in [request.method, request.host, request.target, request.userAgent] {
        bytes += UInt32(clamping: text?.utf8.count ?? 0).bigEndianBytes
        bytes += (text ?? "").utf8
      }
    }
    return file.append(bytes)
  }

  /// Of each request's moment, only the frame is kept.
  package func requests(in batch: Range<Int>) throws(InputError) -> [HTTPRequest] {
    let bytes = try file.read(batch)
    var input = Reader(bytes)
    var requests: [HTTPRequest] = []
    while let request = try? Self.request(from: &input) { requests.append(request) }
    return requests
  }

  private static func request(from input: inout Reader) throws(WireError) -> HTTPRequest {
    func text(from input: inout Reader) throws(WireError) -> String? {
      let length = Int(try input.u32())
      return length == 0 ? nil : try input.take(length).text
    }
    let (frame, status) = (Int(clamping: try input.u64()), Int(try input.u16()))
    var request = HTTPRequest(
      moment: Moment(frame: frame), version: versions[Int(try input.u8()) % versions.count],
      isEncrypted: try input.u8() == 1, method: try text(from: &input) ?? "",
      host: try text(from: &input), target: try text(from: &input) ?? "",
      userAgent: try text(from: &input))
    request.status = status == 0 ? nil : status
    return request
  }
}
