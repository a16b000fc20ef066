package import ATSCapEvidence
package import ATSCapFacts
package import ATSCapLeaks

/// The requests that a notice shows, masked.
package struct MaskedRequests {
  package static let limit = 1000

  package struct Request {
    package var first: Citation
    package var method: String
    package var url: String
    package var userAgent: String?
    package var status: Int?
    /// The sensitive values of the request, and of its response.
    package var fields: [Sighting<Leak>]
    /// The places of the request's other fields, whose values are not kept.
    package var plainFields: [String]
  }

  package private(set) var unlistedCount = 0
  private var kept: [Request] = []
  private let masker: Masker?

  package init(masker: Masker?) {
    self.masker = masker
  }

  /// In the order of their files and frames.
  package var requests: [Request] { kept.sorted { $0.first < $1.first } }

  package mutating func add(_ flow: FlowFacts, from capture: CaptureSummary) {
    let fallback = flow.tls?.clientHello?.serverName ?? flow.resolvedName?.description
    for request in flow.requests where request.method != "CONNECT" {
      guard kept.count < Self.limit else {
        unlistedCount += 1
        continue
      }
      let origin =
        (request.isEncrypted ? "https://" : "http://")
        + (request.host ?? fallback ?? flow.server.address.description)
      let url = WebURL(request.target) == nil ? origin + request.target : request.target
      let fields = request.leaks.map(masked)
      kept.append(
        Request(
          first: Citation(
            file: capture.name, origin: capture.origin, position: request.moment.frame),
          method: masker?.masked(name: request.method) ?? request.method,
          url: masker?.masked(url: url) ?? url,
          userAgent: request.userAgent.map { masker?.masked(text: $0) ?? $0 },
          status: request.status, fields: fields.filter { $0.value.kind != .plainField },
          plainFields: fields.filter { $0.value.kind == .plainField }.map(\.value.place)))
    }
  }

  private func masked(_ field: Sighting<Leak>) -> Sighting<Leak> {
    guard let masker else { return field }
    var field = field
    field.value.value = field.value.maskedValue
    field.value.place = masker.masked(place: field.value.place)
    return field
  }
}
