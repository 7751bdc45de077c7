#include "cli/settings.h"

#include "base/cpu.h"
#include "cli/options.h"

bool settings_given(const struct settings *settings, const char *name) {
    const struct option *option = option_find(name, command_bit(settings->command));
    return option && settings->given[option - OPTIONS];
}

struct paths settings_inputs(const struct settings *settings) {
    static const char *const STANDARD_INPUT[] = {"-"};
    return settings->input.count ? settings->input : (struct paths){STANDARD_INPUT, 1};
}

struct batch settings_batch(const struct settings *settings) {
    bool avx2 = settings->simd && cpu_has_avx2();
    bool adapts = settings->split_depth == VALUE_AUTO;
    return (struct batch){
        .threads = (unsigned)settings->threads,
        .memory_limit = settings->memory_limit,
        .solver = {.engine = (enum engine_choice)settings->engine,
                   .split_depth = adapts ? SPLIT_DEPTH_ADAPTIVE : (uint32_t)settings->split_depth,
                   .explain = settings->explain,
                   .avx2 = avx2,
                   .limits = {.seconds = settings->time_limit}},
        .input = {.avx2 = avx2},
        .keep_going = settings->keep_going,
        .find_slowest = settings->stats,
        .progress = progress_start(settings->progress),
    };
}
