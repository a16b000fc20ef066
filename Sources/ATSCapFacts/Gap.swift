/// Why a flow's facts may be incomplete.
package enum Gap: String, CaseIterable, Codable, Ranked {
  case missingBytes = "missing-bytes"
  case malformed
  case limitReached = "limit-reached"
  /// A body was too large, cut or undecodable, so not all of it was searched for leaks.
  case unreadBody = "unread-body"
}

/// A part of a file that could not be read, and so belongs to no known host.
package struct FileGap: Hashable, Sendable {
  package enum Extent: String, CaseIterable, Codable, Ranked {
    /// A whole recording, or a folder that may hold some.
    case whole
    /// All that follows some damage.
    case rest
    case entries
    case frames
    case flows
  }

  /// The path as given.
  package var file: String
  package var extent: Extent
  /// Of the entries, frames or flows.
  package var count: Int?
  /// The reader's own words for why. They are shown, and never compared. After a count they
  /// go on from it: `without a request URL`, `of encrypted Wi-Fi`.
  package var cause: String

  package init(file: String, _ extent: Extent, count: Int? = nil, cause: String) {
    self.file = file
    self.extent = extent
    self.count = count
    self.cause = cause
  }
}
