import ATSCapFacts
import Dispatch
import Synchronization

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// `jobs`, or else one for each core.
func threadCount(for jobs: Int?) -> Int {
  jobs ?? sysconf(Int32(_SC_NPROCESSORS_ONLN))
}

extension Array where Element: Sendable {
  /// Like `map`, on up to `jobs` threads, or one for each core. Results and errors are those that
  /// working in order would give.
  func mapInParallel<Output: Sendable>(
    jobs: Int?, _ transform: @Sendable (Element) throws(InputError) -> Output
  ) throws(InputError) -> [Output] {
    let threads = Swift.min(count, threadCount(for: jobs))
    guard threads > 1 else { return try map(transform) }
    let next = Atomic(0)
    let results = Mutex<[Int: Result<Output, InputError>]>([:])
    DispatchQueue.concurrentPerform(iterations: threads) { _ in
      while case let index = next.wrappingAdd(1, ordering: .relaxed).oldValue, index < count {
        let result = Result { () throws(InputError) in try transform(self[index]) }
        results.withLock { $0[index] = result }
        // Every earlier element has been taken, so none that is skipped could fail first.
        if case .failure = result { next.store(count, ordering: .relaxed) }
      }
    }
    let ordered = results.withLock { $0.sorted { $0.key < $1.key }.map(\.value) }
    return try ordered.map { (result) throws(InputError) in try result.get() }
  }
}
