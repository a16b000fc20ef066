import ATSCapFacts
package import ATSCapPolicy

/// The cells of a row, in the order of the matrix.
package struct SavedChecks: Codable {
  private struct SavedCell: Codable {
    let status: Cell.Status
    let seen: String?
    let value: String?
    let blindSpot: Open<BlindSpot>?
    let origin: Origin?
  }

  private let cells: [Check: SavedCell]

  package init(_ cells: [Check: Cell]) {
    self.cells = cells.mapValues {
      SavedCell(
        status: $0.status, seen: $0.seen, value: $0.value?.identifier, blindSpot: $0.blindSpot,
        origin: $0.isFromProbe ? .probe : nil)
    }
  }

  package init(from decoder: any Decoder) throws {
    cells = try Dictionary(from: decoder)
  }

  package func encode(to encoder: any Encoder) throws {
    var members = encoder.container(keyedBy: Check.self)
    for check in Check.allCases { try members.encodeIfPresent(cells[check], forKey: check) }
  }

  var restored: [Check: Cell] {
    cells.reduce(into: [:]) { restored, pair in
      let (check, cell) = pair
      let value = (cell.value ?? cell.seen).map { Cell.Value(identifier: $0, of: check) }
      restored[check] = Cell(status: cell.status, value: value, blindSpot: cell.blindSpot)
      restored[check]?.isFromProbe = cell.origin == .probe
    }
  }
}
