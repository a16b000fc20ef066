import ATSCapFacts

/// What the leak search reads and no recording holds.
extension Samples {
  static let vendorHost: StaticString = "in.vendor.example"
  static let vendorFields: [String: [VendorField]] = [
    "vendor.example": [
      VendorField("1.19", holds: .idfa), VendorField("1.7", .latitude),
      VendorField("*.ud.em", holds: .email), VendorField("d", holds: .idfa, after: "ID\u{1}"),
      VendorField("token", .harmless),
    ]
  ]

  static let otherBodies: [[UInt8]] = {
    let uuid = "8A41C7E3-52D9-4B06-9F1E-C3D75A20B684"
    func field(_ tag: [UInt8], _ bytes: some Collection<UInt8>) -> [UInt8] {
      tag + [UInt8(bytes.count)] + bytes
    }
    let entry = field([0x0A], "email".utf8) + field([0x12], "jo@example.com".utf8)
    let latitude: [UInt8] = [0x39, 0, 0, 0, 0, 0, 0x6E, 0x48, 0x40]
    let bundle = [0x08, 0x01] + field([0x12], entry) + latitude + field([0x9A, 0x01], uuid.utf8)
    let message = field([0x0A], bundle)
    let texts = [
      #"{"hardware_id":"\#(uuid)","n":[{"u":1}],"hardware_id_type":"idfa","ud":"{\"em\":\"c5\"}"}"#,
      #"{"user":{"id":7,"name":"Jo Quill"},"number":"4242 4242 4242 4242","cvc":123}"#,
      #"{"device":{"ip":"fe80::1%en0","name":"Jo's iPad"},"w":"a4:83:e7:1c:55:02@Home"}"#,
      "u=jo&p=sesame99&dob=1990-04-17&d=ID%01\(uuid)%011&sid=k7Qz91mXw04LpR2vT8bn&token=a",
    ]
    return [message, field([0, 0, 0, 0], message)] + texts.map { Array($0.utf8) }
  }()
}
