extension Catalogue {
  /// Help desks, support chat and surveys.
  static let support: [CatalogueEntry] = [
    CatalogueEntry(
      name: "Apptentive (Alchemer Mobile)",
      category: .support,
      domains: ["apptentive.com"],
      frameworks: ["Apptentive", "ApptentiveKit"]
    ),
    CatalogueEntry(
      name: "Crisp",
      category: .support,
      domains: ["crisp.chat"],
      frameworks: ["Crisp"]
    ),
    CatalogueEntry(
      name: "Freshchat",
      category: .support,
      domains: ["freshchat.com"],
      frameworks: ["FreshchatSDK"]
    ),
    CatalogueEntry(
      name: "Help Scout",
      category: .support,
      domains: ["helpscout.net"]
    ),
    CatalogueEntry(
      name: "Helpshift",
      category: .support,
      domains: ["helpshift.com"],
      frameworks: ["Helpshift", "HelpshiftX"]
    ),
    CatalogueEntry(
      name: "Intercom",
      category: .support,
      domains: [
        "intercom.io", "intercom-messenger.com", "intercomassets.com", "intercomcdn.com",
        "intercomcdn.eu", "intercomusercontent.com",
      ],
      frameworks: ["Intercom"],
      source:
        "https://intercom.com/help/en/articles/3894-using-intercom-with-content-security-policy"
    ),
    CatalogueEntry(
      name: "Kustomer",
      category: .support,
      domains: ["kustomerapp.com"],
      frameworks: ["KustomerChat"]
    ),
    CatalogueEntry(
      name: "LivePerson",
      category: .support,
      domains: ["liveperson.net", "lpsnmedia.net"],
      frameworks: ["LPMessagingSDK"]
    ),
    CatalogueEntry(
      name: "Medallia Digital",
      category: .support,
      domains: ["kampyle.com"],
      frameworks: ["MedalliaDigitalSDK"]
    ),
    CatalogueEntry(
      name: "Qualtrics",
      category: .support,
      domains: ["qualtrics.com"],
      frameworks: ["Qualtrics"]
    ),
    CatalogueEntry(
      name: "Usabilla",
      category: .support,
      domains: ["usabilla.com"],
      frameworks: ["Usabilla"]
    ),
    CatalogueEntry(
      name: "Zendesk",
      category: .support,
      domains: ["zendesk.com", "zdassets.com", "zopim.com"],
      frameworks: [
        "ZendeskSDK", "ZendeskCoreSDK", "ZendeskSDKMessaging", "SupportProvidersSDK",
        "ChatProvidersSDK",
      ]
    ),
  ]
}
