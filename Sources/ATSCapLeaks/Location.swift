import ATSCapFacts
import ATSCapWire

/// A latitude and longitude that name a real place.
struct Location {
  /// About 100 metres, and where Apple's privacy labels draw the line.
  static let preciseDecimals = 3
  /// About a metre. A location receiver's numbers are seldom written with fewer.
  private static let receiverDecimals = 5

  let latitude: Coordinate
  let longitude: Coordinate

  /// Nil out of range, and for the pairs of 0, 1 and -1 that stand for "no fix".
  init?(latitude: Coordinate, longitude: Coordinate) {
    guard latitude.degrees < 90, longitude.degrees < 180 else { return nil }
    guard !latitude.isFiller || !longitude.isFiller else { return nil }
    self.latitude = latitude
    self.longitude = longitude
  }

  /// Two numbers with fractions, in either order, since GeoJSON puts the longitude first.
  init?(parsing input: inout Reader) {
    guard let first = Coordinate(parsing: &input), first.decimals > 0 else { return nil }
    let gap = input.take { $0.isASCIISpace || $0.isOne(of: ",;|+/") }
    guard !gap.isEmpty, let second = Coordinate(parsing: &input), second.decimals > 0,
      let location = Location(latitude: first, longitude: second)
        ?? Location(latitude: second, longitude: first)
    else { return nil }
    self = location
  }

  /// Whether the numbers pass for a place with no key to say so, unlike sizes and ratios.
  var isUnmistakable: Bool {
    min(latitude.decimals, longitude.decimals) > Self.preciseDecimals
      && max(latitude.degrees, longitude.degrees) > 1 && detail == Leak.precise
  }

  /// Whether the numbers pass for a place even under a key that suggests the screen.
  var isUnlikeScreenPoint: Bool {
    min(latitude.decimals, longitude.decimals) >= Self.receiverDecimals
      && !(latitude.isWholePixels && longitude.isWholePixels)
  }

  var detail: String {
    max(latitude.significantDecimals, longitude.significantDecimals) >= Self.preciseDecimals
      ? Leak.precise : Leak.coarse
  }

  var text: String { "\(latitude.text),\(longitude.text)" }
}

/// A decimal number of degrees, kept as digits so that its precision is known.
struct Coordinate {
  /// Later digits are passed over.
  private static let decimalLimit = 15

  let isNegative: Bool
  let degrees: Int
  let fraction: Int
  let decimals: Int

  init?(parsing input: inout Reader, decimalMarks: StaticString = ".") {
    isNegative = input.consume("-")
    if !isNegative { _ = input.consume("+") }
    let whole = input.take(while: \.isASCIIDigit)
    guard whole.count <= 3, let degrees = whole.number() else { return nil }
    self.degrees = degrees
    var digits = input.prefix(0)
    if input[0]?.isOne(of: decimalMarks) == true {
      input = input.dropFirst()
      digits = input.take(while: \.isASCIIDigit).prefix(Self.decimalLimit)
    }
    fraction = digits.number() ?? 0
    decimals = digits.count
    // A second dot makes it a version number or an address.
    if input.starts(with: ".") && input[1]?.isASCIIDigit == true { return nil }
  }

  /// A whole value, which may have the decimal comma of the user's locale.
  init?(_ value: Reader) {
    var rest = value
    self.init(parsing: &rest, decimalMarks: ".,")
    guard rest.isEmpty else { return nil }
  }

  /// A whole number whose last digits are the decimals. Nil for the 0 and -1 of "no fix".
  init?(_ value: Reader, impliedDecimals: Int) {
    var digits = value
    isNegative = digits.consume("-")
    guard let units = digits.number(), units > 1 else { return nil }
    decimals = impliedDecimals
    (degrees, fraction) = units.quotientAndRemainder(dividingBy: Self.scale(of: impliedDecimals))
  }

  private static func scale(of decimals: Int) -> Int {
    repeatElement(10, count: decimals).reduce(1, *)
  }

  /// Screens have two or three pixels to the point, so their positions come in sixths.
  var isWholePixels: Bool {
    let sixths = Double(fraction) / Double(Self.scale(of: decimals)) * 6
    return abs(sixths - sixths.rounded()) < 0.001
  }

  var isFiller: Bool { degrees <= 1 && fraction == 0 }

  /// `48.850000` tells no more than `48.85`.
  var significantDecimals: Int {
    var rest = fraction
    var count = decimals
    while count > 0 && rest.isMultiple(of: 10) {
      rest /= 10
      count -= 1
    }
    return count
  }

  var text: String {
    (isNegative ? "-" : "") + "\(degrees)"
      + (decimals > 0 ? "." + String(fraction, width: decimals) : "")
  }
}
