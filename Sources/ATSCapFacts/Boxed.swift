/// Keeps a large value on the heap, so that copying what holds it costs one retain and not one for
/// each of its arrays. Its parts can be read through the projection, without copying the whole.
@propertyWrapper
package struct Boxed<Value: Equatable & Sendable>: Equatable, Sendable {
  package final class Box: Sendable {
    package let value: Value

    fileprivate init(_ value: consuming Value) {
      self.value = value
    }
  }

  package private(set) var projectedValue: Box?

  package init(wrappedValue: consuming Value?) {
    if let value = consume wrappedValue { projectedValue = Box(value) }
  }

  package var wrappedValue: Value? {
    get { projectedValue?.value }
    set { self = Self(wrappedValue: newValue) }
  }

  package static func == (left: Self, right: Self) -> Bool {
    left.wrappedValue == right.wrappedValue
  }
}
