import ATSCapFacts
import CATSCapSSL

/// One handshake through libssl, which reads and writes memory and never sees the socket.
final class TLSClient {
  /// The settings that all handshakes share. libssl lets threads share one that no longer changes.
  final class Context: @unchecked Sendable {
    fileprivate let handle: OpaquePointer

    init?() {
      guard let handle = atscap_client_context_new() else { return nil }
      self.handle = handle
      SSL_CTX_set_keylog_callback(handle) { ssl, line in
        guard let owner = SSL_get_ex_data(ssl, 0), let line else { return }
        Unmanaged<TLSClient>.fromOpaque(owner).takeUnretainedValue().secrets +=
          String(cString: line) + "\n"
      }
    }

    deinit {
      SSL_CTX_free(handle)
    }
  }

  private(set) var secrets = ""
  private let ssl: OpaquePointer

  /// Nil if this libssl cannot make the offer.
  init?(_ context: Context, offering offer: TLSOffer, to host: HostName) {
    guard let ssl = SSL_new(context.handle) else { return nil }
    self.ssl = ssl
    SSL_set_bio(ssl, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()))
    SSL_set_ex_data(ssl, 0, Unmanaged.passUnretained(self).toOpaque())
    SSL_set_connect_state(ssl)
    let protocols = AppleHello.protocols
    let versions = [offer.versions.lowerBound, offer.versions.upperBound].map { Int32($0.rawValue) }
    guard atscap_set_versions(ssl, versions[0], versions[1]) == 1,
      SSL_set_cipher_list(ssl, Self.list(offer.suites.filter { !$0.isForTLS13 })) == 1,
      SSL_set_ciphersuites(ssl, Self.list(offer.suites.filter(\.isForTLS13))) == 1,
      atscap_set_groups(ssl, Self.list(AppleHello.groups)) == 1,
      atscap_set_signature_schemes(ssl, Self.list(AppleHello.signatureSchemes(of: offer))) == 1,
      SSL_set_alpn_protos(ssl, protocols, UInt32(protocols.count)) == 0,
      host.serverName.map({ atscap_set_server_name(ssl, $0) == 1 }) ?? true
    else { return nil }
  }

  deinit {
    SSL_free(ssl)
  }

  /// A server that wants a client's certificate ends the handshake, but only after showing its own.
  var hasCertificate: Bool { SSL_get0_peer_certificate(ssl) != nil }

  /// Returns when the handshake is over, whether or not it succeeded.
  func shakeHands(over socket: Socket) throws(Socket.Failure) {
    while true {
      ERR_clear_error()
      let result = SSL_do_handshake(ssl)
      let wantsMore = SSL_get_error(ssl, result) == SSL_ERROR_WANT_READ
      if result == 1 { SSL_shutdown(ssl) }
      try socket.send(takeOutput())
      guard wantsMore else { return }
      _ = try socket.receive().withUnsafeBytes {
        BIO_write(SSL_get_rbio(ssl), $0.baseAddress, Int32($0.count))
      }
    }
  }

  private func takeOutput() -> [UInt8] {
    let output = SSL_get_wbio(ssl)
    let count = BIO_ctrl_pending(output)
    return [UInt8](unsafeUninitializedCapacity: count) { buffer, written in
      written = max(0, Int(BIO_read(output, buffer.baseAddress, Int32(count))))
    }
  }

  private static func list(_ suites: [CipherSuite]) -> String {
    suites.map { String(cString: OPENSSL_cipher_name($0.name)) }.filter { $0 != "(NONE)" }
      .joined(separator: ":")
  }

  private static func list(_ entries: [AppleHello.Entry]) -> String {
    entries.map(\.libsslName).joined(separator: ":")
  }
}
