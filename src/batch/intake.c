#include "batch/flow.h"
#include "io/file_source.h"

static void scan_chunk(void *argument) {
    struct slot *slot = argument;
    struct flow *flow = slot->flow;
    struct chunk *chunk = slot->chunk;
    if (chunk)
        chunk->span = reader_scan(flow->reader, chunk->bytes, chunk->size, &chunk->cases);
    window_arrive(flow->window, GATE_STITCH, slot->ticket);
}

static void read_and_scan_block(void *argument) {
    struct slot *slot = argument;
    struct flow *flow = slot->flow;
    struct chunk *chunk = slot->chunk = flow_take_chunk(flow);
    if (chunk && !flow->closed &&
        source_read_block(flow->source, slot->ticket, chunk->bytes, CHUNK_BYTES, &chunk->failure))
        chunk->size = CHUNK_BYTES;
    scan_chunk(slot);
}

/* Returns whether there may be more. */
static bool read_stream(struct slot *slot) {
    struct chunk *chunk = slot->chunk = flow_take_chunk(slot->flow);
    if (!chunk)
        return false;
    ssize_t size = source_read(slot->flow->source, chunk->bytes, CHUNK_BYTES, &chunk->failure);
    chunk->size = size > 0 ? (size_t)size : 0;
    chunk->is_last = size == 0;
    return size > 0;
}

/* Workers read a plain file themselves. All else is read here, so that no worker ever waits for
 * a writer, and decoding overlaps the solving. */
void intake_feed(struct flow *flow) {
    for (bool more = true; more && !flow->closed;) {
        uint64_t ticket = window_draw(flow->window);
        struct slot *slot = flow_slot(flow, ticket);
        *slot = (struct slot){.flow = flow, .ticket = ticket};
        more = ticket < flow->blocks || read_stream(slot);
        flow_submit(slot, ticket < flow->blocks ? read_and_scan_block : scan_chunk);
    }
}

static void end_at_first_fault(struct chunk *chunk) {
    struct case_list *cases = &chunk->cases;
    for (size_t i = 0; i < cases->note_count; i++) {
        if (cases->notes[i].is_fault) {
            error_located(&chunk->failure, "%s", cases->notes[i].text);
            case_list_truncate(cases, cases->notes[i].cases_before, i);
            return;
        }
    }
}

static void complete_cases(struct flow *flow, struct chunk *chunk) {
    struct reader *reader = flow->reader;
    reader_stitch(reader, chunk->bytes, chunk->size, chunk->span, &chunk->cases, &flow->straddler);
    chunk->is_last |= reader->ended;
    if (chunk->is_last)
        reader->finish(reader, &chunk->cases);
    if (chunk->cases.failed) {
        error_out_of_memory(&chunk->failure);
        case_list_truncate(&chunk->cases, 0, 0);
    }
    if (!flow->batch->keep_going)
        end_at_first_fault(chunk);
}

/* Returns whether more input is wanted. */
static bool admit(struct flow *flow, struct chunk *chunk) {
    const struct stages *stages = flow->stages;
    complete_cases(flow, chunk);
    chunk->first_number = flow->batch->numbered + 1;
    chunk->to = chunk->cases.count;
    flow->batch->numbered += chunk->cases.count;
    enum admission admission =
        stages->admit ? stages->admit(stages->context, chunk, &chunk->failure) : ADMIT_MORE;
    return admission == ADMIT_MORE && !chunk->is_last && !chunk->failure.kind;
}

bool intake_stitch(void *context, uint64_t ticket) {
    struct flow *flow = context;
    struct slot *slot = flow_slot(flow, ticket);
    slot->unwanted = flow->closed;
    if (!slot->unwanted && !(slot->chunk && admit(flow, slot->chunk)))
        flow_close_input(flow);
    flow_submit(slot, solving_begin);
    return true;
}
