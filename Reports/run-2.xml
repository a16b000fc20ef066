<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="atscap: ShopDemo 4.1 on iOS 26" tests="15" failures="2" errors="0" skipped="1">
<testsuite name="atscap.run" tests="1" failures="0" errors="0" skipped="0">
<testcase name="The app&#39;s traffic was found" classname="atscap.run" time="0"><system-out>4 new errors, 1 new warning, 2 new notes, 6 known.
8 of 9 hosts verified, 1 unverified.
error: Leaks in cleartext. TallySDK 2.2 posts the advertising identifier over HTTP to in.metrics.example (frame 58): 6D92*** in body &gt; gzip &gt; json device.idfa. And 1 more. Fix: Send it over HTTPS, or not at all. Update the SDK, or tell its vendor (`atscap evidence`).
error: ATS would block. coupons.example.net: TLSv1.0 (frame 161), and NSExceptionDomains has no entry for it. Fix: Turn on a newer version of TLS on the server, or add an entry with NSExceptionMinimumTLSVersion = TLSv1.0.
error: ATS would block. in.metrics.example (TallySDK 2.2): cleartext HTTP (frame 58), and NSExceptionDomains has no entry for it. Fix: Use https://, or add an entry with NSExceptionAllowsInsecureHTTPLoads = YES. Update the SDK, or tell its vendor (`atscap evidence`).
warning: Privacy. in.metrics.example is a tracking domain by Frameworks/TallySDK.framework/PrivacyInfo.xcprivacy. From iOS 17, requests to it fail until the user allows tracking. Fix: Contact it only after the user allows tracking, and declare it in NSPrivacyTrackingDomains.
To settle the unverified, run this, then add --probe probe.pcapng: atscap probe Captures/run-2.pcapng --app Captures/ShopDemo.app --os ios26 --trust Captures/root.pem --config Captures/atscap.json -o probe.pcapng
Compared with Reports/run-1.json.
New hosts: coupons.example.net, in.metrics.example
New SDKs: TallySDK
Not exercised: widget.example.com</system-out></testcase>
</testsuite>
<testsuite name="atscap.hosts" tests="9" failures="2" errors="0" skipped="1">
<testcase name="coupons.example.net" classname="atscap.hosts" time="0"><failure message="ATS would block coupons.example.net: TLSv1.0 (frame 161), and NSExceptionDomains has no entry for it.">blocked: ATS would refuse it.
[new error: blocked] ATS would block coupons.example.net: TLSv1.0 (frame 161), and NSExceptionDomains has no entry for it. See Captures/ShopDemo.app/Info.plist, line 21.
[new warning: missing-exception] coupons.example.net needs an entry with NSExceptionMinimumTLSVersion = TLSv1.0, for TLSv1.0 (frame 161). See Captures/ShopDemo.app/Info.plist, line 21.
[new warning: insecure-sdk] The third-party host coupons.example.net is reached with TLSv1.0 (frame 161). See Captures/ShopDemo.app/Info.plist, line 21.</failure></testcase>
<testcase name="in.metrics.example" classname="atscap.hosts" time="0"><failure message="ATS would block in.metrics.example: cleartext HTTP (frame 58), and NSExceptionDomains has no entry for it.">blocked: ATS would refuse it.
[new error: blocked] ATS would block in.metrics.example: cleartext HTTP (frame 58), and NSExceptionDomains has no entry for it. See Captures/ShopDemo.app/Info.plist, line 21.
[new error: leak] TallySDK 2.2 posts the advertising identifier over HTTP to in.metrics.example (frame 58): 6D92*** in body &gt; gzip &gt; json device.idfa.
[new error: leak] TallySDK 2.2 posts precise location over HTTP to in.metrics.example (frame 58): *** in body &gt; gzip &gt; json location.lon.
[new warning: missing-exception] in.metrics.example needs an entry with NSExceptionAllowsInsecureHTTPLoads = YES, for cleartext HTTP (frame 58). See Captures/ShopDemo.app/Info.plist, line 21.
[new warning: insecure-sdk] TallySDK 2.2 reaches in.metrics.example with cleartext HTTP (frame 58). See Captures/ShopDemo.app/Info.plist, line 21.
[new warning: tracking-domain] in.metrics.example is a tracking domain by Frameworks/TallySDK.framework/PrivacyInfo.xcprivacy. From iOS 17, requests to it fail until the user allows tracking.
[known note: hard-coded-url] Frameworks/TallySDK.framework/TallySDK names http://in.metrics.example/v2/events, which the policy would block.
[new note: undeclared-data] Sent but not declared: TallySDK 2.2 sends precise location to in.metrics.example (frame 58), and its privacy manifest lacks NSPrivacyCollectedDataTypePreciseLocation.</failure></testcase>
<testcase name="stock.example.com" classname="atscap.hosts" time="0"><system-out>excepted: Allowed only by a plist key.</system-out></testcase>
<testcase name="video.example.com" classname="atscap.hosts" time="0"><system-out>excepted: Allowed only by a plist key.
[known note: needs-justification] NSExceptionAllowsInsecureHTTPLoads for &#39;video.example.com&#39; allows cleartext HTTP, so App Review may ask for a justification. Have one ready, or move the server to HTTPS. See Captures/ShopDemo.app/Info.plist, line 27.</system-out></testcase>
<testcase name="192.168.1.40" classname="atscap.hosts" time="0"><system-out>exempt: ATS does not govern it.</system-out></testcase>
<testcase name="images.example.com" classname="atscap.hosts" time="0"><skipped message="Unverified. TLS 1.3 encrypts the certificate"></skipped><system-out>unverified: Some checks were not visible.</system-out></testcase>
<testcase name="api.example.com" classname="atscap.hosts" time="0"><system-out>pass: Every check seen and met.</system-out></testcase>
<testcase name="crash.oopskit.example" classname="atscap.hosts" time="0"><system-out>pass: Every check seen and met.</system-out></testcase>
<testcase name="help.example.com" classname="atscap.hosts" time="0"><system-out>pass: Every check seen and met.</system-out></testcase>
</testsuite>
<testsuite name="atscap.policy" tests="5" failures="0" errors="0" skipped="0">
<testcase name="new-sdk:TallySDK" classname="atscap.policy" time="0"><system-out>[new note: new-sdk] TallySDK is not in the baseline, and talks to in.metrics.example.</system-out></testcase>
<testcase name="unused-exception:legacy.example.com" classname="atscap.policy" time="0"><system-out>[known note: unused-exception] The entry for legacy.example.com matched none of the recorded loads. See Captures/ShopDemo.app/Info.plist, line 35.</system-out></testcase>
<testcase name="hard-coded-url:banners.promokit.example" classname="atscap.policy" time="0"><system-out>[known note: hard-coded-url] ShopDemo names http://banners.promokit.example/v1/next, which the policy would block. No recorded run exercised it.</system-out></testcase>
<testcase name="hard-coded-url:returns.example.com" classname="atscap.policy" time="0"><system-out>[known note: hard-coded-url] ShopDemo names http://returns.example.com/label?order=***&amp;key=***, which the policy would block. No recorded run exercised it.</system-out></testcase>
<testcase name="needs-justification:legacy.example.com:NSAppTransportSecurity/NSExceptionDomains/NSExceptionAllowsInsecureHTTPLoads" classname="atscap.policy" time="0"><system-out>[known note: needs-justification] NSExceptionAllowsInsecureHTTPLoads for &#39;legacy.example.com&#39; allows cleartext HTTP, so App Review may ask for a justification. Have one ready, or move the server to HTTPS. See Captures/ShopDemo.app/Info.plist, line 37.</system-out></testcase>
</testsuite>
</testsuites>
