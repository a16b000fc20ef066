#include <openssl/core_names.h>
#include <openssl/ct.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <openssl/ocsp.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>

// Swift imports no function-like macro, and OpenSSL's stacks are made of them.
static inline void atscap_free(void *memory) { OPENSSL_free(memory); }

static inline STACK_OF(X509) *atscap_certificates_new(void) { return sk_X509_new_null(); }
static inline void atscap_certificates_free(STACK_OF(X509) *stack) { sk_X509_free(stack); }
static inline int atscap_certificates_push(STACK_OF(X509) *stack, X509 *certificate) {
  return sk_X509_push(stack, certificate);
}
