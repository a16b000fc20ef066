/// The release of atscap.
package let toolVersion = "1.0.0"
