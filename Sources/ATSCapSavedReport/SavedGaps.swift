import ATSCapAssessment
import ATSCapFacts

struct SavedHostGap: Codable {
  let host: String
  let gap: Open<Gap>
  let flowCount: Int
  let first: SavedCitation

  init(_ flows: HostGap) {
    host = flows.host.description
    gap = flows.gap
    flowCount = flows.flowCount
    first = SavedCitation(flows.first)
  }

  func restored(_ origins: Origins) -> HostGap {
    HostGap(host: HostName(host), gap: gap, flowCount: flowCount, first: first.restored(origins))
  }
}

struct SavedFileGap: Codable {
  let file: String
  let extent: FileGap.Extent
  let count: Int?
  let reason: String

  init(_ gap: FileGap) {
    file = gap.file
    extent = gap.extent
    count = gap.count
    reason = gap.cause
  }

  var restored: FileGap { FileGap(file: file, extent, count: count, cause: reason) }
}
