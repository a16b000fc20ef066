import ATSCapFacts
import ATSCapPolicy
import Testing

@Test func casesRankInTheOrderOfTheirDeclaration() {
  #expect(
    Verdict.allCases.reversed().sorted() == [.blocked, .excepted, .exempt, .unverified, .pass])
  #expect(Rule.allCases.map(\.rank) == Array(0..<Rule.allCases.count))
}
