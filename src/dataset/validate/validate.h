/* One case file and its answer files, on the pipeline. */
#ifndef DATASET_VALIDATE_VALIDATE_H
#define DATASET_VALIDATE_VALIDATE_H

#include "batch/batch.h"
#include "dataset/validate/bounds.h"
#include "dataset/validate/findings.h"

struct validation {
    struct strict_rules rules; /* `max_faults` is set for each file */
    struct findings findings;
    struct bounds *bounds; /* or NULL */
};

/* False only where the job could not be done: faults go to the findings. */
bool validate_file(struct validation *validation, struct batch *batch, const char *path,
                   struct error *error);

#endif
