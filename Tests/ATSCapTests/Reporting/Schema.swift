import ATSCapDocuments
import Foundation

/// A validator for as much of JSON Schema as the schemas in `docs` use.
///
/// Unlike a real one it refuses keys that are not described, and keywords that it does not know.
struct Schema {
  let root: Node

  init(of name: String = "report") throws {
    root = try Node(
      jsonText: String(contentsOfFile: "\(projectRoot)/docs/\(name).schema.json", encoding: .utf8))
  }

  /// The strings that some `enum` or `examples` lists.
  var keywords: Set<String> {
    func collect(_ node: Node) -> [String] {
      ((node["enum"] ?? node["examples"])?.items ?? []).compactMap(\.string)
        + (node.entries ?? []).flatMap { collect($0.value) }
    }
    return Set(collect(root))
  }

  func faults(in value: Node) -> [String] { faults(in: value, at: "", against: root) }

  private func faults(in value: Node, at path: String, against schema: Node) -> [String] {
    (schema.entries ?? []).flatMap { entry -> [String] in
      func unless(_ holds: Bool) -> [String] { holds ? [] : ["\(path): \(entry.key)"] }
      switch (entry.key, entry.value) {
      case ("$schema", _), ("$defs", _), ("title", _), ("description", _), ("examples", _):
        return []
      case ("$ref", .string(let reference)):
        guard let target = root.at(String(reference.dropFirst(2)).replacing("/", with: ".")) else {
          return unless(false)
        }
        return faults(in: value, at: path, against: target)
      case ("type", .string(let name)): return unless(value.schemaType == name)
      case ("type", .array(let names)): return unless(names.contains(.string(value.schemaType)))
      case ("additionalProperties", .boolean(false)): return []
      case ("additionalProperties", let member):
        return (value.entries ?? []).flatMap {
          faults(in: $0.value, at: "\(path).\($0.key)", against: member)
        }
      case ("propertyNames", let name):
        return (value.entries ?? []).flatMap {
          faults(in: .string($0.key), at: "\(path).\($0.key)", against: name)
        }
      case ("const", let constant): return unless(value == constant)
      case ("enum", .array(let choices)): return unless(choices.contains(value))
      case ("minimum", .integer(let limit)): return unless(value.wholeNumber ?? limit >= limit)
      case ("maximum", .integer(let limit)): return unless(value.wholeNumber ?? limit <= limit)
      case ("required", .array(let keys)):
        return keys.compactMap(\.string).filter { value[$0] == nil }.map {
          "\(path).\($0): missing"
        }
      case ("items", let item):
        return (value.items ?? []).flatMap { faults(in: $0, at: path + "[]", against: item) }
      case ("properties", let properties):
        return (value.entries ?? []).flatMap { member -> [String] in
          let place = "\(path).\(member.key)"
          guard let property = properties[member.key], property["description"] != nil else {
            return ["\(place): not described"]
          }
          return faults(in: member.value, at: place, against: property)
        }
      default: return ["\(path): unknown keyword \(entry.key)"]
      }
    }
  }
}

extension Node {
  fileprivate var wholeNumber: Int? { if case .integer(let number) = self { number } else { nil } }

  fileprivate var schemaType: String {
    switch self {
    case .boolean: "boolean"
    case .integer: "integer"
    case .real: "number"
    case .string: "string"
    case .array: "array"
    case .dictionary: "object"
    case .other(let name): name
    }
  }
}
