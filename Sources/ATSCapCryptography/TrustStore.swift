import Synchronization

/// The root certificates at hand: those given with `--trust`, and this machine's.
///
/// The machine's store only supplies certificates. Whether one is trusted is up to Apple's list.
package final class TrustStore: Sendable {
  let added: [X509Certificate]
  private let local: Mutex<LocalStore?>

  package convenience init(added: [AddedRoots] = [], consultsLocalStore: Bool = true) {
    self.init(added: added, local: consultsLocalStore ? LocalStore() : nil)
  }

  init(added: [AddedRoots], local: sending LocalStore?) {
    self.added = added.flatMap(\.certificates)
    self.local = Mutex(local)
  }

  func localIssuers(of certificate: X509Certificate) -> [X509Certificate] {
    local.withLock { $0?.issuers(of: certificate) ?? [] }
  }
}
