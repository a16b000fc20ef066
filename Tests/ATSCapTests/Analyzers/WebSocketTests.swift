import ATSCapFacts
import Testing

@Suite struct WebSocketTests {
  private let opened = Conversation()
    .client(.request("http://a.example/chat", headers: ["Upgrade: websocket"]))
    .server(.head(["HTTP/1.1 101 OK", "Upgrade: WebSocket"]))
  private let message = [UInt8].text(#"{"email":"jo.doe@mailbox.org"}"#)

  private func frame(_ first: UInt8, _ payload: some Collection<UInt8>) -> [UInt8] {
    let mask: [UInt8] = [0x12, 0x34, 0x56, 0x78]
    let length: [UInt8] =
      payload.count < 126
      ? [0x80 | UInt8(payload.count)]
      : payload.count < 65_536
        ? [0xFE] + .u16(payload.count) : [0xFF] + .number(payload.count, size: 8)
    return .joining([first], length, mask, payload.enumerated().map { $1 ^ mask[$0 % 4] })
  }

  @Test(arguments: [0, 200, 70_000], [0x81, 0x82] as [UInt8])
  func leaksInMessagesOfAnyLength(padding: Int, first: UInt8) throws {
    let flow = try opened.client(frame(first, message + .filler(padding, 0x20))).facts()
    #expect(flow.leakKinds == [.email] && flow.gaps.isEmpty)
  }

  @Test(arguments: [1, 1400]) func fragmentsAroundAPing(size: Int) throws {
    let frames =
      frame(0x01, message.prefix(15)) + frame(0x89, [1, 2]) + frame(0x80, message.dropFirst(15))
    #expect(try opened.client(frames, size: size).facts().leakKinds == [.email])
  }

  @Test func compressedMessages() throws {
    let stored = [UInt8].joining(
      [0], .u16(message.count, .little), .u16(~message.count, .little), message, [0])
    #expect(try opened.client(frame(0xC1, stored)).facts().leakKinds == [.email])
    #expect(try opened.client(frame(0xC1, [0xFF, 0xFF])).facts().gaps == [.unreadBody])
  }

  @Test func aGapIsReported() throws {
    let flow = try opened.client(frame(0x81, message)).losing(9, from: .client).client("more")
      .facts()
    #expect(flow.leakKinds == [.email] && flow.gaps == [.unreadBody])
  }

  @Test func theClientAloneIsEnough() throws {
    let packets = opened.client(frame(0x81, message)).packets.filter { $0.sender == .client }
    #expect(try TestCapture(packets).flows().map(\.leakKinds) == [[.email]])
  }
}
