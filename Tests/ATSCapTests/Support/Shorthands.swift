import ATSCapFacts

extension HostName: ExpressibleByStringInterpolation {
  package init(stringLiteral text: String) { self.init(text as String) }
}
