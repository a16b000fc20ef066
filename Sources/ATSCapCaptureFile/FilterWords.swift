import ATSCapFacts

/// libpcap asks DNS about any word of a filter that it takes for a host. This finds one first.
enum FilterWords {
  static func nameToResolve(in expression: String) -> String? {
    var expectsHost = true
    // A backslash makes a name of a keyword.
    for word in expression.split(whereSeparator: {
      !$0.isLetter && !$0.isNumber && !".:-_\\".contains($0)
    }) {
      if ["port", "portrange", "proto", "protochain", "type", "subtype"].contains(word) {
        expectsHost = false
      } else if keywords.contains(word) {
        // After an operator the last qualifier still holds, as in `port http or https`.
        if !["and", "or", "not"].contains(word) { expectsHost = true }
      } else if expectsHost, !isLiteral(word) {
        return String(word)
      }
    }
    return nil
  }

  /// An address, part of one, a number, or the `offset:size` of a field.
  private static func isLiteral(_ word: Substring) -> Bool {
    let dotted = word.split(separator: ".", omittingEmptySubsequences: false)
    let groups = word.split(separator: ":")
    return word == "-" || IPAddress(String(word)) != nil || groups.allSatisfy(isNumber)
      || (dotted.count <= 4 && dotted.allSatisfy(isNumber))
      || (groups.count == 6 && groups.allSatisfy { $0.count <= 2 && $0.allSatisfy(\.isHexDigit) })
  }

  private static func isNumber(_ word: Substring) -> Bool {
    word.hasPrefix("0x")
      ? word.count > 2 && word.dropFirst(2).allSatisfy(\.isHexDigit)
      : !word.isEmpty && word.allSatisfy(\.isNumber)
  }

  /// From pcap-filter(7).
  private static let keywords: Set<Substring> = [
    "and", "or", "not", "host", "net", "gateway", "src", "dst", "ether", "link", "wlan", "ip",
    "ip6", "arp", "rarp", "tcp", "udp", "sctp",
    "icmp", "icmp6", "igmp", "esp", "ah", "vlan", "mpls", "pppoed", "pppoes", "broadcast",
    "multicast", "mask", "less", "greater", "len", "length", "inbound", "outbound", "tcpflags",
    "icmptype", "icmpcode", "icmp6type", "icmp6code", "tcp-fin", "tcp-syn", "tcp-rst", "tcp-push",
    "tcp-ack", "tcp-urg", "tcp-ece", "tcp-cwr",
  ]
}
