#include "batch/lines.h"
#include "cli/commands.h"
#include "solver/frontier/frontier.h"

#include <gmp.h>

enum { FIRST_SHARE = 1 << 22, SHARE_GROWTH = 64, GMP_LIMBS_A_LIMB = 64 / GMP_NUMB_BITS };

/* Returns NULL when out of memory. GMP would abort then, so it is lent memory of ours. */
static char *decimal(struct walk_count count) {
    size_t size = count.size * GMP_LIMBS_A_LIMB;
    mp_limb_t *limbs = calloc(size + 1, sizeof *limbs);
    if (!limbs)
        return NULL;
    for (size_t i = 0; i < size; i++)
        limbs[i] = count.limbs[i / GMP_LIMBS_A_LIMB] >> i % GMP_LIMBS_A_LIMB * GMP_NUMB_BITS;
    mpz_t number;
    mpz_roinit_n(number, limbs, (mp_size_t)size);
    char *text = malloc(mpz_sizeinbase(number, 10) + 2);
    if (text)
        mpz_get_str(text, 10, number);
    free(limbs);
    return text;
}

/* A case starts with a small share of the memory, so that many can run at once. */
static enum outcome count_walks(const struct maze *maze, bool any_length, struct meter *meter,
                                struct walk_count *count) {
    uint64_t limit = meter->effort->limits->memory->limit;
    for (uint64_t share = FIRST_SHARE < limit ? FIRST_SHARE : limit;;) {
        enum outcome outcome = meter_reserve(meter, share);
        if (outcome != OUTCOME_FOUND)
            return outcome;
        struct frontier_allowance allowance = {UINT64_MAX, share};
        outcome = frontier_count(maze, any_length, allowance, meter, count);
        meter_release(meter, share);
        if (outcome != OUTCOME_TOO_BIG || share == limit)
            return outcome;
        share = share < limit / SHARE_GROWTH ? share * SHARE_GROWTH : limit;
    }
}

static struct verdict make_line(void *context, const struct maze *maze, struct meter *meter) {
    const bool *any_length = context;
    struct walk_count count = {0};
    enum outcome outcome = count_walks(maze, *any_length, meter, &count);
    if (outcome != OUTCOME_FOUND && outcome != OUTCOME_NO_MEMORY)
        return (struct verdict){.answer = ANSWER_UNKNOWN};
    char *text = outcome == OUTCOME_FOUND ? decimal(count) : NULL;
    free(count.limbs);
    return text ? (struct verdict){.answer = ANSWER_YES, .text = text}
                : (struct verdict){.answer = ANSWER_ERROR, .reason = REASON_OUT_OF_MEMORY};
}

static int run(const struct settings *settings, struct batch *batch, struct error *error) {
    bool any_length = settings->any_length;
    bool whole = lines_run(batch, settings_inputs(settings), settings->output, make_line,
                           &any_length, error);
    return whole ? exit_status_of(&batch->totals) : EXIT_TROUBLE;
}

const struct command COUNT_COMMAND = {
    .name = "count",
    .operands = "[FILE...]",
    .summary = "print the exact number of walks of each case",
    .examples = "tempter count cases.in\n"
                "tempter count --any-length --memory-limit 8G rooms.in\n",
    .run = run,
};
