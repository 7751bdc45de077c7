/* Picks the format of a case file by its content. */
#ifndef FORMAT_INPUT_H
#define FORMAT_INPUT_H

#include "format/reader.h"
#include "io/source.h"

struct input_options {
    bool avx2; /* only where cpu_has_avx2() */
};

/* `source` and `options` must outlive the reader. Returns NULL with `error` set. */
struct reader *input_open_reader(struct source *source, const struct input_options *options,
                                 struct error *error);

#endif
