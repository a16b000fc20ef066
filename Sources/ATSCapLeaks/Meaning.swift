/// What a key says of its value.
enum Meaning: UInt8, CaseIterable {
  case none
  /// Anything that a person may type.
  case password
  /// Names that also stand for a width or a count.
  case possiblePassword
  /// A token or key that is a credential by its name.
  case secret
  /// A credential only if the value looks like one.
  case possibleSecret
  case idfa, idfv
  /// Names that also stand for an advertisement's id, or for ids of other shapes.
  case possibleIDFA, possibleIDFV
  case hashedIDFA
  case email, phone
  case latitude, longitude
  /// Whole numbers of millionths or ten-millionths of a degree.
  case latitudeE6, longitudeE6, latitudeE7, longitudeE7
  /// Both coordinates in one value.
  case position
  /// Holds the user's own data.
  case user
  /// Holds data about someone or something else, or only sounds sensitive.
  case other
  /// Found only beside the user's own data.
  case personal
  /// The halves of `{"name": "idfa", "value": "…"}`.
  case fieldName, fieldValue
  /// The second half of `{"type": "idfa", "id": "…"}`, and otherwise the id of anything.
  case fieldID
  /// Stands in for a login cookie in a query or form. Elsewhere it mostly groups analytics events.
  case session
  /// More often a point on the screen than on a map.
  case screenPoint

  /// Whether a value under such a key can be a leak for that reason.
  var isSensitive: Bool { self != .none && rawValue < Self.user.rawValue }

  var isCredential: Bool { self != .none && rawValue <= Self.possibleSecret.rawValue }

  var isDeviceIdentifier: Bool { self == .idfa || self == .idfv || self == .hashedIDFA }

  /// The names, in lower case and without punctuation. `*name` also matches the last words of a
  /// longer key, such as `X-User-Name` or `user[name]`.
  var names: String {
    switch self {
    case .none: ""
    case .password:
      """
      *password *passwd *pwd *passphrase *passcode *password1 *password2 *passwordconfirmation
      *passwordhash *passwordmd5 *userpass
      """
    case .possiblePassword: "pass pw"
    case .secret:
      """
      *accesstoken *refreshtoken *idtoken *authtoken *oauthtoken *bearertoken *sessiontoken
      *apitoken *usertoken *logintoken *amzsecuritytoken *privatetoken *identitytoken *apikey
      *apisecret *appsecret *clientsecret *consumersecret *tokensecret *secretkey *privatekey
      *secretaccesskey *authkey *sessionkey *subscriptionkey *jsessionid *phpsessid
      authorization xauthorization
      """
    case .possibleSecret: "token xtoken auth xauth secret bearer credential credentials *accesskey"
    case .idfa:
      """
      *idfa *ifa *advertisingid *advertisingidentifier *advertisingtrackingid
      *identifierforadvertising *identifierforadvertiser *identifierforadvertisers *idforadvertising
      """
    case .idfv:
      "*idfv *ifv *identifierforvendor *idforvendor *vendoridentifier"
    case .possibleIDFA: "*adid *mobileadid *deviceadid *advertiserid *rdid *maid *madid *iosida"
    case .possibleIDFV:
      "*vendorid *deviceid *deviceuuid *deviceidentifier *installid *installationid"
    case .hashedIDFA: "*idfamd5 *idfasha1 *idfasha256 *ifamd5 *ifasha1 *md5idfa *sha1idfa"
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
    case .personal: "username userid firstname lastname birthday dateofbirth ip clientip"
    case .fieldName: "name key type idtype identifiertype identitytype"
    case .fieldValue: "value"
    case .fieldID: "id identifier"
    case .session:
      "session sessionid sessid sid *aspnetsessionid *usersessionid *authsessionid *loginsessionid"
    case .screenPoint: "position *touch *touchposition *scrollposition *offset"
    }
  }
}
