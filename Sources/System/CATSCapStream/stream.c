#define _GNU_SOURCE
#include "stream.h"

#include <stdlib.h>
#if __has_include(<stdio_ext.h>)
#include <stdio_ext.h>
#endif

// libpcap reads a packet at a time, and stdio's own 4 KiB buffer makes that three times slower.
enum { buffer_size = 256 * 1024 };

struct stream {
  void *context;
  atscap_read_function read;
  char buffer[buffer_size];
};

static int close_stream(void *cookie) {
  free(cookie);
  return 0;
}

#ifdef __APPLE__
static int read_stream(void *cookie, char *buffer, int size) {
  struct stream *stream = cookie;
  return (int)stream->read(stream->context, buffer, (size_t)size);
}

static FILE *open_file(struct stream *stream) {
  return funopen(stream, read_stream, NULL, NULL, close_stream);
}
#else
static ssize_t read_stream(void *cookie, char *buffer, size_t size) {
  struct stream *stream = cookie;
  return stream->read(stream->context, buffer, size);
}

static FILE *open_file(struct stream *stream) {
  cookie_io_functions_t functions = {.read = read_stream, .close = close_stream};
  FILE *file = fopencookie(stream, "r", functions);
  if (file) __fsetlocking(file, FSETLOCKING_BYCALLER);
  return file;
}
#endif

FILE *atscap_open_stream(void *context, atscap_read_function read) {
  struct stream *stream = malloc(sizeof *stream);
  if (!stream) return NULL;
  stream->context = context;
  stream->read = read;
  FILE *file = open_file(stream);
  if (file) {
    setvbuf(file, stream->buffer, _IOFBF, buffer_size);
  } else {
    free(stream);
  }
  return file;
}
