package import ATSCapFacts

/// One check of one host.
package struct Cell: Hashable, Sendable {
  /// In the order in which they prevail when a host's flows differ.
  package enum Status: String, CaseIterable, Codable, Ranked {
    case blocked, excepted, exempt, pass, unknown
    case notApplicable = "not-applicable"
  }

  /// Of two cells with one status, the one with the lesser value prevails.
  package enum Value: Hashable, Comparable, Sendable {
    case version(TLSVersion)
    case mark(Mark)
    /// Of a suite, a kind of key, a hash or a root.
    case name(String)

    /// How saved reports spell it.
    package var identifier: String {
      switch self {
      case .version(let version): version.name
      case .mark(let mark): mark.rawValue
      case .name(let name): name
      }
    }

    package init(identifier: String, of check: Check) {
      let version = check == .tlsVersion ? TLSVersion(name: identifier) : nil
      self =
        version.map(Self.version) ?? Mark(rawValue: identifier).map(Self.mark) ?? .name(identifier)
    }
  }

  package enum Mark: String, CaseIterable, Ranked {
    case http = "HTTP"
    case https = "HTTPS"
    case no, yes, mismatch, matched, unreadable, assumed
  }

  package var status: Status
  package var value: Value?
  /// Why the status is `unknown`.
  package var blindSpot: Open<BlindSpot>?
  /// The status is what a probe found, and not what the recording showed.
  package var isFromProbe = false

  package init(status: Status, value: Value? = nil, blindSpot: Open<BlindSpot>? = nil) {
    self.status = status
    self.value = value
    self.blindSpot = blindSpot
  }

  package var isOpenToProbe: Bool { blindSpot?.known?.isSettledByProbe == true }
}

extension Verdict {
  /// Only a check that was met makes a pass, so no cells is `unverified`.
  package init(cells: [Check: Cell], isExempt: Bool) {
    func has(_ status: Cell.Status) -> Bool { cells.values.contains { $0.status == status } }
    if has(.blocked) {
      self = .blocked
    } else if has(.excepted) {
      self = .excepted
    } else {
      self = isExempt ? .exempt : has(.pass) && !has(.unknown) ? .pass : .unverified
    }
  }
}
