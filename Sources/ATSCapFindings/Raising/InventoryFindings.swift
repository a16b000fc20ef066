import ATSCapAppBinary
import ATSCapAssessment
import ATSCapFacts
import ATSCapPolicy

extension BuildInventory {
  /// A URL in a file may be a link, a fallback or dead code, so these say "names" and never "loads".
  var findings: [Finding] {
    let urls = endpoints.filter(\.isUncovered).map { endpoint in
      let names = endpoint.files.count == 1 ? "names" : "name"
      let policy = endpoint.bundle.map { "the policy of \($0)" } ?? "the policy"
      let ruling = endpoint.key.map { "\(policy) admits only by \($0)" } ?? "\(policy) would block"
      let sentences: [String?] = [
        "\(endpoint.files.listed(limit: 2)) \(names) \(endpoint.urls.first ?? endpoint.host.description), which \(ruling).",
        isOnlyInDart(endpoint) ? "Dart's own HTTP client is outside ATS." : nil,
        endpoint.isExercised == false ? "No recorded run exercised it." : nil,
      ]
      var finding = Finding(
        .hardCodedURL, host: endpoint.host.description,
        message: sentences.compactMap(\.self).joined(separator: " "))
      (finding.key, finding.bundle) = (endpoint.key, endpoint.bundle)
      return finding
    }
    // These files could have given only notes, so their loss is no graver.
    return urls
      + losses.map { reason, message in
        var finding = Finding(
          .notFullyRead, host: nil, details: ["build", reason.rawValue], message: message)
        finding.severity = .note
        return finding
      }
  }

  /// The same, for programs that look only at the warnings.
  var warnings: [Warning] {
    losses.map { reason, message in
      var warning = Warning(.damagedInput, about: "build \(reason.rawValue)", message)
      warning.repeatsFinding = true
      return warning
    }
  }

  /// A bundle of only property lists is a fair way to give a policy, so a missing executable is
  /// left to the inventory.
  private var losses: [(reason: Open<Obstacle>, message: String)] {
    unread.filter { $0.reason != .missing }.sortedGroups(by: \.reason).map { reason, files in
      (reason, reason.sentence(about: files.map(\.path)))
    }
  }
}
