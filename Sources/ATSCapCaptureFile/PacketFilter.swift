package import ATSCapFacts
import ATSCapFiles
package import ATSCapWire
import CATSCapPcap
import Synchronization

/// A BPF expression, compiled by libpcap.
///
/// It is run on the IP packet wherever it can be, so that `host` and `port` work alike under VLAN
/// tags, PKTAP headers and mislabelled frames. Only an expression that names link-layer fields is
/// run on the whole frame.
package final class PacketFilter {
  /// libpcap's compiler is not reentrant before 1.8, nor in every fork.
  private static let compilerLock = Mutex(())

  private let expression: String
  private let forIP: Program?
  private var forLinks: [LinkType: Program?] = [:]

  private final class Program {
    var code = bpf_program()

    init(_ expression: String, dlt: Int32) throws(InputError) {
      guard let handle = pcap_open_dead(dlt, 1 << 19) else {
        throw InputError("--filter", errno: ENOMEM)
      }
      defer { pcap_close(handle) }
      let status = compilerLock.withLock { _ in
        pcap_compile(handle, &code, expression, 1, PCAP_NETMASK_UNKNOWN)
      }
      guard status == 0 else {
        throw InputError(
          "--filter \(expression)", String(cString: pcap_geterr(handle)),
          advice: "write it as for tcpdump, such as 'tcp port 80'")
      }
    }

    deinit {
      pcap_freecode(&code)
    }

    func accepts(_ bytes: Reader, missing: Int) -> Bool {
      var header = pcap_pkthdr()
      header.caplen = UInt32(clamping: bytes.count)
      header.len = UInt32(clamping: bytes.count + missing)
      return bytes.withUnsafeBytes { pcap_offline_filter(&code, &header, $0.bytePointer) != 0 }
    }
  }

  package init(_ expression: String) throws(InputError) {
    if let name = FilterWords.nameToResolve(in: expression) {
      throw InputError(
        "--filter \(expression)",
        "\(name) is no keyword, and as a name it would have to be looked up",
        advice: "check its spelling, or give an address")
    }
    self.expression = expression
    forIP = try? Program(expression, dlt: DLT_RAW)
    if forIP == nil { forLinks[.ethernet] = try Program(expression, dlt: DLT_EN10MB) }
  }

  package func accepts(_ packet: Packet, holding ip: Reader) -> Bool {
    if let forIP { return forIP.accepts(ip, missing: packet.missing) }
    if forLinks[packet.link] == nil {
      forLinks[packet.link] = .some(try? Program(expression, dlt: Int32(packet.link.rawValue)))
    }
    return forLinks[packet.link]??.accepts(packet.bytes, missing: packet.missing) ?? false
  }
}

/// Such as `libpcap 1.10.3`.
package var libpcapVersion: String {
  let words = String(cString: pcap_lib_version()).split(separator: " ")
  return words.prefix(3).filter { $0 != "version" }.joined(separator: " ")
}
