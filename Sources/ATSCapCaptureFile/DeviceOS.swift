/// The recorded device's system, as far as a pcapng section header gives it away.
enum DeviceOS {
  /// The header describes the machine that ran tcpdump. Under `rvictl` that is the Mac, so it
  /// counts only when it is an iPhone or iPad.
  static func name(hardware: String, system: String) -> String? {
    guard ["iPhone", "iPad", "iPod"].contains(where: hardware.hasPrefix), system.hasPrefix("Darwin")
    else { return nil }
    let release = system.drop { !$0.isNumber }.prefix { $0.isNumber || $0 == "." }
    let numbers = release.split(separator: ".").compactMap { UInt8($0).map(Int.init) }
    guard numbers.count >= 2, numbers[0] >= 15 else { return nil }
    // Darwin 24 is iOS 18, and Darwin 25 is iOS 26.
    return "iOS \(numbers[0] <= 24 ? numbers[0] - 6 : numbers[0] + 1).\(numbers[1])"
  }
}
