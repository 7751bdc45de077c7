#include "cli/commands.h"

static int run(const struct settings *settings, struct batch *batch, struct error *error) {
    (void)settings, (void)batch;
    error_set(error, "generate is not implemented");
    return EXIT_TROUBLE;
}

const struct command GENERATE_COMMAND = {
    .name = "generate", .operands = "", .summary = "not implemented", .examples = "", .run = run};
