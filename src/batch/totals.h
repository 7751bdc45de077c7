/* What a run has done so far. */
#ifndef BATCH_TOTALS_H
#define BATCH_TOTALS_H

#include "solver/verdict.h"

struct totals {
    uint64_t cases, faults;
    uint64_t answers[ANSWER_COUNT];
    struct tally tally;
    /* Only hard cases are timed. Among the others, nodes decide. */
    struct {
        uint64_t number, nodes;
        double seconds;
    } slowest;
};

void totals_note_case(struct totals *totals, uint64_t number, uint64_t nodes, double seconds);

/* Prints --stats on standard error. */
void totals_report(const struct totals *totals, double seconds);

#endif
