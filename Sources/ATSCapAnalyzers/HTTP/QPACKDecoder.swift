import ATSCapWire
import CATSCapNghttp3

/// QPACK (RFC 9204) for one direction of a connection, through nghttp3.
final class QPACKDecoder {
  /// Real peers allow 4 to 64 KiB.
  static let tableLimit = 1 << 18

  private var decoder: OpaquePointer?
  private var budget = FieldBudget()
  private let capacity: Int
  private var encoderBytes = 0

  /// `capacity` is what the receiver's SETTINGS allow. Insert counts wrap at a multiple of it, so
  /// a guess would in time pick wrong entries (section 4.5.1.1).
  init(capacity: Int) {
    self.capacity = min(capacity, Self.tableLimit)
    _ = nghttp3_qpack_decoder_new(
      &decoder, self.capacity, MultiplexedMessages.streamLimit, nghttp3_mem_default())
  }

  deinit {
    if decoder != nil { nghttp3_qpack_decoder_del(decoder) }
  }

  /// Roughly. nghttp3 does not tell the size of its table.
  var stateBytes: Int { 2000 + 2 * min(capacity, 4 * encoderBytes) }

  /// Takes the next bytes of the sender's encoder stream, which fills the table.
  func read(instructions: Reader) throws(WireError) {
    guard let decoder else { throw .invalid }
    encoderBytes += instructions.count
    let used = instructions.withUnsafeBytes {
      nghttp3_qpack_decoder_read_encoder(decoder, $0.bytePointer, $0.count)
    }
    guard used >= 0 else { throw .invalid }
  }

  /// Returns false, having visited nothing, if the block refers to entries that are yet to come.
  func decode(_ block: Reader, visit: (_ name: Reader, _ value: Reader) -> Void) throws(WireError)
    -> Bool
  {
    var context: OpaquePointer?
    guard let decoder, nghttp3_qpack_stream_context_new(&context, 0, nghttp3_mem_default()) == 0
    else { throw .invalid }
    defer { nghttp3_qpack_stream_context_del(context) }
    var input = block
    let unspent = budget
    budget.begin(block: block)
    while true {
      var field = nghttp3_qpack_nv()
      var flags: UInt8 = 0
      let used = input.withUnsafeBytes {
        nghttp3_qpack_decoder_read_request(
          decoder, context, &field, &flags, $0.bytePointer, $0.count, 1)
      }
      guard used >= 0 else { throw .invalid }
      input = input.dropFirst(used)
      if flags & UInt8(NGHTTP3_QPACK_DECODE_FLAG_BLOCKED) != 0 {
        budget = unspent
        return false
      } else if flags & UInt8(NGHTTP3_QPACK_DECODE_FLAG_EMIT) != 0 {
        defer { [field.name, field.value].forEach(nghttp3_rcbuf_decref) }
        let (name, value) = (Self.bytes(of: field.name), Self.bytes(of: field.value))
        try budget.spend(name.count + value.count)
        visit(Reader(lent: name), Reader(lent: value))
      } else if flags & UInt8(NGHTTP3_QPACK_DECODE_FLAG_FINAL) != 0 {
        discardAcknowledgements(of: decoder)
        return true
      } else if used == 0 {
        throw .truncated
      }
    }
  }

  /// nghttp3 queues them for the encoder, and refuses to go on once many are unsent.
  private func discardAcknowledgements(of decoder: OpaquePointer) {
    let length = nghttp3_qpack_decoder_get_decoder_streamlen(decoder)
    withUnsafeTemporaryAllocation(of: UInt8.self, capacity: length + 1) { room in
      guard let start = room.baseAddress else { return }
      var buffer = nghttp3_buf(begin: start, end: start + room.count, pos: start, last: start)
      nghttp3_qpack_decoder_write_decoder(decoder, &buffer)
    }
  }

  private static func bytes(of buffer: OpaquePointer?) -> UnsafeRawBufferPointer {
    let vector = nghttp3_rcbuf_get_buf(buffer)
    return UnsafeRawBufferPointer(start: vector.base, count: vector.len)
  }
}

/// Such as `nghttp3 0.8.0`.
package var nghttp3Version: String {
  "nghttp3 " + (nghttp3_version(0).map { String(cString: $0.pointee.version_str) } ?? "unknown")
}
