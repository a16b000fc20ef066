/// The kind of input that some evidence comes from.
package enum Origin: String, CaseIterable, Ranked {
  case packets, proxy, log, probe, build
}
