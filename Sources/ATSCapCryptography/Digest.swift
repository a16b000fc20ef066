package import ATSCapWire
import CATSCapCrypto

package enum Digest: Sendable {
  case md5, sha1, sha256, sha384

  package var length: Int {
    switch self {
    case .md5: 16
    case .sha1: 20
    case .sha256: 32
    case .sha384: 48
    }
  }

  /// What libcrypto calls it.
  var name: String {
    switch self {
    case .md5: "MD5"
    case .sha1: "SHA1"
    case .sha256: "SHA256"
    case .sha384: "SHA384"
    }
  }

  /// Empty if libcrypto is configured without the algorithm, as MD5 is in FIPS mode.
  package func hash(_ input: Reader) -> [UInt8] {
    [UInt8](unsafeUninitializedCapacity: length) { output, written in
      let succeeded = input.withUnsafeBytes {
        EVP_Q_digest(nil, name, nil, $0.baseAddress, $0.count, output.baseAddress, nil) == 1
      }
      written = succeeded ? length : 0
    }
  }
}
