import ATSCapAppBinary

/// Compiled scripts with chosen strings, and the harness for every kind of file in a build.
package enum BuildFileSamples {
  private static let strings = [
    "http://%@:%@@a-%1$@.example.com:80/x?y", "ws://[2001:db8::1]/", "api.example.org",
    #"<a xmlns:m="http://b.example.com"> {\"u\": \"http:\/\/c.example.com\/é\"}"#,
    "http://d.example.com/" + String(repeating: "x", count: 260),
  ]

  static var seeds: [[UInt8]] {
    let images = MachOSample.Pointers.allCases.map { pointers in
      MachOSample {
        ($0.pointers, $0.strings, $0.utf16Strings) = (pointers, strings, [strings[0]])
        ($0.classes, $0.swiftTypes, $0.imports) = (["A"], ["B.C.D"], ["_connect"])
        ($0.constants, $0.variables) = (dart(strings), Array(strings[3].utf8))
        if pointers == .offset64 { ($0.exports, $0.importFormat) = (["_kDartVmSnapshotData"], 3) }
        if pointers == .plain32 { $0.importFormat = 0 }
        if pointers == .address64 { $0.encryptedLength = 40 }
      }.bytes
    }
    return images + [
      MachOSample.fat(Array(images.prefix(2))), MachOSample.fat([images[0]], isWide: true),
      hermes(strings, version: 96), hermes(strings, version: 99), unity(strings, version: 29),
      unity(strings, version: 38), Array(strings.map { "f('\($0)');\n" }.joined().utf8),
    ]
  }

  /// What is not code by its first bytes is read as a script.
  static func run(_ input: [UInt8]) -> Bool {
    _ = LinkedSDK(head: input)
    let head = Array(input.prefix(FileKind.headLength))
    guard let kind = FileKind(path: ["main.js"], head: head, isProgram: false) else { return false }
    return !FileScan(input, as: kind, markers: ["A", "B.*"]).names.isEmpty
  }

  /// Strings that are not ASCII are stored as UTF-16, and long ones in the overflow table.
  package static func hermes(_ strings: [String], version: Int) -> [UInt8] {
    var (entries, longEntries, storage): ([Int], [Int], [UInt8]) = ([], [], [])
    for string in strings {
      let isUTF16 = string.utf8.count != string.utf16.count
      let length = string.utf16.count
      let offset = length < 255 ? storage.count : longEntries.count / 2
      entries.append(min(length, 255) << 24 | offset << 1 | (isUTF16 ? 1 : 0))
      if length >= 255 { longEntries += [storage.count, length] }
      storage += isUTF16 ? little(string.utf16.map(Int.init), size: 2) : Array(string.utf8)
    }
    let counts = [1, 1, 1, entries.count, longEntries.count / 2, storage.count]
    let header = little([0x03BC_1FC6, 0x1F19_03C1, version, 0, 0, 0, 0, 0, 0, 0] + counts)
    let skipped = 128 - header.count + (version >= 97 ? 12 : 16) + 4 + 4
    return header + [UInt8](repeating: 0, count: skipped) + little(entries + longEntries) + storage
  }

  package static func unity(_ strings: [String], version: Int) -> [UInt8] {
    var (entries, text): ([Int], [UInt8]) = ([], [])
    for string in strings {
      entries += version < 35 ? [string.utf8.count, text.count] : [text.count]
      text += string.utf8
    }
    if version >= 35 { entries.append(text.count) }
    let (table, data) = ([32, 4 * entries.count], [32 + 4 * entries.count, text.count])
    let fields = version < 38 ? table + data + [0, 0] : table + [entries.count] + data + [0]
    return little([0xFAB1_1BAF, version] + fields + entries) + text
  }

  /// The constants of a Dart snapshot.
  package static func dart(_ strings: [String]) -> [UInt8] {
    strings.flatMap { string in
      let length = string.utf8.count
      return little([0x3EED_0655_0005_E232, 2 * length], size: 8) + string.utf8
        + [UInt8](repeating: 0, count: -length & 15)
    }
  }
}
