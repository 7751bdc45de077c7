#ifndef CLI_JOB_H
#define CLI_JOB_H

#include "cli/settings.h"

/* Runs one job and prints its error, which it also leaves in `error`. Returns its exit status. */
int job_run(const struct settings *settings, struct error *error);

#endif
