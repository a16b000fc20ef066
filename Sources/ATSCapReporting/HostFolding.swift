import ATSCapAssessment
import ATSCapAttribution
import ATSCapFacts
import ATSCapFindings

extension [HostRow] {
  /// Siblings of one SDK become `*.parent (4)`, and addresses `5 addresses`, where there are several.
  /// The largest come first.
  var families: [(label: String, rows: [HostRow])] {
    let families = grouped { [$0.host.familyLabel, $0.sdk?.name] }.flatMap {
      _, rows -> [(label: String, rows: [HostRow])] in
      guard rows.count >= 3, let first = rows.first, let label = first.host.familyLabel else {
        return rows.map { ($0.name, [$0]) }
      }
      return [
        (first.host.address == nil ? "\(label) (\(rows.count))" : "\(rows.count) \(label)", rows)
      ]
    }
    return families.sorted { $0.rows.count > $1.rows.count }
  }
}

extension HostName {
  fileprivate var familyLabel: String? {
    guard address == nil else { return "addresses" }
    return lineage.count > 2 ? "*." + lineage[1] : nil
  }
}

extension Action {
  /// Beyond this many, siblings are named together.
  private static let nameLimit = 8

  /// Each with its SDK. With `isWhole`, none is folded or left out.
  func hostList(isWhole: Bool = false, styled style: (String) -> String = { $0 }) -> String {
    let rows = items.compactMap(\.row)
    let groups =
      isWhole || rows.count <= Self.nameLimit
      ? rows.map { (label: $0.name, rows: [$0]) } : rows.families
    let ordered = groups.sorted { $0.rows[0].anonymity < $1.rows[0].anonymity }
    let shown = ordered.prefix(isWhole ? .max : 2 * Self.nameLimit)
    let rest = rows.count - shown.map(\.rows.count).total
    let names = shown.map {
      style($0.label) + ($0.rows[0].sdk.map { " (\(style($0.title)))" } ?? "")
    }
    return (names + (rest > 0 ? ["\(rest) more"] : [])).listed()
  }
}
