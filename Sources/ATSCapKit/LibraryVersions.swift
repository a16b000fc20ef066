import ATSCapAnalyzers
import ATSCapAttribution
import ATSCapCaptureFile
import ATSCapCompression
import ATSCapCryptography
import ATSCapDocuments
import ATSCapZIP

/// The C libraries that this process has loaded, each with its version.
package var libraryVersions: [String] {
  [
    libpcapVersion, libcryptoVersion, ZIPEntries.libraryVersion, nghttp2Version, nghttp3Version,
    libpslVersion,
  ]
    + Codec.libraryVersions + [expatVersion]
}
