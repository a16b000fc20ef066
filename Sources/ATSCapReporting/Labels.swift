import ATSCapAssessment
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy

// The words that every format shares.

extension Check {
  /// For a column of a few characters.
  var heading: String {
    switch self {
    case .https: "HTTPS"
    case .tlsVersion: "TLS"
    case .cipher: "CIPHER"
    case .forwardSecrecy: "PFS"
    case .keySize: "KEY"
    case .signatureHash: "HASH"
    case .trust: "TRUST"
    case .pins: "PINS"
    }
  }

  var title: String {
    switch self {
    case .https: "HTTPS"
    case .tlsVersion: "TLS version"
    case .cipher: "Cipher"
    case .forwardSecrecy: "Forward secrecy"
    case .keySize: "Key size"
    case .signatureHash: "Signature hash"
    case .trust: "Trust"
    case .pins: "Pins"
    }
  }
}

extension Cell.Status {
  /// At most four characters, and clear without colour.
  var mark: String {
    switch self {
    case .blocked: "FAIL"
    case .excepted: "exc"
    case .exempt: "weak"
    case .pass: "ok"
    case .unknown: "?"
    case .notApplicable: "-"
    }
  }

  var meaning: String {
    switch self {
    case .blocked: "ATS refuses it"
    case .excepted: "allowed by a plist key"
    case .exempt: "falls short, but outside ATS"
    case .pass: "met"
    case .unknown: "not seen"
    case .notApplicable: "does not apply"
    }
  }
}

extension HostRow {
  var name: String { host.description }

  func cell(_ check: Check) -> Cell { checks[check] ?? Cell(status: .notApplicable) }
}

extension Verdict {
  var meaning: String {
    switch self {
    case .blocked: "ATS would refuse it"
    case .excepted: "Allowed only by a plist key"
    case .exempt: "ATS does not govern it"
    case .unverified: "Some checks were not visible"
    case .pass: "Every check seen and met"
    }
  }
}

extension Finding {
  /// New, and more than a note.
  var isUrgent: Bool { status == .new && severity != .note }

  /// What tells it from the host's other findings of the same rule.
  var detail: String? { defect?.rawValue ?? leak?.rawValue ?? key }

  /// `leak: idfa`, without the host.
  var label: String { rule.rawValue + (detail.map { ": \($0)" } ?? "") }
}

extension Finding.Waiver {
  var sentence: String { "Waived" + (expires.map { " until \($0)" } ?? "") + ": \(reason)" }
}

extension Finding.Location {
  /// `Shop.ipa (Payload/Shop.app/Info.plist), line 21`.
  var phrase: String {
    file + (pathInArchive.map { " (\($0))" } ?? "") + (line.map { ", line \($0)" } ?? "")
  }
}

extension BlindSpotSummary {
  var sentence: String { "\(kind.explanation). \(kind.remedy)." }
}

extension Decision {
  var reasonWithLine: String { description + (line.map { " (line \($0))" } ?? "") }
}

extension SetAside {
  var label: String { host.description + (hasCleartext ? " (HTTP)" : "") }
}

extension OtherTraffic {
  static let reason = "neither TLS nor HTTP"

  var label: String { "\(host) \(transport)/\(port)" }
}

extension Cell {
  /// `1.2`, if the cell holds a version of TLS.
  var shortVersion: String? {
    guard case .version(let version) = value, TLSVersion.settable.contains(version.released) else {
      return nil
    }
    return String(version.released.name.dropFirst("TLSv".count))
  }
}

extension HostRow {
  /// Where a cell's evidence came from: `from packets`. Nil if it has none.
  func source(of cell: Cell) -> String? {
    guard !cell.isFilledByProbe else { return "from a probe" }
    guard cell.value != nil else { return nil }
    let names: [Origin: String] = [
      .packets: "packets", .proxy: "a proxy's log", .log: "the device's log",
    ]
    let origins = Set(examples.map(\.first.origin) + shortfalls.map(\.first.origin)).sorted()
      .compactMap { names[$0] }
    return origins.isEmpty ? nil : "from " + origins.listed(conjunction: "or")
  }
}
