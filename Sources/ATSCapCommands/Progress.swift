import Synchronization

/// One line on standard error that counts the bytes read, once a run has taken a second, and
/// then the servers that a probe has asked.
final class Progress: Sendable {
  private struct State {
    var read = 0
    var total = 0
    var nextUpdate = ContinuousClock.now + .seconds(1)
    var isShown = false
  }

  private static let eraseLine = "\r\u{1B}[K"

  private let console: Console
  private let state = Mutex(State())

  init(on console: Console) {
    self.console = console
  }

  /// Zero if it is not known, as for a pipe.
  func expect(total: Int) {
    state.withLock { $0.total = total }
  }

  func advance(by count: Int) {
    guard console.showsProgress else { return }
    state.withLock { state in
      state.read += count
      guard ContinuousClock.now >= state.nextUpdate else { return }
      state.nextUpdate = .now + .milliseconds(200)
      state.isShown = true
      let share =
        state.read <= state.total
        ? " of \(state.total >> 20) MiB (\(state.read * 100 / max(1, state.total))%)" : " MiB"
      console.writeError("\(Self.eraseLine)Read \(state.read >> 20)\(share)")
    }
  }

  func show(probed count: Int, of total: Int) {
    guard console.showsProgress else { return }
    state.withLock { state in
      state.isShown = true
      console.writeError("\(Self.eraseLine)Probed \(count) of \(total)")
    }
  }

  func clear() {
    state.withLock { state in
      if state.isShown { console.writeError(Self.eraseLine) }
      state.isShown = false
    }
  }
}
