package import ATSCapWire
import CATSCapBrotli
import CATSCapZlib
import CATSCapZstd

/// The compression formats of HTTP bodies and TLS certificates.
package enum Codec: Sendable {
  /// gzip or zlib.
  case zlib
  case rawDeflate
  case brotli
  case zstd

  package struct Output {
    package enum Ending {
      case complete, cutShort, corrupt, overLimit
    }

    /// As much as could be decoded, whatever the ending.
    package var bytes: [UInt8]
    package var ending: Ending
  }

  package static var libraryVersions: [String] {
    let brotli = BrotliDecoderVersion()
    return [
      "zlib \(String(cString: zlibVersion()))",
      "brotli \(brotli >> 24).\(brotli >> 12 & 0xFFF).\(brotli & 0xFFF)",
      "zstd \(String(cString: ZSTD_versionString()))",
    ]
  }

  /// Decodes `input`, with all its gzip members or zstd frames, to at most `limit` bytes.
  package func decode(_ input: Reader, limit: Int) -> Output {
    switch self {
    case .zlib: Self.decodeZlib(input, limit: limit)
    case .rawDeflate: Self.drain(input, limit: limit, through: Inflater(.raw).inflate)
    case .brotli: Self.decodeBrotli(input, limit: limit)
    case .zstd: Self.decodeZstd(input, limit: limit)
    }
  }

  /// Runs a decoder of the shape of `Inflater.inflate` to its end.
  package static func drain(
    _ input: Reader, limit: Int,
    through step: (inout Reader, UnsafeMutableRawBufferPointer) -> (Int, Inflater.Progress)
  ) -> Output {
    var rest = input
    var bytes: [UInt8] = []
    return withUnsafeTemporaryAllocation(byteCount: 16_384, alignment: 1) { window in
      while true {
        let unread = rest.count
        let (written, progress) = step(&rest, window)
        let room = limit - bytes.count
        bytes.append(contentsOf: window.prefix(min(written, room)))
        if written > room { return Output(bytes: bytes, ending: .overLimit) }
        switch progress {
        case .finished:
          // Some encoders leave a checksum or padding after the end. Anything more goes unread.
          let isAll = rest.count <= 8 || rest.allSatisfy { $0 == 0 || $0.isASCIISpace }
          return Output(bytes: bytes, ending: isAll ? .complete : .corrupt)
        case .corrupt: return Output(bytes: bytes, ending: .corrupt)
        case .more:
          if written == 0 && rest.count == unread { return Output(bytes: bytes, ending: .cutShort) }
        }
      }
    }
  }

  /// SDKs that queue events append one gzip member for each (RFC 1952, section 2.2).
  private static func decodeZlib(_ input: Reader, limit: Int) -> Output {
    let inflater = Inflater(.detected)
    return drain(input, limit: limit) { rest, window in
      let (written, progress) = inflater.inflate(&rest, into: window)
      guard progress == .finished, rest.startsLikeGzip else { return (written, progress) }
      inflater.reset()
      return (written, .more)
    }
  }

  private static func decodeBrotli(_ input: Reader, limit: Int) -> Output {
    guard let decoder = BrotliDecoderCreateInstance(nil, nil, nil) else {
      return Output(bytes: [], ending: .corrupt)
    }
    defer { BrotliDecoderDestroyInstance(decoder) }
    return drain(input, limit: limit) { rest, window in
      var unread = rest.count
      var room = window.count
      let result = rest.withUnsafeBytes { bytes in
        var source = bytes.bytePointer
        var target = window.baseAddress?.assumingMemoryBound(to: UInt8.self)
        return BrotliDecoderDecompressStream(decoder, &unread, &source, &room, &target, nil)
      }
      rest = rest.dropFirst(rest.count - unread)
      if result == BROTLI_DECODER_RESULT_SUCCESS { return (window.count - room, .finished) }
      return (window.count - room, result == BROTLI_DECODER_RESULT_ERROR ? .corrupt : .more)
    }
  }

  private static func decodeZstd(_ input: Reader, limit: Int) -> Output {
    guard let decoder = ZSTD_createDCtx() else { return Output(bytes: [], ending: .corrupt) }
    defer { ZSTD_freeDCtx(decoder) }
    // RFC 9659 limits the window to 8 MB; a header could otherwise ask for 128.
    ZSTD_DCtx_setParameter(decoder, ZSTD_d_windowLogMax, 23)
    return drain(input, limit: limit) { rest, window in
      var target = ZSTD_outBuffer(dst: window.baseAddress, size: window.count, pos: 0)
      let (result, read) = rest.withUnsafeBytes { bytes in
        var source = ZSTD_inBuffer(src: bytes.baseAddress, size: bytes.count, pos: 0)
        return (ZSTD_decompressStream(decoder, &target, &source), source.pos)
      }
      rest = rest.dropFirst(read)
      if ZSTD_isError(result) != 0 { return (target.pos, .corrupt) }
      // Compressed data is one or more frames (RFC 8878, section 3.1).
      return (target.pos, result == 0 && !rest.startsLikeZstd ? .finished : .more)
    }
  }
}

/// What compressed data starts like.
extension Reader {
  package var startsLikeGzip: Bool { self[0] == 0x1F && self[1] == 0x8B && self[2] == 8 }

  /// The four headers that zlib writes with its usual window (RFC 1950).
  package var startsLikeZlib: Bool {
    self[0] == 0x78 && (self[1] == 0x9C || self[1] == 0x01 || self[1] == 0xDA || self[1] == 0x5E)
  }

  /// A frame of data, or one that a decoder skips.
  package var startsLikeZstd: Bool {
    let magic = (try? load(UInt32.self).littleEndian) ?? 0
    return magic == 0xFD2F_B528 || magic & ~0xF == 0x184D_2A50
  }
}
