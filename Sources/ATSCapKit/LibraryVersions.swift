import ATSCapAnalyzers
import ATSCapAppBundle
import ATSCapAttribution
import ATSCapCaptureFile
import ATSCapCompression
import ATSCapCryptography

/// The C libraries that this process has loaded, each with its version.
package var libraryVersions: [String] {
  [libpcapVersion, libcryptoVersion, AppBuild.libraryVersion, nghttp2Version, libpslVersion]
    + Codec.libraryVersions
}
