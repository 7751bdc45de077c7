#ifndef CLI_PRINT_CONFIG_H
#define CLI_PRINT_CONFIG_H

#include "base/buffer.h"
#include "cli/plan.h"

/* Writes the plan as YAML that loads to the same plan from any folder. */
bool print_config(struct buffer *out, const struct plan *plan, struct error *error);

#endif
