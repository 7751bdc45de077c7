#include "solver/lengths.h"

static enum outcome try_length(const struct solver *solver, struct maze maze, uint32_t length,
                               struct meter *meter) {
    maze.steps = length;
    struct verdict verdict = solver_decide(solver, &maze, meter);
    free(verdict.text);
    static const enum outcome OUTCOMES[ANSWER_COUNT] = {OUTCOME_IMPOSSIBLE, OUTCOME_FOUND,
                                                        OUTCOME_STOPPED, OUTCOME_NO_MEMORY};
    return OUTCOMES[verdict.answer];
}

enum outcome solver_lengths(const struct solver *solver, const struct maze *maze,
                            struct meter *meter, struct length_set *lengths) {
    if (!length_set_init(lengths, maze->rows * maze->cols))
        return OUTCOME_NO_MEMORY;
    for (uint32_t length = 1; length < lengths->limit; length++) {
        enum outcome outcome =
            meter_expired(meter) ? OUTCOME_STOPPED : try_length(solver, *maze, length, meter);
        if (outcome == OUTCOME_FOUND) {
            length_set_add(lengths, length);
        } else if (outcome != OUTCOME_IMPOSSIBLE) {
            length_set_free(lengths);
            return outcome;
        }
    }
    return OUTCOME_FOUND;
}

enum outcome solver_longest(const struct solver *solver, const struct maze *maze,
                            struct meter *meter, struct length_bounds *bounds) {
    *bounds = (struct length_bounds){0, maze->rows * maze->cols - 1};
    for (; bounds->high; bounds->high--) {
        enum outcome outcome =
            meter_expired(meter) ? OUTCOME_STOPPED : try_length(solver, *maze, bounds->high, meter);
        if (outcome == OUTCOME_FOUND)
            bounds->low = bounds->high;
        if (outcome != OUTCOME_IMPOSSIBLE)
            return outcome;
    }
    return OUTCOME_FOUND;
}
