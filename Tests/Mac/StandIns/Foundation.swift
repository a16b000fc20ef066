// swift-format-ignore-file
// The part of Foundation that the sources use, as Apple declares it.
@_exported import Darwin
@_exported import Dispatch

public typealias TimeInterval = Double

public struct Data: RandomAccessCollection, Hashable, Sendable {
  public struct Base64DecodingOptions: OptionSet, Sendable {
    public let rawValue: UInt
    public init(rawValue: UInt) { fatalError() }
    public static var ignoreUnknownCharacters: Self { fatalError() }
  }
  public init() {}
  public init<S: Sequence>(_ elements: S) where S.Element == UInt8 {}
  public init?(base64Encoded: Data, options: Base64DecodingOptions = []) {}
  public init?(base64Encoded: String, options: Base64DecodingOptions = []) {}
  public func base64EncodedString() -> String { fatalError() }
  public var startIndex: Int { fatalError() }
  public var endIndex: Int { fatalError() }
  public subscript(index: Int) -> UInt8 { fatalError() }
}

extension String {
  public struct Encoding: Hashable, Sendable {
    public static var utf8: Self { fatalError() }
  }
  public init(contentsOfFile path: String, usedEncoding: inout Encoding) throws { fatalError() }
}

extension Data: Codable {
  public init(from decoder: any Decoder) throws { fatalError() }
  public func encode(to encoder: any Encoder) throws {}
}

open class JSONEncoder {
  public struct OutputFormatting: OptionSet, Sendable {
    public let rawValue: UInt
    public init(rawValue: UInt) { fatalError() }
    @available(macOS 10.13, *)
    public static var sortedKeys: Self { fatalError() }
    @available(macOS 10.15, *)
    public static var withoutEscapingSlashes: Self { fatalError() }
  }
  open var outputFormatting: OutputFormatting = []
  public init() {}
  open func encode<T: Encodable>(_ value: T) throws -> Data { fatalError() }
}

open class JSONDecoder {
  public init() {}
  open func decode<T: Decodable>(_ type: T.Type, from data: Data) throws -> T { fatalError() }
}

public struct URL: Hashable, Sendable {
  @available(macOS 13, *)
  public enum DirectoryHint: Sendable { case isDirectory, notDirectory, checkFileSystem, inferFromPath }
  @available(macOS 13, *)
  public init(filePath path: String, directoryHint: DirectoryHint = .inferFromPath, relativeTo base: URL? = nil) {}
  @available(macOS 13, *)
  public func path(percentEncoded: Bool = true) -> String { fatalError() }
}

public struct URLComponents: Sendable {
  public init?(string: String) {}
  public var fragment: String?
}

public struct Date: Hashable, Sendable {
  public init() {}
  public init(timeIntervalSince1970: TimeInterval) {}
  public var timeIntervalSince1970: TimeInterval { fatalError() }
  public static var distantPast: Date { fatalError() }

  @available(macOS 12, *)
  public struct ISO8601FormatStyle: Sendable {
    public init(includingFractionalSeconds: Bool = false) {}
    public func year() -> Self { fatalError() }
    public func month() -> Self { fatalError() }
    public func day() -> Self { fatalError() }
    public func format(_ value: Date) -> String { fatalError() }
    public func parse(_ value: String) throws -> Date { fatalError() }
  }
}

public struct TimeZone: Sendable {
  @available(macOS 13, *)
  public static var gmt: TimeZone { fatalError() }
}

public struct DateComponents: Sendable {
  public init(
    timeZone: TimeZone? = nil, year: Int? = nil, month: Int? = nil, day: Int? = nil,
    hour: Int? = nil, minute: Int? = nil, second: Int? = nil
  ) {}
}

public struct Calendar: Sendable {
  public enum Identifier: Sendable { case gregorian }
  public init(identifier: Identifier) {}
  public func date(from components: DateComponents) -> Date? { fatalError() }
}
