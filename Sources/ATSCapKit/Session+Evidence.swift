import ATSCapAssessment
import ATSCapEvidence
package import ATSCapFacts
import ATSCapFiles
import ATSCapFindings
import ATSCapLeaks
import ATSCapReporting

extension Session {
  /// Fills a new folder with the vendor's part of each recording and a notice about it. Returns the
  /// notice, and what only the tester should be told.
  package func writeEvidence(for vendor: Vendor, to path: String) throws(InputError) -> (
    notice: String, messages: [String]
  ) {
    if let pipe = captures.first(where: { $0 == "-" || FileStatus($0)?.kind == .special }) {
      throw InputError(
        pipe, "can be read only once, and evidence reads it again", advice: "save it as a file")
    }
    let folder = try NewFolder(path)
    do {
      return try writeEvidence(for: vendor, into: folder)
    } catch {
      folder.discard()
      throw error
    }
  }

  private func writeEvidence(for vendor: Vendor, into folder: NewFolder) throws(InputError) -> (
    notice: String, messages: [String]
  ) {
    let (cutters, unread) = try list.sift(
      recordings.map { parts in
        Result { () throws(InputError) in
          try RecordingCutter(parts, for: vendor, reader: reader, app: app, os: os)
        }
      })
    let whole = Assessment(merging: cutters.map(\.assessment) + [Assessment(fileGaps: unread)])
    try vendor.checkPresence(in: whole)
    var files: [String] = []
    for cutter in cutters {
      files += try cutter.write(
        to: folder, stem: files.isEmpty ? "recording" : "recording-\(files.count + 1)")
    }
    let sharedCount = cutters.map(\.sharedFlowCount).total
    let sharers = Set(cutters.flatMap(\.sharingHosts)).sorted().map(\.description).listed(limit: 5)
    let sharing = "also carried other requests, to \(sharers)"
    let remedy = "to hand those over too, add them with --host, or give --all"
    guard !files.isEmpty else {
      throw InputError("evidence", "each of the vendor's connections \(sharing)", advice: remedy)
    }

    var notice = try notice(about: files.map(folder.path(of:)))
    (notice.hasKeys, notice.sharedFlowCount) = (cutters.contains(where: \.hasKeys), sharedCount)
    let text = notice.markdown
    try folder.append(Array(text.utf8), to: "notice.md")
    var messages = whole.fileGaps.map { Warning($0).message }
    if sharedCount > 0 {
      messages.append(
        "Left out \(String(count: sharedCount, "connection")) that \(sharing); \(remedy).")
    }
    messages.append(
      "Wrote \((["notice.md"] + files).listed()) to \(folder.path). Only the notice is masked: the rest holds every value as it was sent."
    )
    return (text, messages)
  }

  /// It is made from the cut-down files, so it cites their frames and can tell of nothing else.
  private func notice(about files: [String]) throws(InputError) -> VendorNotice {
    let report = try analyze(only: files)
    var lister = reader
    lister.settings.keepsRequests = true
    lister.settings.scanner = LeakScanner(listingFieldsOf: reader.settings.scanner)
    var requests = MaskedRequests(masker: app.makeMasker())
    for capture in report.captures {
      _ = try lister.read([capture.name]) { requests.add($0, from: capture) }
    }
    return VendorNotice(report: report, requests: requests)
  }
}
