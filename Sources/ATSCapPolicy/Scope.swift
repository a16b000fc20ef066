/// The part of a policy that decides for one load.
package enum Scope: Equatable, Sendable {
  case outside(Decision.Reason)
  case entry(ExceptionEntry)
  case off(Setting<Bool>)
  case defaults

  package var entry: ExceptionEntry? { if case .entry(let entry) = self { entry } else { nil } }

  /// ATS does not govern the host, or only through an entry of the system's own.
  var isExempt: Bool { if case .outside = self { true } else { entry?.isBuiltIn ?? false } }
}
