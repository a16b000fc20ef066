/// Why a flow's facts may be incomplete.
package enum Gap: String, CaseIterable, Codable, Sendable {
  case missingBytes = "missing-bytes"
  case malformed
  case limitReached = "limit-reached"
  /// A body was too large, cut or undecodable, so not all of it was searched for leaks.
  case unreadBody = "unread-body"
}

/// A part of a file that could not be read, and so belongs to no known host.
package struct FileGap: Hashable, Sendable {
  package enum Extent: String, CaseIterable, Ranked {
    /// A whole recording, or a folder that may hold some.
    case whole
    /// All that follows some damage.
    case rest
    case entries
    case frames
  }

  /// The path as given.
  package var file: String
  package var extent: Extent
  /// Of the entries or frames.
  package var count: Int?
  /// The reader's own words for why. They are shown, and never compared.
  package var cause: String

  package init(file: String, _ extent: Extent, count: Int? = nil, cause: String) {
    self.file = file
    self.extent = extent
    self.count = count
    self.cause = cause
  }
}
