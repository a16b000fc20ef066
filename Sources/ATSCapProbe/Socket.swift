import ATSCapFacts
import CATSCapSSL

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// A TCP connection that keeps all that passes over it, and waits for nothing beyond its deadline.
final class Socket {
  /// libssl takes a chain of up to 100 KiB, and the rest of a handshake is small.
  static let receivingLimit = 128 << 10

  enum Failure: Error {
    case unreachable, timedOut, closed, flooded
  }

  private(set) var transcript: Transcript
  private let descriptor: Int32
  private let deadline: Deadline

  /// Connecting must end by `connecting`, and everything else by `deadline`.
  init(to server: Endpoint, by connecting: Deadline, until deadline: Deadline) throws(Failure) {
    transcript = Transcript(server: server)
    self.deadline = deadline
    descriptor = Self.startConnecting(to: server)
    guard descriptor >= 0 else { throw .unreachable }
    try wait(for: POLLOUT, until: connecting)
    var (error, size) = (Int32(0), socklen_t(MemoryLayout<Int32>.size))
    guard getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &error, &size) == 0, error == 0 else {
      throw .unreachable
    }
  }

  deinit {
    if descriptor >= 0 { close(descriptor) }
  }

  func send(_ bytes: [UInt8]) throws(Failure) {
    var rest = bytes[...]
    while !rest.isEmpty {
      let count = try transfer(when: POLLOUT) {
        rest.withUnsafeBytes { atscap_send(descriptor, $0.baseAddress, $0.count) }
      }
      transcript.add(rest.prefix(count), from: .client)
      rest = rest.dropFirst(count)
    }
  }

  /// At least one byte.
  func receive() throws(Failure) -> ArraySlice<UInt8> {
    let room = min(16 << 10, Self.receivingLimit - transcript.receivedCount)
    guard room > 0 else { throw .flooded }
    var buffer = [UInt8](repeating: 0, count: room)
    let count = try transfer(when: POLLIN) { recv(descriptor, &buffer, room, 0) }
    transcript.add(buffer.prefix(count), from: .server)
    return buffer.prefix(count)
  }

  private static func startConnecting(to server: Endpoint) -> Int32 {
    withSocketAddresses(of: server.address.description, port: server.port, flags: AI_NUMERICHOST) {
      guard let entry = $0.first, case let descriptor = atscap_socket_new(entry.ai_family),
        descriptor >= 0
      else { return -1 }
      if connect(descriptor, entry.ai_addr, entry.ai_addrlen) == 0 || errno == EINPROGRESS {
        return descriptor
      }
      close(descriptor)
      return -1
    }
  }

  /// Repeats a call that sends or receives until it has moved some bytes.
  private func transfer(when event: Int32, _ call: () -> Int) throws(Failure) -> Int {
    while true {
      try wait(for: event, until: deadline)
      let count = call()
      if count > 0 { return count }
      guard count < 0, errno == EAGAIN || errno == EINTR else { throw .closed }
    }
  }

  private func wait(for event: Int32, until deadline: Deadline) throws(Failure) {
    var request = pollfd(fd: descriptor, events: Int16(event), revents: 0)
    while case let left = deadline.millisecondsLeft, left > 0 {
      if poll(&request, 1, left) > 0 { return }
    }
    throw .timedOut
  }
}
