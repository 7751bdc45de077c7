#include "batch/lines.h"
#include "cli/commands.h"
#include "solver/frontier/frontier.h"

#include <gmp.h>

enum { FIRST_SHARE = 1 << 22, SHARE_GROWTH = 8 };

/* Returns NULL when out of memory. */
static char *decimal(struct walk_count count) {
    mpz_t number;
    mpz_init(number);
    mpz_import(number, count.size, -1, sizeof *count.limbs, 0, 0, count.limbs);
    char *text = malloc(mpz_sizeinbase(number, 10) + 2);
    if (text)
        mpz_get_str(text, 10, number);
    mpz_clear(number);
    return text;
}

/* A case starts with a small share of the memory, so that many can run at once. */
static enum outcome count_walks(const struct maze *maze, bool any_length, struct meter *meter,
                                struct walk_count *count) {
    struct ledger *memory = meter->effort->limits->memory;
    for (uint64_t share = FIRST_SHARE;; share *= SHARE_GROWTH) {
        if (share > memory->limit / 2)
            share = memory->limit;
        if (!ledger_reserve(memory, share))
            return OUTCOME_TOO_BIG;
        enum outcome outcome = frontier_count(
            maze, any_length, (struct frontier_allowance){UINT64_MAX, share}, meter, count);
        ledger_release(memory, share);
        if (outcome != OUTCOME_TOO_BIG || share > (memory->limit - 1) ||
            share > UINT64_MAX / SHARE_GROWTH)
            return outcome;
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
