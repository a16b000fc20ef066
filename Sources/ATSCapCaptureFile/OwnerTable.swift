package import ATSCapFacts
import ATSCapWire

/// Stands for a `ProcessOwner`, so that a packet carries no strings.
package struct OwnerID: Hashable, Sendable {
  package static var unknown: Self { OwnerID(index: -1, weight: 0) }
  package static var greatestWeight: UInt8 { 3 }

  let index: Int32
  /// How much the packet says about its process. A flow keeps the owner with the greatest weight.
  package let weight: UInt8
}

/// The processes named in one recording.
package final class OwnerTable {
  private static let limit = 65_536

  private var owners: [ProcessOwner] = []
  private var ids: [ProcessOwner: OwnerID] = [:]
  private let parsed = ByteCache<OwnerID>(sizeLimit: 1 << 20)

  package init() {}

  package subscript(id: OwnerID) -> ProcessOwner? {
    owners.indices.contains(Int(id.index)) ? owners[Int(id.index)] : nil
  }

  func id(process: String?, effective: String?) -> OwnerID {
    // The kernel sends some of a process's packets under its own name.
    func telling(_ name: String?) -> String? { ["", "kernel_task"].contains(name) ? nil : name }
    let owner = ProcessOwner(process: telling(process), effective: telling(effective))
    guard owner.name != nil else { return .unknown }
    if let id = ids[owner] { return id }
    guard owners.count < Self.limit else { return .unknown }
    let weight = owner.process == nil ? 1 : owner.effective == nil ? 2 : OwnerID.greatestWeight
    let id = OwnerID(index: Int32(owners.count), weight: weight)
    owners.append(owner)
    ids[owner] = id
    return id
  }

  /// Runs `parse` once for each different `label`, the bytes of a packet that name its process.
  func id(labelled label: Reader, parse: () -> (process: String?, effective: String?)) -> OwnerID {
    parsed.value(for: label) {
      let names = parse()
      return id(process: names.process, effective: names.effective)
    }
  }
}
