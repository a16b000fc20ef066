extension Catalogue {
  /// Card and wallet payments, bank links, subscriptions and paywalls.
  static let payments: [CatalogueEntry] = [
    CatalogueEntry(
      name: "Adapty",
      category: .payments,
      domains: ["adapty.io"],
      frameworks: ["Adapty", "AdaptyUI"]
    ),
    CatalogueEntry(
      name: "Adyen",
      category: .payments,
      domains: ["adyen.com"],
      frameworks: ["Adyen", "AdyenCard", "AdyenDropIn", "Adyen3DS2"],
      source: gitHub(
        "Adyen/adyen-ios", at: "06afadbce62d", "Adyen/Core/APIClient/Environment.swift")
    ),
    CatalogueEntry(
      name: "Affirm",
      category: .payments,
      domains: [
        "api.affirm.com", "api.global.affirm.com", "cdn1.affirm.com", "tracker.affirm.com",
      ],
      frameworks: ["AffirmSDK"]
    ),
    CatalogueEntry(
      name: "Afterpay (Clearpay)",
      category: .payments,
      domains: [
        "portal.afterpay.com", "portal.sandbox.afterpay.com", "api-plus.us.afterpay.com",
        "portal.clearpay.co.uk", "checkout.clearpay.com",
      ],
      frameworks: ["Afterpay"],
      source: gitHub(
        "afterpay/sdk-ios", at: "11b814d398ee", "Sources/Afterpay/Checkout/CheckoutHost.swift")
    ),
    CatalogueEntry(
      name: "Alipay",
      category: .payments,
      domains: [
        "mobilegw.alipay.com", "mclient.alipay.com", "mcgw.alipay.com", "wappaygw.alipay.com",
      ],
      frameworks: ["AlipaySDK"]
    ),
    CatalogueEntry(
      name: "Apphud",
      category: .payments,
      domains: ["apphud.com"],
      userAgentMarks: ["Apphud"],
      frameworks: ["ApphudSDK"],
      source: gitHub(
        "apphud/ApphudSDK", at: "07b861a93c7e", "Sources/Internal/ApphudHttpClient.swift")
    ),
    CatalogueEntry(
      name: "Braintree",
      category: .payments,
      domains: ["braintreegateway.com", "braintree-api.com"],
      frameworks: [
        "Braintree", "BraintreeCore", "BraintreeCard", "BraintreeDropIn", "BraintreePayPal",
      ],
      markers: ["BraintreeCore.BTAPIClient"],
      source: gitHub(
        "braintree/braintree_ios", at: "006ec11c4388",
        "Sources/BraintreeCore/Authorization/TokenizationKey.swift")
    ),
    CatalogueEntry(
      name: "Cardinal Commerce",
      category: .payments,
      domains: ["cardinalcommerce.com"],
      frameworks: ["CardinalMobile"]
    ),
    CatalogueEntry(
      name: "Checkout.com",
      category: .payments,
      domains: ["checkout.com"],
      frameworks: ["Frames", "CheckoutEventLoggerKit"]
    ),
    CatalogueEntry(
      name: "Klarna",
      category: .payments,
      domains: ["klarnaevt.com", "klarnacdn.net", "js.klarna.com"],
      frameworks: ["KlarnaMobileSDK"]
    ),
    CatalogueEntry(
      name: "PayPal",
      category: .payments,
      domains: [
        "api.paypal.com", "api-m.paypal.com", "api-m.sandbox.paypal.com", "b.stats.paypal.com",
        "c.paypal.com",
      ],
      frameworks: ["PayPalCheckout", "PayPalWebPayments", "PPRiskMagnes"],
      source: gitHub(
        "paypal/paypal-ios", at: "001921dc3f3e",
        "Sources/CorePayments/Networking/Enums/Environment.swift")
    ),
    CatalogueEntry(
      name: "Plaid",
      category: .payments,
      domains: ["plaid.com"],
      frameworks: ["LinkKit"]
    ),
    CatalogueEntry(
      name: "Qonversion",
      category: .payments,
      domains: ["qonversion.io"],
      frameworks: ["Qonversion"],
      source: gitHub(
        "qonversion/qonversion-ios-sdk", at: "0bab0eb34ba5",
        "Sources/Qonversion/Qonversion/Constants/QNAPIConstants/QNAPIConstants.m")
    ),
    CatalogueEntry(
      name: "Razorpay",
      category: .payments,
      domains: ["razorpay.com"],
      frameworks: ["Razorpay"]
    ),
    CatalogueEntry(
      name: "RevenueCat",
      category: .payments,
      domains: ["revenuecat.com", "8-lives-cat.io"],
      frameworks: ["RevenueCat", "RevenueCatUI", "RevenueCat_RevenueCat"],
      markers: ["RCPurchases", "RevenueCat.Purchases"],
      source: gitHub(
        "RevenueCat/purchases-ios", at: "0157876381f0",
        "Sources/Networking/HTTPClient/HTTPRequestPath.swift"),
      fields: .revenueCat
    ),
    CatalogueEntry(
      name: "Square",
      category: .payments,
      domains: ["api.squareup.com", "connect.squareup.com", "pci-connect.squareup.com"],
      frameworks: ["SquareInAppPaymentsSDK", "SquareBuyerVerificationSDK", "SquareReaderSDK"]
    ),
    CatalogueEntry(
      name: "Stripe",
      category: .payments,
      domains: ["stripe.com", "stripe.network"],
      frameworks: [
        "Stripe", "StripeCore", "StripeApplePay", "StripePayments", "StripePaymentSheet",
        "Stripe_StripeCore",
      ],
      markers: ["StripeCore.STPAPIClient"],
      source: gitHub(
        "stripe/stripe-ios", at: "02e11878aa25",
        "StripeCore/StripeCore/Source/API%20Bindings/STPAPIClient.swift")
    ),
    CatalogueEntry(
      name: "Superwall",
      category: .payments,
      domains: ["superwall.com", "superwall.me", "superwall-enrichment.com"],
      frameworks: ["SuperwallKit"],
      source: gitHub(
        "superwall/Superwall-iOS", at: "01ce3ba4351b",
        "Sources/SuperwallKit/Config/Options/SuperwallOptions.swift")
    ),
    CatalogueEntry(
      name: "Unity In-App Purchasing",
      category: .payments,
      domains: ["iap.unity3d.com"]
    ),
  ]
}
