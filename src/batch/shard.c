#include "batch/shard.h"

#include "batch/chunk.h"
#include "io/file_source.h"

#include <stdlib.h>

/* Decoding it all also checks it, which a shard that stops short of the checksum would not. */
static bool add_decoded_size(struct source *source, uint64_t *total, struct error *error) {
    char *bytes = malloc(CHUNK_BYTES);
    if (!bytes)
        return error_out_of_memory(error);
    ssize_t size;
    while ((size = source_read(source, bytes, CHUNK_BYTES, error)) > 0)
        *total += (uint64_t)size;
    free(bytes);
    return size == 0;
}

static bool add_size(const char *path, uint64_t *total, struct error *error) {
    struct source *source = source_open_ahead(path, error);
    if (!source)
        return false;
    *total += 1 + (source->inner ? 0 : source_stored_size(source));
    bool measured = !source->inner || add_decoded_size(source, total, error);
    source_close(source);
    return measured;
}

/* total * index / count, which cannot overflow while `count` has 32 bits. */
static uint64_t boundary(uint64_t total, uint64_t index, uint64_t count) {
    return total / count * index + total % count * index / count;
}

bool shard_locate(struct shard *shard, struct paths inputs, uint64_t index, uint64_t count,
                  struct error *error) {
    uint64_t total = 0;
    for (size_t i = 0; count > 1 && i < inputs.count; i++)
        if (!add_size(inputs.items[i], &total, error))
            return false;
    shard->from = boundary(total, index - 1, count);
    shard->to = index < count ? boundary(total, index, count) : SHARD_WHOLE.to;
    return true;
}
