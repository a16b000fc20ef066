/// Roots that Apple does not trust for every leaf. Devices get more of these over the air.
extension AppleRoots {
  /// The last day on which the root with this key could issue a leaf that Apple accepts.
  package static func lastTrustedDay(ofKey digest: String) -> Timestamp? {
    if distrustedIn2024.contains(digest) { return Timestamp(year: 2024, month: 11, day: 15) }
    return distrustedIn2022.contains(digest) ? Timestamp(year: 2022, month: 12, day: 1) : nil
  }

  /// Whether a listed root may serve only other uses than TLS (`certificates/constraints.json` in
  /// security_certificates), or only the leaves that Apple's revocation database lists.
  package static func isRestricted(key digest: String) -> Bool {
    guard let name = all.first(where: { $0.keyDigest == digest })?.name else { return false }
    return name == "GeoTrust Primary Certification Authority - G2"
      || (name.hasPrefix("Apple Platform ") && !name.hasPrefix("Apple Platform TLS "))
  }

  /// From support.apple.com/121668. The two AffirmTrust Premium roots are inferred from the others.
  private static let distrustedIn2024: Set = [
    // AffirmTrust Commercial
    "6c464b9a5b233a5e874da765c26f045010d2ddcff45794f0b4c7e4aafa501495",
    // AffirmTrust Networking
    "94072ad3f58f70f93098e5a5f6c04c96c710bd849d83184919ae90eb890ae400",
    // AffirmTrust Premium
    "c7f43b4cf5b71568294f822b53762605f6ddd15cadece739e9e2c3cba61e9d67",
    // AffirmTrust Premium ECC
    "3219b09114ff495a3eb6eb00c2efeab34002ae5f0a56c7679ea087a3fa037e4f",
    // Chambers of Commerce Root - 2008
    "ced43902ab5fb57b442322dc0e172a4fb55f7178b808f94e780a6fd6cc6bd818",
    // Entrust Root Certification Authority
    "6dbfae00d37b9cd73f8fb47de65917af00e0dddf42dbceac20c17c0275ee2095",
    // Entrust Root Certification Authority - EC1
    "fea2b7d645fba73d753c1ec9a7870c40e1f7b0c561e927b985bf711866e36f22",
    // Entrust Root Certification Authority - G2
    "76ee8590374c715437bbca6bba6028eadde2dc6dbbb8c3f610e851f11d1ab7f5",
    // Entrust Root Certification Authority - G4
    "36d7c79f3d089a0ff79972d90923dea5ca76b4ccbaf7c2751cb152e9494f52d0",
    // Entrust.net Certification Authority (2048)
    "1ea3c5e43ed66c2da2983a42a4a79b1e906786ce9f1b58621419a00463a87d38",
    // Global Chambersign Root - 2008
    "927a1b8562280576d048c50321ada43d8703d2d9521a18c28b8c46cc6aae4efd",
  ]

  /// From the revocation database in security_certificates 55294.
  private static let distrustedIn2022: Set = [
    // TrustCor ECA-1
    "7afe4b071a2f1f46f8ba944a26d584d5960b92fb48c3ba1b7cab84905f32aacd",
    // TrustCor RootCert CA-1
    "ea87f462deefffbd7775aa2a4b7e0fcb91c22eee6df69ed90100ccc73b311476",
    // TrustCor RootCert CA-2
    "c63d68c648a18b77641c427a669d61c9768a55f4fcd0322eac96c57700299cf1",
  ]
}
