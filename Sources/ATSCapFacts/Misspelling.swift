extension String {
  /// The candidate that this is most likely a misspelling of, if any is close.
  package func closest(in candidates: [String]) -> String? {
    let typed = Array(asciiLowercased.utf8.prefix(100))
    let scored = candidates.map { ($0, editDistance(typed, Array($0.asciiLowercased.utf8))) }
    return scored.filter { $1 <= Swift.max(2, $0.utf8.count / 4) }.min { $0.1 < $1.1 }?.0
  }
}

private func editDistance(_ left: [UInt8], _ right: [UInt8]) -> Int {
  var row = Array(0...right.count)
  for (leftIndex, leftByte) in left.enumerated() {
    var next = [leftIndex + 1]
    for (index, rightByte) in right.enumerated() {
      let substitution = row[index] + (leftByte == rightByte ? 0 : 1)
      next.append(min(substitution, row[index + 1] + 1, next[index] + 1))
    }
    row = next
  }
  return row[right.count]
}
