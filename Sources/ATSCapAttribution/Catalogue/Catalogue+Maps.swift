extension Catalogue {
  /// Maps, places and geofencing.
  static let maps: [CatalogueEntry] = [
    CatalogueEntry(
      name: "AMap (Gaode)",
      category: .maps,
      domains: ["amap.com", "autonavi.com"],
      frameworks: [
        "AMapFoundationKit", "AMapLocationKit", "AMapNaviKit", "AMapSearchKit", "MAMapKit", "AMap",
      ]
    ),
    CatalogueEntry(
      name: "ArcGIS (Esri)",
      category: .maps,
      domains: ["arcgis.com", "arcgisonline.com"],
      frameworks: ["ArcGIS"]
    ),
    CatalogueEntry(
      name: "Baidu Maps",
      category: .maps,
      domains: ["map.baidu.com"],
      frameworks: ["BaiduMapAPI_Base", "BaiduMapAPI_Map", "BaiduMapAPI_Search", "BMKLocationKit"]
    ),
    CatalogueEntry(
      name: "Foursquare Movement (Pilgrim)",
      category: .maps,
      domains: ["sdk.foursquare.com"],
      frameworks: ["MovementSdk", "Pilgrim"]
    ),
    CatalogueEntry(
      name: "Google Maps",
      category: .maps,
      domains: [
        "maps.googleapis.com", "maps.gstatic.com", "mapsmobilesdks-pa.googleapis.com",
        "places.googleapis.com",
      ],
      frameworks: ["GoogleMaps", "GoogleMapsBase", "GoogleMapsCore", "GooglePlaces"]
    ),
    CatalogueEntry(
      name: "HERE",
      category: .maps,
      domains: ["hereapi.com", "api.here.com", "platform.here.com"],
      frameworks: ["heresdk", "NMAKit"]
    ),
    CatalogueEntry(
      name: "Mapbox",
      category: .maps,
      domains: ["mapbox.com", "mapbox.cn"],
      userAgentMarks: ["MapboxEventsiOS"],
      frameworks: ["Mapbox", "MapboxCommon", "MapboxCoreMaps", "MapboxMaps", "MapboxMobileEvents"],
      source: gitHub(
        "mapbox/mapbox-events-ios", at: "005f72113713", "MapboxMobileEvents/MMEConstants.m")
    ),
    CatalogueEntry(
      name: "Radar",
      category: .maps,
      domains: ["radar.io"],
      frameworks: ["RadarSDK"],
      source: gitHub("radarlabs/radar-sdk-ios", at: "0013a83e0587", "RadarSDK/RadarSettings.m")
    ),
    CatalogueEntry(
      name: "Tencent Maps",
      category: .maps,
      domains: ["map.qq.com"],
      frameworks: ["QMapKit", "TencentLBS"]
    ),
    CatalogueEntry(
      name: "TomTom",
      category: .maps,
      domains: ["api.tomtom.com"],
      frameworks: ["TomTomSDKCommon", "TomTomSDKMapDisplay"]
    ),
  ]
}
