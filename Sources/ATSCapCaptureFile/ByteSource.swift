import ATSCapCompression
import ATSCapFacts
import ATSCapFiles
import ATSCapWire
import ATSCapZIP

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// The bytes of a file, of standard input or of a file in a ZIP archive, gunzipped if need be. It never seeks.
final class ByteSource: ByteStream {
  /// Why the bytes ended early, if they did.
  private(set) var failure: String?

  private let store: Store
  private let onRead: (Int) -> Void
  private let isWanted: () -> Bool
  /// Bytes that `peek` has seen and `read` has yet to give.
  private var peeked: ArraySlice<UInt8> = []
  private var gzip: Gzip?

  private enum Store {
    case descriptor(Int32)
    case member(ZIPMember)
  }

  /// The libraries' own readers would hide damage. Both pass over whatever follows the last member
  /// in silence; `gzread` also withholds good data before a wrong checksum, and libarchive does
  /// not verify checksums.
  private struct Gzip {
    let inflater = Inflater(.detected)
    var input: [UInt8]
    var consumed = 0
    var isBetweenMembers = false
  }

  convenience init(
    path: String, onRead: @escaping (Int) -> Void, while isWanted: @escaping () -> Bool
  ) throws(InputError) {
    let opened = path == "-" ? dup(STDIN_FILENO) : open(path.systemPath, O_RDONLY)
    let code = errno
    if opened >= 0 {
      self.init(.descriptor(opened), onRead: onRead, while: isWanted)
    } else if code == ENOTDIR, let member = try RecordingArchive.member(at: path) {
      self.init(.member(member), onRead: onRead, while: isWanted)
    } else {
      throw InputError(path, errno: code)
    }
  }

  convenience init(_ member: ZIPMember) {
    self.init(.member(member), onRead: { _ in }, while: { true })
  }

  private init(
    _ store: Store, onRead: @escaping (Int) -> Void, while isWanted: @escaping () -> Bool
  ) {
    self.store = store
    self.onRead = onRead
    self.isWanted = isWanted
    if peek(2) == [0x1F, 0x8B] {
      gzip = Gzip(input: Array(peeked))
      peeked = []
    }
  }

  deinit {
    if case .descriptor(let descriptor) = store { close(descriptor) }
  }

  var isGzipped: Bool { gzip != nil }

  /// The next `count` bytes, or all that are left. They will be read again.
  func peek(_ count: Int) -> [UInt8] {
    while peeked.count < count {
      let wanted = count - peeked.count
      let more = [UInt8](unsafeUninitializedCapacity: wanted) { buffer, written in
        written = readFresh(
          into: UnsafeMutableRawBufferPointer(start: buffer.baseAddress, count: wanted))
      }
      if more.isEmpty { break }
      // A new array, since a slice would keep all that was ever peeked at alive.
      peeked = (Array(peeked) + more)[...]
    }
    return Array(peeked.prefix(count))
  }

  /// Passes over bytes that `peek` has seen.
  func skip(_ count: Int) {
    peeked = peeked.dropFirst(count)
  }

  /// Takes back bytes that were read, so that they are read again.
  func unread(_ bytes: Reader) {
    peeked = ([UInt8](bytes) + peeked)[...]
  }

  /// Returns how many bytes it wrote: 0 only at the end.
  func read(into buffer: UnsafeMutableRawBufferPointer) -> Int {
    guard !peeked.isEmpty else { return readFresh(into: buffer) }
    let piece = peeked.prefix(buffer.count)
    buffer.copyBytes(from: piece)
    peeked = peeked.dropFirst(piece.count)
    return piece.count
  }

  private func readFresh(into buffer: UnsafeMutableRawBufferPointer) -> Int {
    guard failure == nil, isWanted() else { return 0 }
    guard var state = gzip.take() else { return readFile(into: buffer) }
    defer { gzip = state }
    return inflate(&state, into: buffer)
  }

  private func inflate(_ gzip: inout Gzip, into buffer: UnsafeMutableRawBufferPointer) -> Int {
    while true {
      let input = gzip.input
      var rest = Reader(input).dropFirst(gzip.consumed)
      // Some tools pad the last member with zeros.
      if gzip.isBetweenMembers { _ = rest.take { $0 == 0 } }
      if !rest.isEmpty { gzip.isBetweenMembers = false }
      let (written, progress) = gzip.inflater.inflate(&rest, into: buffer)
      gzip.consumed = input.count - rest.count
      switch progress {
      case .corrupt:
        failure = "its gzip data is damaged"
        return written
      case .finished:
        gzip.inflater.reset()
        gzip.isBetweenMembers = true
      case .more: break
      }
      if written > 0 { return written }
      guard rest.isEmpty else { continue }
      gzip.consumed = 0
      gzip.input = [UInt8](unsafeUninitializedCapacity: 65_536) { $1 = readFile(into: .init($0)) }
      if gzip.input.isEmpty {
        if !gzip.isBetweenMembers, failure == nil { failure = "its gzip data is cut short" }
        return 0
      }
    }
  }

  private func readFile(into buffer: UnsafeMutableRawBufferPointer) -> Int {
    switch store {
    case .descriptor(let descriptor): return readFile(descriptor, into: buffer)
    case .member(let member):
      let count = member.read(into: buffer)
      failure = member.failure
      onRead(count)
      return count
    }
  }

  private func readFile(_ descriptor: Int32, into buffer: UnsafeMutableRawBufferPointer) -> Int {
    while true {
      let count = readDescriptor(descriptor, buffer)
      if count >= 0 {
        onRead(count)
        return count
      }
      if errno != EINTR {
        failure = InputError("", errno: errno).cause
        return 0
      }
    }
  }
}

/// Outside the class, whose own `read` hides the system's.
private func readDescriptor(_ descriptor: Int32, _ buffer: UnsafeMutableRawBufferPointer) -> Int {
  read(descriptor, buffer.baseAddress, buffer.count)
}
