/* A regular file with given bytes, for code that opens its input by name. */
#ifndef SUPPORT_SCRATCH_FILE_H
#define SUPPORT_SCRATCH_FILE_H

#include <stddef.h>

/* There is one such file: each call replaces its bytes. It goes when the program exits. */
const char *scratch_file_with(const void *bytes, size_t size);

#endif
