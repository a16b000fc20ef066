import ATSCapDocuments
import Foundation
import Synchronization
import Testing

/// Each runs on half the stack of a macOS thread. Overflowing it ends the whole test run.
struct DepthTests {
  private static let forms = [
    ("<array>", "<true/>", "</array>"), ("<dict><key>a</key>", "<true/>", "</dict>"),
    ("[", "1", "]"), (#"{"a":"#, "1", "}"), ("(", "1", ")"), ("{a=", "1", ";}"),
  ]

  private static func nested(_ form: (String, String, String), depth: Int) -> String {
    String(repeating: form.0, count: depth - 1) + form.1
      + String(repeating: form.2, count: depth - 1)
  }

  @Test(arguments: forms)
  func textIsReadToTheLimit(form: (String, String, String)) {
    let refusals = onSmallStack {
      [0, 1].map { excess in
        let text = Self.nested(form, depth: DocumentLimit.depth + excess)
        return refusal { try PropertyList(source: text) == PropertyList(source: text + " ") }
      }
    }
    #expect(refusals?.map { $0.contains("nested more than 128 deep") } == [false, true])
    #expect(refusals?.first == "")
  }

  @Test(arguments: [0, 1])
  func binaryIsReadToTheLimit(excess: Int) throws {
    let xml = "<plist>\(Self.nested(Self.forms[1], depth: DocumentLimit.depth + excess))</plist>"
    let bytes = try #require(
      onSmallStack(size: 8 << 20) {
        let object = try? PropertyListSerialization.propertyList(from: Data(xml.utf8), format: nil)
        return object.flatMap {
          try? PropertyListSerialization.data(fromPropertyList: $0, format: .binary, options: 0)
        }.map(Array.init) ?? []
      })
    let result = onSmallStack { refusal { try PropertyList(bytes: bytes, name: "a") } }
    #expect(excess == 0 ? result == "" : result?.contains("nested more than") == true)
  }

  @Test func theDeepestPolicyIsLinted() throws {
    let scratch = try Scratch()
    let settings = Self.nested(Self.forms[3], depth: DocumentLimit.depth - 1)
    let path = try scratch.write("Info.json", #"{"NSAppTransportSecurity": \#(settings)}"#)
    #expect(onSmallStack { Tool("lint", path).output }?.contains("'a'") == true)
  }

  @Test func theDeepestBodyIsSearched() throws {
    let scratch = try Scratch()
    let body = Self.nested((#"{"a":"#, #"{"password":"walnut-Kite-88"}"#, "}"), depth: 200)
    let request = Conversation().client(.request("http://a.example/", body: .text(body)))
    let path = try scratch.write("run.pcap", TestCapture(request.packets).pcap())
    #expect(onSmallStack { Tool("analyze", path).output }?.contains("password") == true)
  }
}

/// The result of `body`, run on a thread of its own.
func onSmallStack<Value: Sendable>(
  size: Int = 256 << 10, _ body: @escaping @Sendable () -> Value
) -> Value? {
  let result = Mutex<Value?>(nil)
  let done = DispatchSemaphore(value: 0)
  let thread = Thread {
    let value = body()
    result.withLock { $0 = value }
    done.signal()
  }
  thread.stackSize = size
  thread.start()
  done.wait()
  return result.withLock { $0 }
}
