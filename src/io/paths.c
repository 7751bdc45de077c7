#include "io/paths.h"

#include "base/buffer.h"

#include <string.h>

size_t path_folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

char *path_beside(const char *anchor, const char *path) {
    struct buffer joined = {0};
    if (path[0] != '/')
        buffer_append(&joined, anchor, path_folder_length(anchor));
    buffer_append_text(&joined, path);
    return buffer_take_text(&joined);
}

bool path_ends_with(const char *path, const char *ending) {
    size_t length = strlen(path);
    return length >= strlen(ending) && strcmp(path + length - strlen(ending), ending) == 0;
}
