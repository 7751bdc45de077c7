#ifndef DATASET_VALIDATE_TWINS_H
#define DATASET_VALIDATE_TWINS_H

#include "base/error.h"
#include "io/paths.h"

/* Warns of each regular file that has the same bytes as an earlier one. It reads only files that
 * share their size with another. */
bool twins_warn(struct paths files, struct error *error);

#endif
