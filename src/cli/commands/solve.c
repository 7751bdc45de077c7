#include "batch/pipeline.h"
#include "cli/commands.h"
#include "format/results.h"
#include "io/sink.h"

struct solve {
    struct results_style style;
    struct sink *sink;
    struct buffer header; /* written with the first answers, so never for a missing input */
};

static bool render(void *context, struct chunk *chunk, size_t from, size_t to,
                   struct error *error) {
    const struct solve *solve = context;
    results_write(&chunk->out, &solve->style,
                  (struct results){&chunk->cases, chunk->verdicts, from, to, chunk->first_number});
    return !chunk->out.failed || error_out_of_memory(error);
}

static bool commit(void *context, struct chunk *chunk, size_t from, size_t to,
                   struct error *error) {
    (void)from, (void)to;
    struct solve *solve = context;
    return sink_drain(solve->sink, &solve->header, error) &&
           sink_drain(solve->sink, &chunk->out, error);
}

static int run(const struct settings *settings, struct batch *batch, struct error *error) {
    struct paths inputs = settings_inputs(settings);
    struct solve solve = {.style = {(enum results_format)settings->format, settings->explain},
                          .sink = sink_open(settings->output, inputs, error)};
    if (!solve.sink)
        return EXIT_TROUBLE;
    batch->progress.enabled &= !sink_is_terminal(solve.sink);
    results_write_header(&solve.header, &solve.style);
    struct stages stages = {.context = &solve, .render = render, .commit = commit};
    bool whole = true;
    for (size_t i = 0; whole && i < inputs.count; i++)
        whole = pipeline_run(batch, inputs.items[i], &stages, error);
    buffer_free(&solve.header);
    return sink_close(solve.sink, whole, error) ? exit_status_of(&batch->totals) : EXIT_TROUBLE;
}

const struct command SOLVE_COMMAND = {
    .name = "solve",
    .operands = "[FILE...]",
    .summary = "answer each case with YES or NO (the default command)",
    .examples = "tempter < cases.in > answers.txt\n"
                "tempter --explain --format jsonl a.in b.in -o answers.jsonl\n",
    .run = run,
};
