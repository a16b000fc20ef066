/// A lookup table for a global constant. Its memory is never freed.
///
/// A global `Array` would be retained at each use, and threads would contend for its reference
/// count.
@usableFromInline
package struct ConstantTable<Element: Sendable>: @unchecked Sendable {
  @usableFromInline let elements: UnsafeBufferPointer<Element>

  package init(_ elements: [Element]) {
    let copy = UnsafeMutableBufferPointer<Element>.allocate(capacity: elements.count)
    _ = copy.initialize(from: elements)
    self.elements = UnsafeBufferPointer(copy)
  }

  /// Nil outside the table.
  @inlinable @inline(always) package subscript(index: Int) -> Element? {
    UInt(bitPattern: index) < UInt(bitPattern: elements.count) ? elements[index] : nil
  }
}
