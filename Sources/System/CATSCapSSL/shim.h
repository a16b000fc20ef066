#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <sys/socket.h>

// Swift imports no function-like macro, and most of libssl's setters are such.

// A client that objects to nothing that a server shows, because judging comes later. As Apple's
// does, it asks for certificate timestamps and does not offer encrypt-then-MAC.
static inline SSL_CTX *atscap_client_context_new(void) {
  SSL_CTX *context = SSL_CTX_new(TLS_client_method());
  if (!context) return NULL;
  SSL_CTX_set_security_level(context, 0);
  SSL_CTX_set_verify(context, SSL_VERIFY_NONE, NULL);
  SSL_CTX_set_options(context, SSL_OP_LEGACY_SERVER_CONNECT | SSL_OP_NO_ENCRYPT_THEN_MAC |
                                   SSL_OP_NO_TICKET | SSL_OP_NO_COMPRESSION);
  SSL_CTX_clear_options(context, SSL_OP_NO_SSL_MASK);
  SSL_CTX_enable_ct(context, SSL_CT_VALIDATION_PERMISSIVE);
  return context;
}

static inline int atscap_set_versions(SSL *ssl, int lowest, int highest) {
  return SSL_set_min_proto_version(ssl, lowest) && SSL_set_max_proto_version(ssl, highest);
}
static inline int atscap_set_groups(SSL *ssl, const char *list) {
  return SSL_set1_groups_list(ssl, list) == 1;
}
static inline int atscap_set_signature_schemes(SSL *ssl, const char *list) {
  return SSL_set1_sigalgs_list(ssl, list) == 1;
}
static inline int atscap_set_server_name(SSL *ssl, const char *name) {
  return SSL_set_tlsext_host_name(ssl, name) == 1;
}

// SOCK_STREAM has another type in each system's Swift, and only Darwin has SO_NOSIGPIPE.

static inline int atscap_look_up(const char *name, const char *port, int flags,
                                 struct addrinfo **list) {
  struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV | flags};
  return getaddrinfo(name, port, &hints, list);
}

// A TCP socket that neither blocks nor raises SIGPIPE, or -1.
static inline int atscap_socket_new(int family) {
  int descriptor = socket(family, SOCK_STREAM, 0), on = 1;
  if (descriptor < 0) return -1;
  fcntl(descriptor, F_SETFL, O_NONBLOCK);
  setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
#ifdef SO_NOSIGPIPE
  setsockopt(descriptor, SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof on);
#endif
  return descriptor;
}

static inline ssize_t atscap_send(int descriptor, const void *bytes, size_t count) {
#ifdef SO_NOSIGPIPE
  return send(descriptor, bytes, count, 0);
#else
  return send(descriptor, bytes, count, MSG_NOSIGNAL);
#endif
}
