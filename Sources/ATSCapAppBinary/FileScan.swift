import ATSCapDocuments
package import ATSCapFacts
import ATSCapWire

/// What one file of a build says about the network. A damaged file keeps what was read of it.
package struct FileScan: Equatable, Sendable {
  /// Nil unless the file is a Mach-O file.
  package var binary: Binary?
  /// A few `http://` and `ws://` URLs of each host, sorted and not masked. A `*` in a host stands
  /// for a part that the app fills in.
  package var cleartextURLs: [HostName: [String]] = [:]
  /// The hosts of URLs of any scheme, and literals that look like a host. Many are no hosts at all,
  /// so they serve only to be matched against recorded ones.
  package var names: Set<HostName> = []
  package var obstacle: Obstacle?
  /// The bytes to which a binary property list unfolded.
  package private(set) var expansion = 0

  package init(obstacle: Obstacle? = nil) {
    self.obstacle = obstacle
  }

  /// `markers` are the classes and Swift types to look for, spelt as in `Binary.markers`.
  package init(_ bytes: [UInt8], as kind: FileKind, markers: Set<String>) {
    var sieve = URLSieve()
    do throws(WireError) {
      switch kind {
      case .machO: try read(machO: Reader(bytes), markers: markers, into: &sieve)
      case .hermes: try HermesBytecode.read(Reader(bytes), into: &sieve)
      case .unity: try UnityMetadata.read(Reader(bytes), into: &sieve)
      case .dartKernel: obstacle = .dartKernel
      case .script:
        let text = Reader(bytes).prefix(4).firstIndex(of: 0) == nil ? bytes : bytes.narrowed
        sieve.add(source: Reader(text))
      case .strings:
        // An app has thousands of these. Few hold a URL, and those of only comments do not parse.
        let text = bytes.narrowed
        if Reader(text).contains("://") { try read(propertyList: bytes, into: &sieve) }
      case .propertyList: try read(propertyList: bytes, into: &sieve)
      }
    } catch {
      obstacle = .damaged
    }
    if binary?.isEncrypted == true { obstacle = .encrypted }
    if sieve.isFull { obstacle = obstacle ?? .beyondLimit }
    (cleartextURLs, names) = (sieve.cleartextURLs, sieve.names)
  }

  /// A damaged slice does not hide the others.
  private mutating func read(
    machO file: Reader, markers: Set<String>, into sieve: inout URLSieve
  ) throws(WireError) {
    for range in try MachOFile.slices(of: file) {
      let slice = file.dropFirst(range.lowerBound).prefix(range.count)
      // A static library that was copied into the app is never loaded.
      if slice.hasPrefix("!<arch>") { continue }
      do throws(WireError) {
        let image = try MachOImage(slice)
        var found = binary ?? Binary(sdk: image.commands.sdk)
        defer { binary = found }
        try found.add(image, markers: markers, to: &sieve)
      } catch {
        obstacle = .damaged
      }
    }
  }

  private mutating func read(
    propertyList bytes: [UInt8], into sieve: inout URLSieve
  ) throws(WireError) {
    guard bytes.count <= DocumentLimit.size else {
      obstacle = .beyondLimit
      return
    }
    guard
      let list = try? PropertyList(bytes: bytes, name: "", isInBuild: false, expansion: &expansion)
    else {
      throw .invalid
    }
    var pending = [list.root]
    while let node = pending.popLast() {
      if let text = node.string { sieve.add(literal: text) }
      pending += node.items ?? node.entries?.map(\.value) ?? []
    }
  }
}

/// Why a file was not read, or only in part.
package enum Obstacle: String, CaseIterable, Ranked, Error {
  /// By FairPlay, as the App Store delivers it.
  case encrypted
  case damaged
  /// The system would not open it.
  case unreadable
  /// The Dart code of a Flutter debug build, which holds all of Flutter's sources and comments too.
  case dartKernel = "dart-kernel"
  case beyondLimit = "beyond-limit"
  /// An executable that the Info.plist names is not in the bundle.
  case missing
}
