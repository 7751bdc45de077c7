#ifndef IO_PATHS_H
#define IO_PATHS_H

#include <stdbool.h>
#include <stddef.h>

/* A list of files, in which "-" is standard input. */
struct paths {
    const char *const *items;
    size_t count;
};

bool path_ends_with(const char *path, const char *ending);

/* The length of `path` up to and with its last slash. */
size_t path_folder_length(const char *path);

/* `path` as seen from the folder that holds `anchor`. The caller frees it; NULL if out of memory.
 */
char *path_beside(const char *anchor, const char *path);

#endif
