import ATSCapWire
import CATSCapNghttp2

/// HPACK (RFC 7541) for one direction of a connection, through nghttp2.
final class HeaderDecoder {
  /// Peers agree on a table size in SETTINGS; an onlooker may as well allow any sane one.
  private static let tableLimit = 1 << 18

  private var inflater: OpaquePointer?
  private var budget = FieldBudget()

  init() {
    guard nghttp2_hd_inflate_new(&inflater) == 0 else { return }
    nghttp2_hd_inflate_change_table_size(inflater, Self.tableLimit)
  }

  deinit {
    if inflater != nil { nghttp2_hd_inflate_del(inflater) }
  }

  /// Roughly. nghttp2 spends about as much again on each entry as the RFC counts for it.
  var stateBytes: Int { 3000 + 2 * (inflater.map(nghttp2_hd_inflate_get_dynamic_table_size) ?? 0) }

  /// After a throw, the table is out of step and nothing more can be decoded.
  func decode(_ block: Reader, visit: (_ name: Reader, _ value: Reader) -> Void) throws(WireError) {
    guard let inflater else { throw .invalid }
    var input = block
    budget.begin(block: block)
    while true {
      var field = nghttp2_nv()
      var flags: Int32 = 0
      let used = input.withUnsafeBytes {
        nghttp2_hd_inflate_hd2(inflater, &field, &flags, $0.bytePointer, $0.count, 1)
      }
      guard used >= 0 else { throw .invalid }
      input = input.dropFirst(used)
      if flags & Int32(NGHTTP2_HD_INFLATE_EMIT.rawValue) != 0 {
        try budget.spend(field.namelen + field.valuelen)
        let name = UnsafeRawBufferPointer(start: field.name, count: field.namelen)
        let value = UnsafeRawBufferPointer(start: field.value, count: field.valuelen)
        visit(Reader(lent: name), Reader(lent: value))
      } else if flags & Int32(NGHTTP2_HD_INFLATE_FINAL.rawValue) == 0, input.isEmpty {
        throw .truncated
      }
      if flags & Int32(NGHTTP2_HD_INFLATE_FINAL.rawValue) != 0 {
        nghttp2_hd_inflate_end_headers(inflater)
        return
      }
    }
  }
}

/// Such as `nghttp2 1.52.0`.
package var nghttp2Version: String {
  "nghttp2 " + (nghttp2_version(0).map { String(cString: $0.pointee.version_str) } ?? "unknown")
}
