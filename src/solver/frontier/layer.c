#include "solver/frontier/layer.h"

#include "solver/frontier/number.h"
#include "solver/frontier/state.h"

#include <string.h>

enum {
    BATCH = 64,     /* rows whose successors are fetched from memory together */
    LONG_ROW = 256, /* words; such rows go one at a time */
    WORK_PER_ROW = 2,
    WORK_PER_LAYER = 8
};

struct range {
    uint32_t least, most;
};

/* A successor on its way into the next layer. */
struct arrival {
    uint64_t state;
    const uint64_t *values;
    uint32_t gain;
    struct range range; /* of the gains in `values` */
};

static uint32_t lesser(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static uint32_t greater(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

/* Empty, with `least` over `most`, for a row of zeroes. */
SPECIALISED struct range range_of(enum keeping keeping, const struct layer *layer,
                                  const uint64_t *values) {
    if (keeping == KEEP_BEST)
        return (struct range){(uint32_t)values[0], (uint32_t)values[0]};
    if (keeping == KEEP_TOTAL)
        return (struct range){0, 0};
    uint32_t first = 0, last = (uint32_t)layer->words - 1;
    while (first < last && !values[first])
        first++;
    while (first < last && !values[last])
        last--;
    if (!values[first])
        return (struct range){1, 0};
    if (keeping == KEEP_COUNTS)
        return (struct range){layer->base + first / layer->limbs,
                              layer->base + last / layer->limbs};
    return (struct range){layer->base + 64 * first + (uint32_t)__builtin_ctzll(values[first]),
                          layer->base + 64 * last + 63 - (uint32_t)__builtin_clzll(values[last])};
}

static inline void merge_gains(const struct layer *from, const struct layer *to,
                               const struct arrival *arrival, uint64_t *values) {
    int64_t shift = (int64_t)from->base + arrival->gain - to->base;
    unsigned bits = (unsigned)(shift & 63);
    int64_t offset = (shift - bits) / 64;
    for (size_t i = 0; i < from->words; i++) {
        uint64_t place = (uint64_t)((int64_t)i + offset), word = arrival->values[i];
        if (place < to->words)
            values[place] |= word << bits;
        if (place + 1 < to->words)
            values[place + 1] |= word >> 1 >> (63 - bits);
    }
}

SPECIALISED void merge(enum keeping keeping, const struct layer *from, struct layer *to,
                       const struct arrival *arrival, uint64_t *values) {
    struct range range = arrival->range;
    if (keeping == KEEP_BEST) {
        values[0] = greater((uint32_t)values[0], range.most + arrival->gain);
    } else if (keeping == KEEP_GAINS) {
        merge_gains(from, to, arrival, values);
    } else {
        uint64_t highest = 0;
        for (uint32_t gain = range.least; gain <= range.most; gain++)
            highest |= number_add(
                values + (size_t)(gain + arrival->gain - to->base) * to->limbs, to->limbs,
                arrival->values + (size_t)(gain - from->base) * from->limbs, from->limbs);
        to->crowded |= number_is_crowded(highest);
    }
}

static inline uint32_t *slot_of(const struct pass *pass, unsigned bits, uint64_t state) {
    return pass->index + ((state ^ state >> 29) * 0x9E3779B97F4A7C15U >> (64 - bits));
}

/* The slot that has the state, or the empty one where it belongs. */
static inline uint32_t *find(const struct pass *pass, unsigned bits, const struct layer *layer,
                             uint64_t state) {
    uint32_t *slot = slot_of(pass, bits, state);
    while (*slot && *layer_row(layer, *slot - 1) != state)
        slot = slot == pass->index ? slot + ((size_t)1 << bits) - 1 : slot - 1;
    return slot;
}

/* Indexes the layer afresh, with room for `rows`. Returns the bits of a hash, or 0. */
static unsigned make_index(struct pass *pass, const struct layer *layer, size_t rows) {
    unsigned bits = 64 - (unsigned)__builtin_clzll(3 * rows);
    if (bits > 31)
        return purse_fail(pass->purse, OUTCOME_TOO_BIG);
    size_t size = (size_t)1 << bits;
    if (size > pass->index_capacity) {
        purse_free(pass->purse, pass->index);
        pass->index = purse_take(pass->purse, size, sizeof *pass->index);
        pass->index_capacity = pass->index ? size : 0;
        if (!pass->index)
            return 0;
    }
    memset(pass->index, 0, size * sizeof *pass->index);
    for (uint32_t i = 0; i < layer->count; i++) {
        *find(pass, bits, layer, *layer_row(layer, i)) = i + 1;
        if (!purse_spend(pass->purse, 1))
            return 0;
    }
    return bits;
}

static bool make_room(struct purse *purse, struct layer *layer, size_t rows) {
    size_t words = rows * (layer->words + 1);
    if (words <= layer->capacity)
        return true;
    layer->capacity = words + words / 4;
    layer->rows = purse_resize(purse, layer->rows, layer->capacity, sizeof *layer->rows);
    return layer->rows;
}

/* Lists the successors of some rows, without those whose gains cannot matter. */
SPECIALISED size_t expand(enum keeping keeping, const struct pass *pass, uint32_t number,
                          const struct layer *from, size_t first, size_t end, struct range wanted,
                          struct arrival *arrivals) {
    const struct step step = pass->schedule->steps[number];
    struct prospect prospect = pass->outlook ? pass->outlook[number + 1] : (struct prospect){0};
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        const uint64_t *row = layer_row(from, i);
        struct range range = range_of(keeping, from, row + 1);
        struct successor next[MAX_SUCCESSORS];
        for (unsigned k = 0, total = state_successors(&step, row[0], next); k < total; k++) {
            int64_t gain = keeping == KEEP_TOTAL ? 0 : next[k].gain;
            int64_t least = wanted.least, most = wanted.most - gain;
            if (prospect.shortfall)
                least = (int64_t)pass->least - prospect.most +
                        prospect.shortfall[state_subset(next[k].state)];
            if (pass->haste)
                most = (int64_t)pass->most - gain -
                       haste_least_gain(&pass->haste[number], next[k].state);
            least = least - gain > range.least ? least - gain : range.least;
            most = most < range.most ? most : range.most;
            arrivals[count] = (struct arrival){
                next[k].state, row + 1, (uint32_t)gain, {(uint32_t)least, (uint32_t)most}};
            count += least <= most;
        }
    }
    return count;
}

SPECIALISED bool fill(enum keeping keeping, struct pass *pass, uint32_t number,
                      const struct layer *from, struct range wanted, struct layer *to) {
    struct arrival arrivals[BATCH * MAX_SUCCESSORS];
    unsigned bits = make_index(pass, to, from->count + 4);
    size_t batch = to->words < LONG_ROW ? BATCH : 1;
    for (size_t first = 0, end; bits && first < from->count; first = end) {
        end = first + batch < from->count ? first + batch : from->count;
        size_t count = expand(keeping, pass, number, from, first, end, wanted, arrivals);
        if (!make_room(pass->purse, to, to->count + count))
            return false;
        if (to->count + count > (size_t)3 << bits >> 2 &&
            !(bits = make_index(pass, to, to->count + count)))
            return false;
        for (size_t i = 0; i < count; i++)
            __builtin_prefetch(slot_of(pass, bits, arrivals[i].state));
        for (const struct arrival *arrival = arrivals; arrival < arrivals + count; arrival++) {
            uint32_t *slot = find(pass, bits, to, arrival->state);
            if (!*slot) {
                uint64_t *row = layer_row(to, to->count);
                *slot = (uint32_t)++to->count;
                row[0] = arrival->state;
                row[1] = 0;
                if (keeping != KEEP_BEST && to->words > 1)
                    memset(row + 1, 0, to->words * sizeof *row);
            }
            merge(keeping, from, to, arrival, layer_row(to, *slot - 1) + 1);
            to->least = lesser(to->least, arrival->range.least + arrival->gain);
            to->most = greater(to->most, arrival->range.most + arrival->gain);
        }
        if (!purse_spend(pass->purse, end - first + count * (WORK_PER_ROW + to->words / 4)))
            return false;
    }
    return bits;
}

bool layer_advance(struct pass *pass, uint32_t number, const struct layer *from, struct layer *to) {
    if (!purse_spend(pass->purse, WORK_PER_LAYER))
        return false;
    struct range wanted = {
        from->least, lesser(pass->most, from->most + pass->schedule->steps[number].most_gain)};
    if (pass->outlook && pass->least > pass->outlook[number + 1].most)
        wanted.least = greater(wanted.least, pass->least - pass->outlook[number + 1].most);
    *to = (struct layer){.rows = to->rows,
                         .capacity = to->capacity,
                         .base = wanted.least,
                         .least = UINT32_MAX,
                         .limbs = from->limbs + from->crowded};
    if (wanted.least > wanted.most)
        return true;
    size_t span = wanted.most - wanted.least + 1;
    switch (pass->keeping) {
    case KEEP_BEST:
        to->words = 1;
        return fill(KEEP_BEST, pass, number, from, wanted, to);
    case KEEP_GAINS:
        to->words = (span + 63) / 64;
        return fill(KEEP_GAINS, pass, number, from, wanted, to);
    case KEEP_COUNTS:
        to->words = span * to->limbs;
        return fill(KEEP_COUNTS, pass, number, from, wanted, to);
    default:
        to->words = to->limbs;
        return fill(KEEP_TOTAL, pass, number, from, wanted, to);
    }
}

bool layer_begin(struct pass *pass, struct layer *layer) {
    *layer = (struct layer){.count = 1, .words = 1, .limbs = 1};
    if (!make_room(pass->purse, layer, 1))
        return false;
    layer->rows[0] = 0;
    layer->rows[1] = pass->keeping != KEEP_BEST;
    return true;
}

bool layer_run(struct pass *pass, uint32_t first, uint32_t end, struct layer *layer) {
    struct layer spare = {0};
    for (uint32_t number = first; number < end && layer->count; number++) {
        struct layer next = spare;
        if (!layer_advance(pass, number, layer, &next))
            return false;
        spare = *layer;
        *layer = next;
    }
    purse_free(pass->purse, spare.rows);
    return true;
}

bool layer_copy(struct purse *purse, const struct layer *layer, struct layer *copy) {
    *copy = *layer;
    copy->capacity = layer->count * (layer->words + 1);
    copy->rows = purse_take(purse, copy->capacity, sizeof *copy->rows);
    return copy->rows && memcpy(copy->rows, layer->rows, copy->capacity * sizeof *copy->rows);
}
