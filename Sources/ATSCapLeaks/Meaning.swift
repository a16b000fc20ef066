/// What a key says of its value.
enum Meaning: UInt8, CaseIterable {
  case none
  /// Anything that a person may type.
  case password
  /// Names that also stand for a width or a count.
  case possiblePassword
  /// A token or key that is a credential by its name.
  case secret
  /// The same, but often one that a vendor issues for shipping in the app.
  case appKey
  /// A credential only if the value looks like one.
  case possibleSecret
  case idfa, idfv
  /// Names that also stand for an advertisement's id, or for ids of other shapes.
  case possibleIDFA, possibleIDFV
  case hashedIDFA
  case deviceID
  /// The vendor identifier if it is a UUID, and otherwise some other id of the device.
  case someDeviceID
  /// `mac` also names a signature and a computer.
  case macAddress
  case pushToken
  case userID
  /// Also names any unique id.
  case possibleUserID
  case email, phone
  case name
  /// Also names a product or a font.
  case looseName
  /// The `name` of a user's record, which may be that of a person or of an account.
  case possibleName
  case birthDate
  case paymentCard
  case deviceName
  case localIP
  /// Names that also stand for a public address.
  case possibleLocalIP
  case wifi
  case latitude, longitude
  /// Whole numbers of millionths or ten-millionths of a degree.
  case latitudeE6, longitudeE6, latitudeE7, longitudeE7
  /// Both coordinates in one value.
  case position
  /// The recipient's own fields say what it holds.
  case vendorField
  /// Holds the user's own data.
  case user
  /// Holds data about the user's device.
  case device
  /// Sensitive only as a part of a birth date, and of a device's record.
  case year, serialNumber
  /// Has a name, which is not a person's.
  case thing
  /// Holds data about someone or something else, or only sounds sensitive.
  case other
  /// The recipient's own fields say that it holds nothing sensitive.
  case harmless
  /// Found only beside the user's own data.
  case userName
  /// Names a user only beside a password.
  case possibleUserName
  /// The second half of `{"name": "idfa", "value": "…"}`.
  case fieldValue
  /// The second half of `{"type": "idfa", "id": "…"}`, and otherwise the id of anything.
  case fieldID
  /// Stands in for a login cookie in a query or form. Elsewhere it mostly groups analytics events.
  case session
  /// The id of an event or an order, which is nobody's however many it reaches.
  case transient
  /// Found only in a request for an advertisement.
  case advertising
  /// More often a point on the screen than on a map.
  case screenPoint
  /// The first halves of the pairs above.
  case fieldName, fieldKey, fieldType
  /// A password only beside a user name.
  case shortPassword
  /// Found only beside a card's number.
  case cardDetail

  /// Whether a value under such a key can be a leak for that reason.
  var isSensitive: Bool { self != .none && rawValue < Self.user.rawValue }

  var isCredential: Bool { self != .none && rawValue <= Self.possibleSecret.rawValue }

  /// Whether its value may tell what a neighbour holds, or be told by one.
  var involvesSiblings: Bool { rawValue >= Self.fieldName.rawValue || self == .possiblePassword }

  /// Whether the object that has such a key is the user's own record.
  @inline(always) var marksUser: Bool {
    self == .userName || self == .userID || self == .name || self == .looseName
      || self == .birthDate
      || self == .possibleLocalIP
  }

  /// An array of secrets is more often a list of error messages about one.
  @inline(always) var ofElements: Meaning {
    self == .password || self == .secret || self == .appKey ? .none : self
  }

  /// What the key means as a member of an object under `outer`.
  @inline(always)
  func within(_ outer: Meaning) -> Meaning {
    switch (self, outer) {
    case (.fieldValue, _): outer
    case (.fieldID, .user): .userID
    case (.fieldID, .device): .someDeviceID
    case (.fieldName, .user): .possibleName
    case (.fieldName, .device): .deviceName
    case (.looseName, .thing): .none
    case (.year, .birthDate): .birthDate
    case (.serialNumber, .device): .deviceID
    default: self
    }
  }

