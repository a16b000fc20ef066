#include <stdio.h>

/// Fills `buffer`, and returns how many bytes it wrote: 0 at the end.
typedef long (*atscap_read_function)(void *_Nullable context, char *_Nullable buffer, size_t size);

/// A read-only, unlocked stream over a callback, which is how libpcap gets to read gzip and
/// standard input. The two systems spell this differently, and Swift imports neither spelling.
FILE *_Nullable atscap_open_stream(void *_Nullable context, atscap_read_function _Nonnull read);
