#ifndef CLI_CLASHES_H
#define CLI_CLASHES_H

#include "cli/plan.h"

/* Refuses a plan in which writing one file would destroy another that the plan names. */
bool clashes_check(const struct plan *plan, struct error *error);

#endif