  /// The names, in lower case and without punctuation. `*name` also matches the last words of a
  /// longer key, such as `X-User-Name` or `user[name]`.
  var names: String {
    switch self {
    case .none, .possibleName, .vendorField, .harmless: ""
    case .password:
      """
      *password *passwd *pwd *passphrase *passcode *password1 *password2 *passwordconfirmation
      *passwordhash *passwordmd5 *userpass *pswd *psw *passw
      """
    case .possiblePassword: "pass pw"
    case .secret:
      """
      *accesstoken *refreshtoken *idtoken *authtoken *oauthtoken *bearertoken *sessiontoken
      *apitoken *usertoken *logintoken *amzsecuritytoken *privatetoken *identitytoken *apisecret
      *clientsecret *consumersecret *tokensecret *secretkey *privatekey *secretaccesskey *authkey
      *sessionkey *jsessionid *phpsessid authorization xauthorization
      """
    case .appKey: "*apikey *appsecret *subscriptionkey"
    case .possibleSecret: "token xtoken auth xauth secret bearer credential credentials *accesskey"
    case .idfa:
      """
      *idfa *ifa *advertisingid *advertisingidentifier *advertisingtrackingid
      *identifierforadvertising *identifierforadvertiser *identifierforadvertisers *idforadvertising
      """
    case .idfv:
      "*idfv *ifv *identifierforvendor *idforvendor *vendoridentifier"
    case .possibleIDFA: "*adid *mobileadid *deviceadid *advertiserid *rdid *maid *madid *iosida"
    case .possibleIDFV: "*vendorid"
    case .hashedIDFA: "*idfamd5 *idfasha1 *idfasha256 *ifamd5 *ifasha1 *md5idfa *sha1idfa"
    case .deviceID:
      """
      *udid *openudid *utdid *hardwareid *hwid *hardwareuuid *machineid *imei *meid *imsi *iccid
      *androidid *oaid *deviceserial *deviceserialnumber fingerprint *devicefingerprint
      *fingerprintid *devicehash *deviceidhash *deviceidmd5 *deviceidsha1 didmd5 didsha1 dpidmd5
      dpidsha1 macmd5 macsha1 *deviceuniqueid *uniquedeviceid *deviceuid *deviceguid
      """
    case .someDeviceID: "*deviceid *deviceuuid *deviceidentifier *installid *installationid"
    case .macAddress: "*mac *macaddr *macaddress"
    case .pushToken:
      """
      *pushtoken *devicetoken *apnstoken *apstoken *apntoken *fcmtoken *gcmtoken *voiptoken *pushid
      *notificationtoken *registrationtoken *pushidentifier *pushregistrationid
      """
    case .userID:
      """
      *userid *useruuid *useridentifier *customerid *memberid *distinctid *anonymousid *visitorid
      """
    case .possibleUserID: "uid xuid"
    case .name:
      """
      *firstname *lastname *middlename *givenname *surname *realname *maidenname *customername
      *cardholdername *nameoncard *userfullname *userfamilyname lname
      """
    case .looseName: "fullname familyname"
    case .birthDate:
      "*birthday *birthdate *dateofbirth *dob *birthyear *yearofbirth *yob *birthdt"
    case .paymentCard:
      "*cardnumber *cardnum *cardno *ccnumber *ccnum *ccno *creditcard *card *pan cc"
    case .deviceName: "*devicename *computername *phonename"
    case .localIP:
      """
      *localip *localipv4 *localipv6 *localipaddress *lanip *privateip *internalip *wifiip *innerip
      """
    case .possibleLocalIP: "ip ipv4 ipv6 ipaddr ipaddress *clientip *deviceip *userip"
    case .wifi: "*ssid *bssid *essid *wifiname *routermac *apmac"
    case .email:
      """
      *email *emails *emailaddress *emailaddr *emailhash *emailmd5 *emailsha1 *emailsha256 mail
      """
    case .phone:
      """
      *phone *phones *phonenumber *phonenum *phoneno *telephone *msisdn *mobilenumber *mobileno
      *cellphone *mobilephone *usermobile *tel mobile
      """
    case .latitude: "*lat *latitude"
    case .longitude: "*lon *lng *long *longitude"
    case .latitudeE6: "*late6 *latitudee6"
    case .longitudeE6: "*lone6 *lnge6 *longe6 *longitudee6"
    case .latitudeE7: "*late7 *latitudee7"
    case .longitudeE7: "*lone7 *lnge7 *longe7 *longitudee7"
    case .position:
      """
      *ll *sll *latlon *latlng *latlong *lnglat *lonlat *location *loc *geo *geolocation
      *geoposition *gps *coord *coords *coordinate *coordinates
      """
    case .user:
      "*user users me *profile *account accounts *customer member subscriber viewer *userinfo"
    case .other:
      """
      *support *help *contactus *company *shop *shops *store *stores *merchant *seller *venue
      *venues *business *publisher *author *developer *paging *pagination *cursor *csrf *cache
      *strings *labels *translations *supportemail *contactemail *helpemail *feedbackemail
      *salesemail *fromemail *senderemail *supportphone *servicephone *owner rss feed channel *csrftoken
      *xsrftoken *pagetoken *nexttoken *synctoken *cachetoken *continuationtoken *forgotpassword
      *showpassword *haspassword *rememberpassword *savepassword *changepassword *resetpassword
      """
    case .device: "*device *deviceinfo"
    case .thing: "*product *products *font *fonts *repo *repository *brand *category *album"
    case .year: "year"
    case .serialNumber: "serial serialno serialnumber"
    case .userName: "username"
    case .possibleUserName: "u un usr uname login loginname loginid accountname"
    case .fieldName: "name"
    case .fieldKey: "key"
    case .fieldType: "*type *idtype *ifatype *deviceidtype *identifiertype *identitytype"
    case .shortPassword: "p ps pin pincode"
    case .cardDetail:
      """
      *cvv *cvv2 *cvc *expmonth *expirymonth *expirationmonth *securitycode *expiry *expdate
      *expirydate *expirationdate *expyear
      """
    case .transient:
      """
      *requestid *transactionid tid *auctionid *impressionid *traceid *correlationid *eventid
      *orderid *messageid *playbacksessionid *appsessionid *productid *contentid *itemid
      """
    case .advertising:
      """
      *adunit *adunitid *adslot *slotid *adtype *adformat *adsize *adzone *zoneid *placement
      *placementid *publisherid *pubid *creativeid *adrequestid gdprconsent usprivacy
      """
    case .fieldValue: "value"
    case .fieldID: "id identifier"
    case .session:
      "session sessionid sessid sid *aspnetsessionid *usersessionid *authsessionid *loginsessionid"
    case .screenPoint: "position *touch *touchposition *scrollposition *offset"
    }
  }
}
