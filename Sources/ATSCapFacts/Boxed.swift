/// Keeps a large value on the heap, so that copying what holds it costs one retain and not one for
/// each of its arrays.
@propertyWrapper
package enum Boxed<Value: Equatable & Sendable>: Equatable, Sendable {
  case empty
  indirect case full(Value)

  package init(wrappedValue: consuming Value?) {
    self = if let value = wrappedValue { .full(value) } else { .empty }
  }

  package var wrappedValue: Value? {
    get { if case .full(let value) = self { value } else { nil } }
    set { self = Self(wrappedValue: newValue) }
  }
}
