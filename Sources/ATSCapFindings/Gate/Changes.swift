/// How a run differs from its baseline. New findings are those whose status says so.
package struct Changes: Equatable, Sendable {
  /// The baseline's path.
  package var baseline: String
  package var newHosts: [String]
  package var newSDKs: [String]
  /// Hosts of the baseline that this run never contacted.
  package var hostsNotExercised: [String]
  /// Gone, although this run could have shown them.
  package var fixed: [Finding]
  /// Gone, but this run could not have shown them.
  package var notRechecked: [Finding]

  package init(
    baseline: String, newHosts: [String], newSDKs: [String], hostsNotExercised: [String],
    fixed: [Finding], notRechecked: [Finding]
  ) {
    self.baseline = baseline
    self.newHosts = newHosts
    self.newSDKs = newSDKs
    self.hostsNotExercised = hostsNotExercised
    self.fixed = fixed
    self.notRechecked = notRechecked
  }
}
