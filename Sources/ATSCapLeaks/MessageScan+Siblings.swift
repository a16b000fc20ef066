import ATSCapFacts
import ATSCapWire

/// A member of an object or a form whose value is text or a number.
struct Sibling {
  let key: [UInt8]
  private(set) var value: [UInt8] = []
  let meaning: Meaning

  init(key: Reader, value: Reader, encoding: TextEncoding? = nil) {
    // The keys that matter here are short, and one key may stand before many values.
    self.key = [UInt8](key.suffix(64))
    meaning = Meaning(of: key)
    if let encoding { encoding.decode(value, into: &self.value) } else { self.value.append(value) }
  }

  /// The key in lower case and without punctuation.
  fileprivate var name: String {
    String(decoding: key.filter(\.isASCIIAlphanumeric), as: UTF8.self).asciiLowercased
  }
}

extension Meaning {
  /// Whether this member makes it worth reading its siblings a second time.
  @inline(never)
  func needsSiblings(for value: Reader) -> Bool {
    switch self {
    case .fieldName: Meaning(of: value).isSensitive || value.isFullName
    case .fieldKey, .fieldType: Meaning(of: value).isSensitive
    case .shortPassword, .possiblePassword: value.count >= 4
    default: self == .cardDetail
    }
  }

  /// The meaning that a key such as `hardware_id_type` gives a neighbour, when this is its value's.
  /// `login_type=password` makes no password of `login`.
  fileprivate var asType: Meaning? {
    switch self {
    case .idfa, .possibleIDFA: .idfa
    case .idfv, .possibleIDFV: .idfv
    case .hashedIDFA, .deviceID, .macAddress, .pushToken, .email, .phone: self
    default: nil
    }
  }
}

/// Values whose meaning lies in their neighbours, which may come before or after them.
extension MessageScan {
  /// `start` is when the walk of their object began.
  @inline(never)
  mutating func judge(siblings: [Sibling], among start: Findings.Mark) {
    let meanings = Self.meanings(of: siblings)
    for (index, (meaning, name)) in meanings.sorted(by: { $0.key < $1.key }) {
      let (key, value) = (siblings[index].key, siblings[index].value)
      let mark = findings.mark
      judge(Reader(value).trimmed(), as: meaning)
      guard findings.mark != mark else { continue }
      label(since: mark, key: Reader(key), among: mark)
      findings.overruleKey(since: start)
      // In a list of names and values, every value has the same key.
      let stableName = scanner.stableName(of: Reader(name))
      findings.distinguish(since: mark, as: Reader(stableName))
      findings.dropRepeats(since: start)
    }
  }

  /// A meaning, and the neighbour's value that spelt it out, if one did.
  private typealias Reading = (meaning: Meaning, name: [UInt8])

  /// By the index of each sibling that its neighbours give a meaning.
  private static func meanings(of siblings: [Sibling]) -> [Int: Reading] {
    var meanings = typedMeanings(of: siblings)
    let hasUser = siblings.contains(where: \.isUserName)
    // A card expires in a month, such as `03/2029`, and a coupon on a day.
    let hasCard = siblings.contains { $0.meaning == .cardDetail && $0.value.count <= 7 }
    let hasContact = siblings.contains { [.email, .phone, .birthDate].contains($0.meaning) }
    for (index, sibling) in siblings.enumerated() {
      if hasUser && sibling.isShortPassword { meanings[index] = (.password, []) }
      if hasCard && Reader(sibling.value).isCardNumber { meanings[index] = (.paymentCard, []) }
      if (hasContact || hasCard) && sibling.meaning == .fieldName {
        meanings[index] = (.possibleName, [])
      }
    }
    return meanings
  }

  /// `{"name": "idfa", "value": …}`, `{"type": "idfa", "id": …}` and `x_type=idfa&x=…`.
  private static func typedMeanings(of siblings: [Sibling]) -> [Int: Reading] {
    let indices = Dictionary(zip(siblings.map(\.name), siblings.indices)) { first, _ in first }
    let someID = siblings.firstIndex { $0.meaning == .someDeviceID || $0.meaning == .possibleIDFA }
    var meanings: [Int: Reading] = [:]
    for sibling in siblings where [.fieldName, .fieldKey, .fieldType].contains(sibling.meaning) {
      let named = Meaning(of: Reader(sibling.value))
      let stem = sibling.meaning == .fieldType ? String(sibling.name.dropLast("type".count)) : ""
      let isGeneral = ["", "id", "identifier", "identity"].contains(stem)
      if isGeneral, named.isSensitive, let index = indices["value"] {
        meanings[index] = (named, sibling.value)
      }
      // The id of `{"type": "email", "id": …}` is a message's.
      guard let type = named.asType, !stem.isEmpty || type != .email && type != .phone
      else { continue }
      let names = stem.isEmpty ? ["id", "identifier"] : [stem, stem + "id", stem + "value"]
      let target = names.lazy.compactMap { indices[$0] }.first ?? (isGeneral ? someID : nil)
      if let target { meanings[target] = (type, sibling.value) }
    }
    return meanings
  }
}

extension Sibling {
  /// Analytics use `u` for a URL or a random id.
  fileprivate var isUserName: Bool {
    let text = Reader(value)
    return [.userName, .possibleUserName, .user, .email].contains(meaning) && text.count <= 64
      && text.count(where: \.isASCIILetter) > 0 && !text.isPlaceholder && !text.isRandomID
      && text.firstIndex(of: UInt8(ascii: "/")) == nil
  }

  /// `p` also stands for a page, a platform, a package or a path, and `pw` for a width.
  fileprivate var isShortPassword: Bool {
    guard meaning == .shortPassword || meaning == .possiblePassword else { return false }
    let text = Reader(value)
    if text.allSatisfy(\.isASCIIDigit) {
      return (key.count > 2 ? 4 : 6)...8 ~= text.count
    }
    return 6...128 ~= text.count && text.count(where: \.isASCIILetter) > 0 && !text.isUUID
      && text[0]?.isOne(of: "/{[") == false && !text.containsOne(of: ":// com. .htm .php")
      && !text.prefix(4).isOne(of: "ipho ipad ipod ios_ ios- maco")
      && !text.isOne(
        of: """
          android mobile desktop tablet profile settings search account checkout detail details \
          overview dashboard product products homepage landing banner interstitial premium photos
          """)
  }
}
