/* One case's answer, by the reference search. */
#ifndef SUPPORT_TRUTH_H
#define SUPPORT_TRUTH_H

#include "support/reference.h"

/* REASON_NONE for a YES. */
static inline enum reason true_reason(const struct maze *maze) {
    struct reference reference;
    reference_search(maze, &reference);
    return reference_reason(&reference, maze->steps);
}

static inline enum answer true_answer(const struct maze *maze) {
    return true_reason(maze) == REASON_NONE ? ANSWER_YES : ANSWER_NO;
}

#endif
