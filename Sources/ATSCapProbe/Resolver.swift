package import ATSCapFacts
import CATSCapSSL
import Dispatch
import Synchronization

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// Finds the addresses of a name, the best first.
package struct Resolver: Sendable {
  package static let system = Resolver { name in
    withSocketAddresses(of: name, port: ProbeTarget.httpsPort, flags: 0) {
      $0.compactMap(IPAddress.init)
    }
  }

  private let lookUp: @Sendable (String) -> [IPAddress]

  package init(lookUp: @escaping @Sendable (String) -> [IPAddress]) {
    self.lookUp = lookUp
  }

  /// None if the time runs out. `getaddrinfo` cannot be cancelled, so it is left to end on its thread.
  func addresses(of host: HostName, by deadline: Deadline) -> [IPAddress] {
    if let address = host.address { return [address] }
    let found = Mutex<[IPAddress]>([])
    let done = DispatchSemaphore(value: 0)
    DispatchQueue(label: "atscap.look-up").async {
      let addresses = lookUp(host.description)
      found.withLock { $0 = addresses }
      done.signal()
    }
    _ = done.wait(timeout: .now() + .milliseconds(Int(deadline.millisecondsLeft)))
    return found.withLock { $0 }
  }
}

/// Lends what `getaddrinfo` finds for TCP, which is nothing if it fails.
func withSocketAddresses<Result>(
  of name: String, port: UInt16, flags: Int32, _ body: ([addrinfo]) -> Result
) -> Result {
  var list: UnsafeMutablePointer<addrinfo>?
  guard atscap_look_up(name, String(port), flags, &list) == 0, let list else { return body([]) }
  defer { freeaddrinfo(list) }
  return body(Array(sequence(first: list.pointee) { $0.ai_next?.pointee }))
}

extension IPAddress {
  fileprivate init?(_ entry: addrinfo) {
    var text = [CChar](repeating: 0, count: Int(NI_MAXHOST))
    guard
      getnameinfo(
        entry.ai_addr, entry.ai_addrlen, &text, socklen_t(NI_MAXHOST), nil, 0, NI_NUMERICHOST)
        == 0
    else { return nil }
    let bytes = text.prefix { $0 != 0 }.map(UInt8.init(bitPattern:))
    self.init(String(decoding: bytes, as: UTF8.self))
  }
}
