import ATSCapCryptography
import ATSCapLeaks

/// What all the flows of one recording share.
final class Toolkit {
  let chains: ChainReader
  let scanner: LeakScanner
  let keepsRequests: Bool
  let shelf: RequestShelf?
  let derivation = KeyDerivation()
  let decryptor = Decryptor()
  var keyLog: KeyLog
  let names = NameTable()

  init(_ settings: FlowReader.Settings) {
    chains = settings.chains
    scanner = settings.scanner
    keepsRequests = settings.keepsRequests
    shelf = settings.shelf
    keyLog = settings.keyLog
  }
}
