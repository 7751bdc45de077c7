/* Solves a maze for a few T, and lists its lengths.
 *   cc solve.c $(pkg-config --cflags --libs tempter) */
#include <stdio.h>
#include <tempter.h>

static tempter_status describe(tempter_solver *solver, const char *grid) {
    for (uint32_t steps = 3; steps <= 5; steps++) {
        tempter_result result;
        if (tempter_solve(solver, &(tempter_maze){grid, steps}, &result) != TEMPTER_OK)
            return result.status;
        if (result.answer == TEMPTER_YES)
            printf("%u: YES %s\n", steps, result.walk);
        else
            printf("%u: NO %s\n", steps, tempter_reason_text(result.reason));
        tempter_free(result.walk);
    }
    uint32_t *lengths;
    size_t count;
    tempter_status status = tempter_lengths(solver, &(tempter_maze){grid, 0}, &lengths, &count);
    for (size_t i = 0; i < count; i++)
        printf("%u%c", lengths[i], i + 1 < count ? ' ' : '\n');
    tempter_free(lengths);
    return status;
}

int main(void) {
    tempter_options options;
    tempter_default_options(&options, sizeof options);
    options.time_limit = 1;

    tempter_solver *solver;
    tempter_status status = tempter_create(&options, &solver);
    if (status == TEMPTER_OK)
        status = describe(solver, "S.X.\n..X.\n...D");
    tempter_destroy(solver);
    if (status != TEMPTER_OK)
        (void)fprintf(stderr, "%s\n", tempter_status_text(status));
    return status != TEMPTER_OK;
}
