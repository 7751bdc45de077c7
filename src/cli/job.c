#include "cli/job.h"

#include "base/clock.h"
#include "cli/commands.h"
#include "format/report.h"

int job_run(const struct settings *settings, struct error *error) {
    struct batch batch = settings_batch(settings);
    int status = EXIT_TROUBLE;
    if (batch_start(&batch, error)) {
        status = COMMANDS[settings->command]->run(settings, &batch, error);
        batch_end(&batch);
    }
    report_error(error);
    if (settings->stats && error->kind != ERROR_CLOSED_PIPE)
        totals_report(&batch.totals, clock_wall_seconds() - batch.started);
    return status;
}
