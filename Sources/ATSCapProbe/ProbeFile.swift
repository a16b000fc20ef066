import ATSCapCaptureFile
import ATSCapFacts
import ATSCapWire

/// The pcapng file of a probe: a note for each target, all secrets, then each connection in turn.
func probeFile(of visits: [Prober.Visit]) -> [UInt8] {
  // The limits on targets and offers leave a port of the dynamic range for every connection.
  var freePorts = (UInt16(49_152)...).makeIterator()
  let notes = visits.map { visit in
    ProbeNote(
      target: visit.target, ending: visit.ending, time: visit.time,
      ports: visit.transcripts.compactMap { _ in freePorts.next() })
  }
  let transcripts = visits.flatMap(\.transcripts)
  var writer = CaptureWriter(
    application: ProbeNote.application.description, comments: notes.map(\.comment))
  writer.add(keyLog: transcripts.map(\.secrets).joined())
  for (transcript, port) in zip(transcripts, notes.flatMap(\.ports)) {
    var framing = TCPFraming(clientPort: port, server: transcript.server)
    var time = transcript.microseconds
    func write(_ flags: TCPFraming.Flags, _ payload: ArraySlice<UInt8> = [], from side: Side) {
      let packet = framing.packet(flags, payload, from: side)
      writer.add(packet: Reader(packet), link: .raw, microseconds: time)
    }
    write(.syn, from: .client)
    write([.syn, .ack], from: .server)
    write(.ack, from: .client)
    for turn in transcript.turns {
      time = turn.microseconds
      for start in stride(from: 0, to: turn.bytes.count, by: TCPFraming.segmentSize) {
        write(.ack, turn.bytes[start...].prefix(TCPFraming.segmentSize), from: turn.sender)
      }
    }
    write([.fin, .ack], from: .client)
    write([.fin, .ack], from: .server)
    write(.ack, from: .client)
  }
  return writer.takeBytes()
}
