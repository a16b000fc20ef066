import CATSCapCrypto
import Testing

/// A certificate that a test spells out in DER. One P-256 key signs them all.
struct CertificateDraft: Sendable {
  var subject: [UInt8]
  var issuer: [UInt8]
  /// Nil makes it version 1.
  var extensions: [[UInt8]]?
  var signatureAlgorithm = [UInt8].sequence(.oid("1.2.840.10045.4.3.2"))
  /// A SubjectPublicKeyInfo. Nil stands for the key that signs.
  var publicKey: [UInt8]?

  init(_ subject: String, issuer: String, extensions: [[UInt8]]?) {
    (self.subject, self.issuer, self.extensions) = (.name(subject), .name(issuer), extensions)
  }

  mutating func add(_ identifier: String, critical: Bool = false, _ value: [UInt8]) {
    extensions?.append(.certificateExtension(identifier, critical: critical, value))
  }

  func signed(with key: SigningKey) throws -> [UInt8] {
    let body = [UInt8].sequence(
      extensions == nil ? [] : .tagged(0xA0, .tagged(2, [2])), .tagged(2, [1]), signatureAlgorithm,
      issuer, .sequence(.tagged(23, .text("260101000000Z")), .tagged(23, .text("261231000000Z"))),
      subject, publicKey ?? key.publicKey,
      extensions.map { .tagged(0xA3, .sequence($0.flatMap { $0 })) } ?? [])
    return .sequence(body, signatureAlgorithm, .tagged(3, [0] + (try key.sign(body))))
  }
}

final class SigningKey {
  private var key: OpaquePointer?

  init() throws {
    let context = EVP_PKEY_CTX_new_from_name(nil, "EC", nil)
    defer { EVP_PKEY_CTX_free(context) }
    EVP_PKEY_keygen_init(context)
    EVP_PKEY_CTX_set_group_name(context, "P-256")
    let status = EVP_PKEY_generate(context, &key)
    try #require(status == 1)
  }

  deinit {
    EVP_PKEY_free(key)
  }

  var publicKey: [UInt8] {
    var output: UnsafeMutablePointer<UInt8>?
    let count = i2d_PUBKEY(key, &output)
    defer { atscap_free(output) }
    return Array(UnsafeBufferPointer(start: output, count: Int(count)))
  }

  func sign(_ message: [UInt8]) throws -> [UInt8] {
    let context = EVP_MD_CTX_new()
    defer { EVP_MD_CTX_free(context) }
    var (signature, count) = ([UInt8].filler(80), 80)
    EVP_DigestSignInit(context, nil, EVP_sha256(), nil, key)
    let status = EVP_DigestSign(context, &signature, &count, message, message.count)
    try #require(status == 1)
    return Array(signature.prefix(count))
  }
}

/// Pieces of DER.
extension [UInt8] {
  static func tagged(_ tag: UInt8, _ content: Self) -> Self {
    let size = content.count < 256 ? 1 : 2
    return [tag] + (content.count < 128 ? [] : [0x80 + UInt8(size)]) + content.counted(size)
  }

  static func sequence(_ parts: Self...) -> Self { tagged(0x30, parts.flatMap { $0 }) }

  static func oid(_ numbers: String) -> Self {
    let object = OBJ_txt2obj(numbers, 1)
    defer { ASN1_OBJECT_free(object) }
    return tagged(
      6, Self(UnsafeBufferPointer(start: OBJ_get0_data(object), count: OBJ_length(object))))
  }

  /// A name that has only a common name: a UTF8String, or with tag 19 a PrintableString.
  static func name(_ text: String, tag: UInt8 = 12) -> Self {
    sequence(tagged(0x31, sequence(oid("2.5.4.3"), tagged(tag, .text(text)))))
  }

  static func certificateExtension(_ identifier: String, critical: Bool, _ value: Self) -> Self {
    sequence(oid(identifier), critical ? tagged(1, [0xFF]) : [], tagged(4, value))
  }
}
