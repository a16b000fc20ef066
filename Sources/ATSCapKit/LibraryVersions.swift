import ATSCapAnalyzers
import ATSCapAppBundle
import ATSCapAttribution
import ATSCapCaptureFile
import ATSCapCompression
import ATSCapCryptography
import ATSCapDocuments

/// The C libraries that this process has loaded, each with its version.
package var libraryVersions: [String] {
  [
    libpcapVersion, libcryptoVersion, AppBuild.libraryVersion, nghttp2Version, nghttp3Version,
    libpslVersion,
  ]
    + Codec.libraryVersions + [expatVersion]
}
