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
    let lanes = report.hosts.map { row in
      let marks = (row.insecureActivity?.buckets ?? []).map {
        Mark(time: Timestamp(seconds: $0.start), flowCount: $0.flowCount)
      }
      return (row: row, marks: marks)
    }.filter { !$0.marks.isEmpty }
    let times = lanes.flatMap(\.marks).map(\.time)
    guard let first = times.min(), let last = times.max() else { return Markup() }
    let others = lanes.dropFirst(Self.laneLimit)
    return Tag.div(class: "card timeline") {
      for (row, marks) in lanes.prefix(Self.laneLimit) {
        let defects = row.defects.map(\.rawValue).joined(separator: ", ")
        Tag.div {
          link(to: row.name)
          Tag.small([row.verdict.rawValue, defects, Self.flowCount(of: marks)].dotted)
        }
        Self.lane(marks, on: first...last, tone: row.verdict)
      }
      if let worst = others.map(\.row.verdict).min() {
        let marks = others.flatMap(\.marks)
        Tag.div {
          String(count: others.count, "more host")
          Tag.small(Self.flowCount(of: marks))
        }
        Self.lane(marks, on: first...last, tone: worst)
      }
      Tag.small("When flows with a defect began")
      Tag.div(class: "axis") {
        Tag.small(first.iso8601.readableTime)
        if last > first { Tag.small(last.iso8601.readableTime) }
      }
    }
  }

  private static func flowCount(of marks: [Mark]) -> String {
    String(count: marks.map(\.flowCount).total, "flow")
  }

  private static func lane(_ marks: [Mark], on span: ClosedRange<Timestamp>, tone: Verdict)
    -> Markup
  {
    let origin = span.lowerBound.seconds
    let duration = max(1, span.upperBound.seconds - origin)
    let slots = marks.sortedGroups {
      ($0.time.seconds - origin) * (slotCount - 1) / duration
    }
    let start = marks.map(\.time).min() ?? span.lowerBound
    let label = "\(flowCount(of: marks)) from \(start.iso8601.readableTime)"
    return Tag.svg(class: tone.rawValue, ["role": "img", "aria-label": label]) {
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
