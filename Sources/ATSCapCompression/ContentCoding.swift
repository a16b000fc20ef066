package import ATSCapWire

/// The ways in which a body is compressed.
package enum ContentCoding {
  case gzip, zlib, rawDeflate, brotli, zstd

  /// Under the name `deflate`, some send zlib as RFC 9110 says and some send raw deflate.
  package init?(named name: Reader, body: Reader) {
    if name.matches("gzip") || name.matches("x-gzip") || name.matches("deflate") {
      let header = (try? body.load(UInt16.self).bigEndian) ?? 0
      let isZlib = header & 0x8F00 == 0x0800 && header.isMultiple(of: 31)
      self = body.startsLikeGzip ? .gzip : isZlib ? .zlib : .rawDeflate
    } else if name.matches("br") {
      self = .brotli
    } else if name.matches("zstd") {
      self = .zstd
    } else {
      return nil
    }
  }

  package init?(sniffing body: Reader) {
    if body.startsLikeGzip {
      self = .gzip
    } else if body.startsLikeZlib {
      self = .zlib
    } else if body.startsLikeZstd {
      self = .zstd
    } else {
      return nil
    }
  }

  package var name: StaticString {
    switch self {
    case .gzip: "gzip"
    case .zlib, .rawDeflate: "deflate"
    case .brotli: "br"
    case .zstd: "zstd"
    }
  }

  package func decode(_ body: Reader, limit: Int) -> Codec.Output {
    switch self {
    case .gzip, .zlib: Codec.zlib.decode(body, limit: limit)
    case .rawDeflate: Codec.rawDeflate.decode(body, limit: limit)
    case .brotli: Codec.brotli.decode(body, limit: limit)
    case .zstd: Codec.zstd.decode(body, limit: limit)
    }
  }
}
