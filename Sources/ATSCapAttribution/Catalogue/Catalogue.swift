package import ATSCapFacts

/// The SDKs that atscap can name without being told about them.
///
/// The catalogue is model-labelled. An entry with a `source` was checked against the vendor's own
/// documentation or code; the others rest on the model's knowledge. No published tracker list is
/// reproduced here, because their licences are mostly share-alike or non-commercial.
///
/// A wrong name costs more than a missing one, so entries keep to four rules:
///
/// - No domain, framework, mark or marker belongs to two entries, even when case is ignored.
/// - A domain in `sharedHosting` is never listed, though one service's name under it may be.
/// - A consumer domain such as `google.com` or `qq.com` is never listed, only SDK hosts under it.
/// - A host that several of a vendor's products use names the vendor, and none of the products.
package enum Catalogue {
  /// Every entry, by category and then by name.
  package static let entries: [CatalogueEntry] = byCategory.flatMap { $0 }

  /// The fields of the entries that have any, by domain.
  package static var fields: [String: [VendorField]] {
    let pairs = entries.filter { !$0.fields.isEmpty }.flatMap { entry in
      entry.domains.map { ($0, entry.fields) }
    }
    return Dictionary(pairs, uniquingKeysWith: +)
  }

  /// Suffixes under which unrelated customers or products live, so that they name nobody.
  package static let sharedHosting: [String] = [
    "akamai.net", "akamaiedge.net", "akamaihd.net", "akamaized.net", "alicdn.com", "aliyuncs.com",
    "amazonaws.com", "amazonaws.com.cn", "appspot.com", "azure.com", "azureedge.net",
    "azurefd.net", "azurewebsites.net", "b-cdn.net", "bcebos.com", "cdn77.org", "cloudapp.net",
    "cloudflare.com", "cloudflare.net", "cloudfront.net", "cloudfunctions.net", "cloudinary.com",
    "digitaloceanspaces.com", "edgekey.net", "edgesuite.net", "elasticbeanstalk.com",
    "fastly.net", "fastlylb.net", "firebaseapp.com", "fly.dev", "github.io",
    "githubusercontent.com", "googleapis.com", "googleusercontent.com", "gstatic.com",
    "herokuapp.com", "imgix.net", "jsdelivr.net", "llnwd.net", "myhuaweicloud.com",
    "myqcloud.com", "netlify.app", "onrender.com", "pages.dev", "qiniucdn.com", "r2.dev",
    "run.app", "supabase.co", "trafficmanager.net", "unpkg.com", "vercel.app", "web.app",
    "windows.net", "workers.dev",
  ]

  // A chain of `+` over this many arrays is slow to type-check.
  private static let byCategory: [[CatalogueEntry]] = [
    advertising, analytics, attribution, crashReporting, messaging, payments, featureFlags,
    support, maps, social, other,
  ]

  /// The address of a file at the commit that was read, since vendors move their files.
  static func gitHub(_ repository: String, at commit: String, _ path: String) -> String {
    "https://github.com/\(repository)/blob/\(commit)/\(path)"
  }
}
