#include <zlib.h>

// Swift imports no function-like macro.
static inline int atscap_inflate_init(z_stream *stream, int window_bits) {
  return inflateInit2(stream, window_bits);
}
