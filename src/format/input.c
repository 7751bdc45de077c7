#include "format/input.h"

#include "format/text/text_reader.h"

struct reader *input_open_reader(struct source *source, const struct input_options *options,
                                 struct error *error) {
    struct reader *reader =
        text_reader_create(source->name, clean_scanner_for(options->avx2), source->is_terminal);
    if (!reader)
        error_out_of_memory(error);
    return reader;
}
