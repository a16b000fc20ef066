/// The kind of input that some evidence comes from.
package enum Origin: String, CaseIterable, Codable, Ranked {
  case packets, proxy, log, probe, build
}
