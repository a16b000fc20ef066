import ATSCapFacts
import CATSCapSSL
import Foundation
import Synchronization

/// A server on a free port of 127.0.0.1, which lasts as long as this object.
final class LoopbackServer: Sendable {
  let port: UInt16
  private let state = State()

  private final class State: Sendable {
    let isOver = Atomic(false)
    let connections = Atomic(0)
    let applicationBytes = Atomic(0)
  }

  var connectionCount: Int { state.connections.load(ordering: .sequentiallyConsistent) }
  /// What clients sent after their handshakes.
  var applicationByteCount: Int { state.applicationBytes.load(ordering: .sequentiallyConsistent) }

  /// `serve` has a thread for each connection, and returns how much application data it read.
  init(serve: @escaping @Sendable (Int32) -> Int) {
    let listener = atscap_socket_new(AF_INET)
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_addr.s_addr = UInt32(0x7F00_0001).bigEndian
    var size = socklen_t(MemoryLayout<sockaddr_in>.size)
    withUnsafeMutableBytes(of: &address) {
      let generic = $0.baseAddress?.assumingMemoryBound(to: sockaddr.self)
      precondition(bind(listener, generic, size) == 0 && getsockname(listener, generic, &size) == 0)
    }
    port = UInt16(bigEndian: address.sin_port)
    listen(listener, 128)
    Thread.detachNewThread { [state] in
      var signals = sigset_t()
      sigemptyset(&signals)
      sigaddset(&signals, SIGPIPE)
      pthread_sigmask(SIG_BLOCK, &signals, nil)
      var request = pollfd(fd: listener, events: Int16(POLLIN), revents: 0)
      while !state.isOver.load(ordering: .relaxed) {
        guard poll(&request, 1, 200) > 0, case let peer = accept(listener, nil, nil), peer >= 0
        else { continue }
        state.connections.add(1, ordering: .sequentiallyConsistent)
        Thread.detachNewThread {
          _ = fcntl(peer, F_SETFL, 0)
          state.applicationBytes.add(serve(peer), ordering: .sequentiallyConsistent)
          close(peer)
        }
      }
      close(listener)
    }
  }

  deinit {
    state.isOver.store(true, ordering: .relaxed)
  }

  /// What a real TLS server is set to speak.
  struct Settings: @unchecked Sendable {
    var version = TLSVersion.tls13
    /// In libssl's words and in the server's order of preference. With any, the key is RSA.
    var suites: String?
    var days = -1...60
    var wantsClientCertificate = false
    var authority = TestAuthority.shared
    var key: OpaquePointer?
  }

  private nonisolated(unsafe) static let rsaKey = TestAuthority.newKey(isRSA: true)

  convenience init(for name: String, _ settings: Settings = Settings()) {
    let identity = settings.authority.issue(
      for: (IPAddress(name) == nil ? "DNS:" : "IP:") + name,
      key: settings.key
        ?? (settings.suites == nil ? TestAuthority.newKey(isRSA: false) : Self.rsaKey),
      days: settings.days)
    self.init(serve: { peer in
      let context = SSL_CTX_new(TLS_server_method())
      SSL_CTX_set_security_level(context, 0)
      let ssl = SSL_new(context)
      SSL_CTX_free(context)
      defer { SSL_free(ssl) }
      let version = Int32(settings.version.rawValue)
      let serverPreference: UInt64 = 1 << 22
      atscap_set_versions(ssl, version, version)
      SSL_set_options(ssl, serverPreference)
      SSL_set_cipher_list(ssl, settings.suites ?? "ECDHE")
      SSL_use_certificate(ssl, identity.certificate)
      SSL_use_PrivateKey(ssl, identity.key)
      if settings.wantsClientCertificate {
        SSL_set_verify(ssl, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, nil)
      }
      SSL_set_fd(ssl, peer)
      var buffer = [UInt8](repeating: 0, count: 1024)
      return SSL_accept(ssl) == 1 ? max(0, Int(SSL_read(ssl, &buffer, 1024))) : 0
    })
  }

  /// Answers a client's first bytes with `reply`, then waits for the client to close.
  convenience init(reply: @escaping @Sendable ([UInt8]) -> [UInt8]) {
    self.init(serve: { peer in
      var buffer = [UInt8](repeating: 0, count: 4096)
      let count = recv(peer, &buffer, 4096, 0)
      let answer = reply(Array(buffer.prefix(max(0, count))))
      _ = atscap_send(peer, answer, answer.count)
      while recv(peer, &buffer, 4096, 0) > 0 {}
      return 0
    })
  }

  /// The value of `--connect-to` that leads `host` here, from `port` or from any.
  func route(_ host: String = "", port from: String = "") -> String {
    "\(host):\(from):127.0.0.1:\(port)"
  }
}
