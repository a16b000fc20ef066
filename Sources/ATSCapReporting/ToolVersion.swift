/// The release of atscap.
package let toolVersion = "1.1.0"
