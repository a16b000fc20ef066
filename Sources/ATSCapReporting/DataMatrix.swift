import ATSCapAttribution
import ATSCapFacts
import ATSCapFindings

/// Which SDK sent which kind of data, how, and whether its privacy manifest declares it.
struct DataMatrix {
  static let title = "Data that SDKs sent"
  static let legend =
    "Only requests that could be read count. Declared means listed in the SDK's own privacy manifest."

  struct Row {
    let sdk: SDKMatch
    let data: [SentData]

    subscript(kind: LeakKind) -> SentData? { data.first { $0.kind == kind } }
  }

  /// The SDKs that sent any.
  let rows: [Row]
  /// The kinds that any SDK sent.
  let kinds: [LeakKind]

  init(_ report: Report) {
    rows = report.sdks.map { Row(sdk: $0.sdk, data: $0.data) }.filter { !$0.data.isEmpty }
    kinds = Set(rows.flatMap(\.data).map(\.kind)).sorted { $0.rawValue < $1.rawValue }
  }
}

extension SentData {
  var channels: String {
    inCleartext && underTLS ? "cleartext and TLS" : inCleartext ? "cleartext" : "TLS"
  }

  var declaration: String? { isDeclared.map { $0 ? "declared" : "not declared" } }
}
