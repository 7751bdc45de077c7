#include "cli/commands.h"

static int run(const struct settings *settings, struct batch *batch, struct error *error) {
    (void)settings, (void)batch;
    error_set(error, "show is not implemented");
    return EXIT_TROUBLE;
}

const struct command SHOW_COMMAND = {
    .name = "show", .operands = "", .summary = "not implemented", .examples = "", .run = run};
