#include <openssl/core_names.h>
#include <openssl/ct.h>
#include <openssl/ec.h>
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
static inline int atscap_certificates_count(STACK_OF(X509) *stack) { return sk_X509_num(stack); }
static inline X509 *atscap_certificates_at(STACK_OF(X509) *stack, int index) {
  return sk_X509_value(stack, index);
}
static inline X509 *atscap_certificates_pop(STACK_OF(X509) *stack) { return sk_X509_pop(stack); }

static inline GENERAL_NAMES *atscap_alternative_names(const X509 *certificate) {
  return X509_get_ext_d2i(certificate, NID_subject_alt_name, NULL, NULL);
}
static inline int atscap_names_count(GENERAL_NAMES *names) { return sk_GENERAL_NAME_num(names); }
static inline GENERAL_NAME *atscap_names_at(GENERAL_NAMES *names, int index) {
  return sk_GENERAL_NAME_value(names, index);
}

// Swift imports a pointer to ASN1_STRING as one type from OpenSSL 3 and as another from OpenSSL 4.
static inline const unsigned char *atscap_string_data(const void *string) {
  return ASN1_STRING_get0_data(string);
}
static inline int atscap_string_length(const void *string) { return ASN1_STRING_length(string); }
static inline const void *atscap_authority_key_id(X509 *certificate) {
  return X509_get0_authority_key_id(certificate);
}

static inline int atscap_has_issuer_url(const X509 *certificate) {
  AUTHORITY_INFO_ACCESS *access = X509_get_ext_d2i(certificate, NID_info_access, NULL, NULL);
  int found = 0;
  for (int index = 0; index < sk_ACCESS_DESCRIPTION_num(access); index++) {
    found |= OBJ_obj2nid(sk_ACCESS_DESCRIPTION_value(access, index)->method) == NID_ad_ca_issuers;
  }
  AUTHORITY_INFO_ACCESS_free(access);
  return found;
}

static inline const ASN1_OBJECT *atscap_signature_algorithm(const X509 *certificate) {
  const X509_ALGOR *algorithm;
  const ASN1_OBJECT *identifier;
  X509_get0_signature(NULL, &algorithm, certificate);
  X509_ALGOR_get0(&identifier, NULL, NULL, algorithm);
  return identifier;
}

// False if libcrypto has a parser for the extension at `index`, and that parser fails.
static inline int atscap_extension_parses(const X509 *certificate, int index) {
  X509_EXTENSION *extension = (X509_EXTENSION *)X509_get_ext(certificate, index);
  const X509V3_EXT_METHOD *method = X509V3_EXT_get(extension);
  if (!method || !method->it) return 1;
  ASN1_VALUE *value = X509V3_EXT_d2i(extension);
  int parses = value != NULL;
  ASN1_item_free(value, ASN1_ITEM_ptr(method->it));
  return parses;
}

// Removes the subtrees whose form of name Apple cannot compare, and counts them.
static inline int atscap_remove_unsupported(STACK_OF(GENERAL_SUBTREE) *subtrees) {
  int removed = 0;
  for (int index = sk_GENERAL_SUBTREE_num(subtrees) - 1; index >= 0; index--) {
    int form = sk_GENERAL_SUBTREE_value(subtrees, index)->base->type;
    if (form == GEN_DNS || form == GEN_EMAIL || form == GEN_URI || form == GEN_IPADD ||
        form == GEN_DIRNAME) {
      continue;
    }
    GENERAL_SUBTREE_free(sk_GENERAL_SUBTREE_delete(subtrees, index));
    removed++;
  }
  return removed;
}

// Counts the different logs among the first sixteen timestamps, and frees the list.
static inline int atscap_take_log_count(STACK_OF(SCT) *list) {
  int logs = 0;
  for (int index = 0; index < sk_SCT_num(list) && index < 16; index++) {
    unsigned char *log, *other;
    size_t length = SCT_get0_log_id(sk_SCT_value(list, index), &log);
    int is_new = length > 0;
    for (int earlier = 0; is_new && earlier < index; earlier++) {
      is_new = SCT_get0_log_id(sk_SCT_value(list, earlier), &other) != length ||
               CRYPTO_memcmp(log, other, length) != 0;
    }
    logs += is_new;
  }
  SCT_LIST_free(list);
  return logs;
}

static inline int atscap_embedded_sct_logs(const X509 *certificate) {
  return atscap_take_log_count(X509_get_ext_d2i(certificate, NID_ct_precert_scts, NULL, NULL));
}

static inline int atscap_stapled_sct_logs(OCSP_SINGLERESP *response) {
  return atscap_take_log_count(OCSP_SINGLERESP_get1_ext_d2i(response, NID_ct_cert_scts, NULL, NULL));
}

// An OSSL_PARAM points at its value, which Swift lends only for the length of one call.
static inline EVP_MAC_CTX *atscap_hmac_new(const char *digest) {
  EVP_MAC *hmac = EVP_MAC_fetch(NULL, "HMAC", NULL);
  EVP_MAC_CTX *context = hmac ? EVP_MAC_CTX_new(hmac) : NULL;
  EVP_MAC_free(hmac);
  OSSL_PARAM parameters[] = {
      OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, (char *)digest, 0),
      OSSL_PARAM_construct_end(),
  };
  if (context) EVP_MAC_CTX_set_params(context, parameters);
  return context;
}

static inline int atscap_tls_prf(EVP_KDF_CTX *context, const char *digest, const void *secret,
                                 size_t secret_size, const void *seed, size_t seed_size,
                                 unsigned char *output, size_t output_size) {
  OSSL_PARAM parameters[] = {
      OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, (char *)digest, 0),
      OSSL_PARAM_construct_octet_string(OSSL_KDF_PARAM_SECRET, (void *)secret, secret_size),
      OSSL_PARAM_construct_octet_string(OSSL_KDF_PARAM_SEED, (void *)seed, seed_size),
      OSSL_PARAM_construct_end(),
  };
  return EVP_KDF_derive(context, output, output_size, parameters);
}
