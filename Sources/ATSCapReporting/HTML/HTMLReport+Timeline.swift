import ATSCapFacts
import ATSCapPolicy

/// When flows with a defect began: a lane for each host, on one axis.
extension HTMLReport {
  /// The hosts beyond this many share one lane.
  static let laneLimit = 24
  /// Marks are merged into this many places, which bounds the size of a lane.
  private static let slotCount = 120

  private struct Mark {
    let time: Timestamp
    let flowCount: Int
  }

  var timeline: Markup {
    var rows = report.hosts
    rows.sort(on: { ($0.verdict, $0.anonymity) }, by: <)
    let lanes = rows.map { row in
      let marks = (row.insecureActivity?.buckets ?? []).map {
        Mark(time: Timestamp(seconds: $0.start), flowCount: $0.flowCount)
      }
      return (row: row, marks: marks)
    }.filter { !$0.marks.isEmpty }
    guard let axis = TimeAxis(lanes.flatMap(\.marks).map(\.time), slotCount: Self.slotCount) else {
      return Markup()
    }
    let others = lanes.dropFirst(Self.laneLimit)
    return Tag.div(class: "card timeline") {
      for (row, marks) in lanes.prefix(Self.laneLimit) {
        let defects = row.defects.map(\.rawValue).joined(separator: ", ")
        Tag.div {
          link(to: row.name)
          Tag.small([row.verdict.rawValue, defects, Self.flowCount(of: marks)].dotted)
        }
        Self.lane(marks, on: axis, tone: row.verdict)
      }
      if let worst = others.map(\.row.verdict).min() {
        let marks = others.flatMap(\.marks)
        Tag.div {
          String(count: others.count, "more host")
          Tag.small(Self.flowCount(of: marks))
        }
        Self.lane(marks, on: axis, tone: worst)
      }
      Tag.small("When flows with a defect began")
      Tag.div(class: "axis") { for label in axis.labels { Tag.small(label) } }
    }
  }

  private static func flowCount(of marks: [Mark]) -> String {
    String(count: marks.map(\.flowCount).total, "flow")
  }

  private static func lane(_ marks: [Mark], on axis: TimeAxis, tone: Verdict)
    -> Markup
  {
    let slots = marks.sortedGroups { axis.slot(of: $0.time) }
    let start = marks.map(\.time).min() ?? Timestamp(seconds: 0)
    let label = "\(flowCount(of: marks)) from \(start.iso8601.readableTime)"
    return Tag.svg(class: tone.rawValue, ["role": "img", "aria-label": label]) {
      for slot in axis.breaks {
        Tag.rect(
          class: "stretch",
          ["x": Markup.percentage(slot, of: slotCount), "width": "2", "height": "100%"])
      }
      for (slot, marks) in slots {
        Tag.rect([
          "x": Markup.percentage(slot, of: slotCount), "width": Markup.percentage(1, of: slotCount),
          "height": "100%", "rx": "2",
        ]) {
          Tag.title(
            "\(flowCount(of: marks)) at \((marks.map(\.time).min() ?? start).iso8601.readableTime)")
        }
      }
    }
  }
}
