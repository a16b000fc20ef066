import ATSCapDocuments

extension Executable {
  init(info: PropertyList, file: String, pathInArchive: String? = nil) {
    let path = (pathInArchive ?? file).split(separator: "/").map(String.init)
    let folder = BundleFolder(ofInfoAt: pathInArchive ?? file)
    let keys = Set(info.root.entries?.map(\.key) ?? [])
    let parent = path.dropLast(2).last
    let kind: Kind =
      if folder?.kind == .appExtension || keys.contains("NSExtension") {
        .appExtension
      } else if parent == "AppClips" || keys.contains("NSAppClip") {
        .appClip
      } else if parent == "Watch" || !keys.isDisjoint(with: ["WKApplication", "WKWatchKitApp"]) {
        .watchApp
      } else {
        .app
      }
    self.init(kind: kind, name: "", file: file, pathInArchive: pathInArchive, info: info)
    name = executableName ?? folder?.name ?? path.last ?? file
  }
}
