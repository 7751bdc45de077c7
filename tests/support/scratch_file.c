#include "support/scratch_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

const char *scratch_file_with(const void *bytes, size_t size) {
    static FILE *file;
    static char path[32];
    if (!file && !(file = tmpfile()))
        abort();
    int fd = fileno(file);
    if (ftruncate(fd, (off_t)size) != 0 || pwrite(fd, bytes, size, 0) != (ssize_t)size)
        abort();
    (void)snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    return path;
}
