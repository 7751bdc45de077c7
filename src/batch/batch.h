/* One job: its threads, its solver and its running totals, over any number of input files. */
#ifndef BATCH_BATCH_H
#define BATCH_BATCH_H

#include "batch/progress.h"
#include "batch/totals.h"
#include "format/input.h"
#include "pool/pool.h"
#include "solver/solver.h"

struct batch {
    /* Set by the caller before batch_start(), which completes solver.limits. */
    unsigned threads;
    uint64_t memory_limit;
    struct solver solver;
    struct input_options input;
    bool keep_going;   /* past a malformed case */
    bool find_slowest; /* among easy cases too, at a small cost */

    struct pool *pool;
    struct ledger memory;
    atomic_bool stop;  /* a failure is ending the current file */
    uint64_t numbered; /* cases given a number so far */
    struct totals totals;
    struct progress progress;
    double started;
};

/* `batch` must stay where it is until batch_end(), which is due only after success. */
bool batch_start(struct batch *batch, struct error *error);
void batch_end(struct batch *batch);

#endif
