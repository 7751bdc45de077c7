#include "cli/options.h"

#define FIELD(name) offsetof(struct settings, name)
#define ONLY(command) (1U << COMMAND_##command)

enum { MAX_THREADS = 1024 };

// clang-format off
const struct option OPTIONS[] = {
    {"input", "FILE", OPTION_PATHS, ALL_COMMANDS, FIELD(input), NULL,
     .help = "a file to read, as if it were named after the options"},
    {"output", "FILE", OPTION_PATH, ALL_COMMANDS, FIELD(output), NULL, .letter = 'o',
     .help = "write results here, replacing the file only when they are whole"},
    {"format", "text|jsonl|csv", OPTION_CHOICE, ONLY(SOLVE), FIELD(format), "text",
     .help = "how to write the answers"},
    {"explain", NULL, OPTION_SWITCH, ONLY(SOLVE), FIELD(explain), "false",
     .help = "give the walk of each YES and the reason for each NO"},
    {"keep-going", NULL, OPTION_SWITCH, ONLY(SOLVE), FIELD(keep_going), "false",
     .help = "answer a malformed case with ERROR and read on"},
    {"threads", "N", OPTION_AUTO, ALL_COMMANDS, FIELD(threads), "auto", .letter = 'j',
     .least = 1, .most = MAX_THREADS,
     .help = "worker threads; auto is the CPUs that the process may use"},
    {"engine", "auto|dfs", OPTION_CHOICE, ALL_COMMANDS, FIELD(engine), "auto",
     .help = "dfs is the pruned, split depth-first search alone"},
    {"split-depth", "N", OPTION_AUTO, ALL_COMMANDS, FIELD(split_depth), "auto",
     .most = MAZE_MAX_STEPS,
     .help = "how many moves deep a hard search may be split among threads"},
    {"time-limit", "SECONDS", OPTION_REAL, ALL_COMMANDS, FIELD(time_limit), "60",
     .most = UINT32_MAX,
     .help = "CPU time a case, summed over threads, before UNKNOWN; 0 for none"},
    {"memory-limit", "SIZE", OPTION_SIZE, ALL_COMMANDS, FIELD(memory_limit), "2G",
     .least = 1, .most = UINT64_MAX / 2,
     .help = "memory for all search tables together"},
    {"stats", NULL, OPTION_SWITCH, ALL_COMMANDS, FIELD(stats), "false",
     .help = "print counts and timings on standard error"},
    {"progress", NULL, OPTION_SWITCH, ALL_COMMANDS, FIELD(progress), "true",
     .help = "show a bar on long runs, where standard error is a terminal"},
    {"simd", NULL, OPTION_SWITCH, ALL_COMMANDS, FIELD(simd), "true",
     .help = "use AVX2 and BMI2 where the CPU has them; results are the same"},
};
// clang-format on

const size_t OPTION_COUNT = sizeof OPTIONS / sizeof *OPTIONS;

_Static_assert(sizeof OPTIONS / sizeof *OPTIONS <= MAX_OPTIONS, "raise MAX_OPTIONS");

static bool is_spelling_of(const char *typed, const char *name) {
    for (; *name && (*typed == *name || (*typed == '_' && *name == '-')); name++)
        typed++;
    return !*typed && !*name;
}

const struct option *option_find(const char *name, unsigned commands) {
    for (const struct option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        if (option->commands & commands && is_spelling_of(name, option->name))
            return option;
    return NULL;
}
