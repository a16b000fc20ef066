import Analyzers
import AppBundle
import Attribution
import CaptureFile
import Compression
import Cryptography

/// The C libraries that this process has loaded, each with its version.
package var libraryVersions: [String] {
  [libpcapVersion, libcryptoVersion, AppBuild.libraryVersion, nghttp2Version, libpslVersion]
    + Codec.libraryVersions
}
