extension Listing {
  /// The files that could run as a process of their own. It goes by names, since a process is only
  /// ever matched by its name, and archives often lose their modes.
  func programs(in folder: TreePath) -> [String] {
    // A framework's binary is named like the framework, and often like its vendor's own app.
    let library = folder.lazy.compactMap(BundleFolder.init(_:)).last { $0.kind == .component }?.name
    return files.filter { $0 != library && !Self.isResource($0) }
  }

  /// `icon.png`, but not `python3.12`, `agent.bin` or `com.example.agent`.
  private static func isResource(_ name: String) -> Bool {
    let parts = name.split(separator: ".")
    guard parts.count == 2, let ending = parts.last else { return false }
    return ending.allSatisfy(\.isLetter) && ending != "bin" && ending != "exe"
  }
}
