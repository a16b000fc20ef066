import Foundation
import Testing

/// The limits of docs/limits.md, on sparse files.
struct FileLimitTests {
  @Test(
    arguments: [
      ("--trust", 16, 0), ("--trust", 16, 1), ("--privacy-report", 128, 1), ("--keylog", 256, 1),
      ("--baseline", 512, 1),
    ])
  func aFileIsRefusedForItsSizeOnlyBeyondTheLimit(option: String, mib: Int, excess: Int)
    throws
  {
    let scratch = try Scratch()
    let path = try scratch.write("large", "x")
    let file = try FileHandle(forWritingTo: URL(fileURLWithPath: path))
    try file.truncate(atOffset: UInt64(mib << 20 + excess))
    try file.close()
    let run = Tool("analyze", sample("run-1.pcapng"), option, path)
    #expect(run.status == 2 && run.errors.contains(path))
    #expect(run.errors.contains("larger than \(mib) MiB") == (excess > 0))
  }
}
