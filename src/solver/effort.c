#include "solver/effort.h"

#include "base/clock.h"

struct meter meter_start(struct effort *effort) {
    return (struct meter){.effort = effort, .clock = clock_nanoseconds(CLOCK_THREAD_CPUTIME_ID)};
}

bool meter_expired(struct meter *meter) {
    const struct limits *limits = meter->effort->limits;
    uint64_t now = clock_nanoseconds(CLOCK_THREAD_CPUTIME_ID);
    uint64_t fresh = now - meter->clock;
    uint64_t spent = atomic_fetch_add(&meter->effort->nanoseconds, fresh) + fresh;
    bool expired =
        (limits->stop && atomic_load(limits->stop)) ||
        (limits->seconds > 0 && (double)spent > limits->seconds * NANOSECONDS_PER_SECOND);
    meter->clock = now;
    if (!expired) /* once expired, meter_spend() keeps saying so */
        meter->unpolled = 0;
    return expired;
}

struct shared_loop {
    struct effort *effort;
    meter_job *job;
    void *context;
    size_t count;
    atomic_size_t next;
};

static void run_jobs(void *argument) {
    struct shared_loop *loop = argument;
    struct meter meter = meter_start(loop->effort);
    for (size_t index; (index = atomic_fetch_add(&loop->next, 1)) < loop->count;)
        loop->job(loop->context, index, &meter);
    meter_expired(&meter);
}

void meter_for_each(struct meter *meter, size_t count, meter_job *job, void *context) {
    const struct crew *crew = &meter->effort->limits->crew;
    if (count < 2 || !crew->share) {
        for (size_t index = 0; index < count; index++)
            job(context, index, meter);
        return;
    }
    struct shared_loop loop = {
        .effort = meter->effort, .job = job, .context = context, .count = count};
    meter_expired(meter);
    crew->share(crew->team, run_jobs, &loop);
    *meter = meter_start(meter->effort); /* run_jobs() booked the time between */
}

struct tally effort_tally(const struct effort *effort) {
    return (struct tally){effort->nodes, effort->subtrees, effort->cancelled};
}
