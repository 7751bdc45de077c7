#include "io/sink.h"

#include "io/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, MAX_DRAFT_NAMES = 1000 };

struct sink {
    const char *name;
    int fd;
    char *target, *draft; /* the draft becomes the target; NULL when writing in place */
    struct interrupt_hook hook;
};

static bool is_an_input(const struct stat *output, struct paths inputs) {
    for (size_t i = 0; S_ISREG(output->st_mode) && i < inputs.count; i++) {
        struct stat input;
        const char *path = inputs.items[i];
        if ((strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &input) : stat(path, &input)) == 0 &&
            input.st_dev == output->st_dev && input.st_ino == output->st_ino)
            return true;
    }
    return false;
}

/* These stand for a stream that is open already, even where it leads to a regular file. */
static bool names_a_descriptor(const char *path) {
    return strncmp(path, "/dev/std", 8) == 0 || strncmp(path, "/dev/fd/", 8) == 0 ||
           strncmp(path, "/proc/self/fd/", 14) == 0;
}

/* Replacing a symbolic link would cut it off from its file. NULL with errno set on failure. */
static char *follow_links(const char *path) {
    char *current = strdup(path);
    for (unsigned links = 0; current && links < MAX_LINKS; links++) {
        char link[PATH_MAX];
        ssize_t length = readlink(current, link, sizeof link - 1);
        if (length < 0)
            break;
        link[length] = '\0';
        char *next = path_beside(current, link);
        free(current);
        current = next;
    }
    if (!current)
        errno = ENOMEM;
    return current;
}

static void remove_draft(void *argument, int signal_number) {
    (void)signal_number;
    (void)unlink(((struct sink *)argument)->draft);
}

/* Not mkstemp(), whose file would ignore the umask. Leaves errno set on failure. */
static void create_draft(struct sink *sink) {
    for (unsigned attempt = 0; attempt < MAX_DRAFT_NAMES; attempt++) {
        char name[64];
        (void)snprintf(name, sizeof name, ".tempter-%ld-%u.tmp", (long)getpid(), attempt);
        char *draft = path_beside(sink->target, name);
        sink->fd = draft ? open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
        if (sink->fd >= 0) {
            sink->draft = draft;
            sink->hook = (struct interrupt_hook){.run = remove_draft, .argument = sink};
            interrupt_add(&sink->hook);
            return;
        }
        int cause = draft ? errno : ENOMEM;
        free(draft);
        errno = cause;
        if (cause != EEXIST)
            return;
    }
}

/* `old` is the file to replace, or NULL. Leaves errno set on failure. */
static bool open_draft(struct sink *sink, const char *path, const struct stat *old) {
    if (old && access(path, W_OK) != 0)
        return false;
    sink->target = follow_links(path);
    if (!sink->target)
        return false;
    interrupt_hold();
    create_draft(sink);
    interrupt_resume();
    return sink->fd >= 0 && (!old || fchmod(sink->fd, old->st_mode & 0777) == 0);
}

static bool open_target(struct sink *sink, const char *path, struct paths inputs,
                        struct error *error) {
    struct stat old;
    bool exists = (path ? stat(path, &old) : fstat(STDOUT_FILENO, &old)) == 0;
    if (!exists && errno != ENOENT)
        return error_system(error, errno, "write", sink->name);
    if (exists && is_an_input(&old, inputs))
        return error_set(error, "cannot write %s: it is one of the inputs", sink->name);
    if (!path)
        sink->fd = dup(STDOUT_FILENO);
    else if (exists && (!S_ISREG(old.st_mode) || names_a_descriptor(path)))
        sink->fd = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    else if (!interrupt_watch(error) || !open_draft(sink, path, exists ? &old : NULL))
        return error_system(error, errno, "write", sink->name);
    return sink->fd >= 0 || error_system(error, errno, "write", sink->name);
}

struct sink *sink_open(const char *path, struct paths inputs, struct error *error) {
    struct sink *sink = malloc(sizeof *sink);
    if (!sink) {
        error_out_of_memory(error);
        return NULL;
    }
    if (path && strcmp(path, "-") == 0)
        path = NULL;
    *sink = (struct sink){.name = path ? path : "standard output", .fd = -1};
    if (open_target(sink, path, inputs, error))
        return sink;
    sink_close(sink, false, error);
    return NULL;
}

bool sink_write(struct sink *sink, const void *bytes, size_t size, struct error *error) {
    for (size_t done = 0; done < size;) {
        ssize_t count = write(sink->fd, (const char *)bytes + done, size - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno == EAGAIN) /* whoever shares the stream made it non-blocking */
            (void)poll(&(struct pollfd){sink->fd, POLLOUT, 0}, 1, -1);
        else if (errno != EINTR)
            return error_system(error, errno, "write", sink->name);
    }
    return true;
}

bool sink_drain(struct sink *sink, struct buffer *buffer, struct error *error) {
    size_t size = buffer->size;
    buffer->size = 0;
    return buffer->failed ? error_out_of_memory(error)
                          : sink_write(sink, buffer->data, size, error);
}

bool sink_is_terminal(const struct sink *sink) {
    return isatty(sink->fd);
}

bool sink_close(struct sink *sink, bool whole, struct error *error) {
    if (!sink)
        return false;
    /* Without the sync, a power cut could leave the new name on an empty file. */
    if (whole && sink->draft && fsync(sink->fd) != 0)
        whole = error_system(error, errno, "write", sink->name);
    if (sink->fd >= 0 && close(sink->fd) != 0)
        whole = error_system(error, errno, "write", sink->name);
    if (sink->draft) {
        interrupt_hold();
        if (whole && rename(sink->draft, sink->target) != 0)
            whole = error_system(error, errno, "replace", sink->name);
        if (!whole)
            remove_draft(sink, 0);
        interrupt_remove(&sink->hook);
        interrupt_resume();
    }
    free(sink->draft);
    free(sink->target);
    free(sink);
    return whole;
}

bool sink_save(const char *path, struct paths inputs, struct buffer *buffer, struct error *error) {
    struct sink *sink = sink_open(path, inputs, error);
    return sink && sink_close(sink, sink_drain(sink, buffer, error), error);
}
