#include "cli/print_config.h"

#include "cli/commands.h"
#include "cli/options.h"
#include "format/escape.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

static void write_path(struct buffer *out, const char *folder, const char *path) {
    struct buffer whole = {0};
    if (path[0] != '/' && strcmp(path, "-") != 0)
        buffer_printf(&whole, "%s/", folder);
    buffer_append_text(&whole, path);
    out->failed |= whole.failed;
    escape_json(out, whole.data, whole.size);
    buffer_free(&whole);
}

static void write_value(struct buffer *out, const char *folder, const struct settings *settings,
                        const struct option *option) {
    const void *field = (const char *)settings + option->offset;
    const char *text = settings->texts[option - OPTIONS];
    if (option->kind == OPTION_PATHS) {
        const struct paths *paths = field;
        for (size_t i = 0; i < paths->count; i++) {
            buffer_append_text(out, i ? ", " : "[");
            write_path(out, folder, paths->items[i]);
        }
        buffer_append_char(out, ']');
    } else if (option->kind == OPTION_PATH) {
        write_path(out, folder, text);
    } else if (option->kind == OPTION_TEXT) {
        escape_json(out, text, strlen(text));
    } else if (option->kind == OPTION_SWITCH) {
        buffer_append_text(out, *(const bool *)field ? "true" : "false");
    } else if (field == &settings->threads) {
        buffer_append_number(out, settings->threads);
    } else {
        buffer_append_text(out, text);
    }
}

bool print_config(struct buffer *out, const struct plan *plan, struct error *error) {
    char folder[PATH_MAX];
    if (!getcwd(folder, sizeof folder))
        return error_system(error, errno, "find", "the current folder");
    bool is_list = plan->count > 1;
    buffer_append_text(out, is_list ? "jobs:\n" : "");
    for (const struct settings *job = plan->jobs; job < plan->jobs + plan->count; job++) {
        buffer_printf(out, "%scommand: %s\n", is_list ? "  - " : "", COMMANDS[job->command]->name);
        for (size_t row = 0; row < OPTION_COUNT; row++) {
            if (OPTIONS[row].kind == OPTION_PATHS ? !job->given[row] : !job->texts[row])
                continue;
            buffer_printf(out, "%s%s: ", is_list ? "    " : "", OPTIONS[row].name);
            write_value(out, folder, job, &OPTIONS[row]);
            buffer_append_char(out, '\n');
        }
    }
    return true;
}
