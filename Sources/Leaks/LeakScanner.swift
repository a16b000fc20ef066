/// Which way a message travels.
package enum MessageRole: Sendable {
  case request, response
}
