/* Fills the maze with the largest cover, tile by tile; joins its cycles to the walk; and shrinks
 * that to T. It comes within a fraction of a percent of the longest walk, at any size. */
#include "solver/cover/merge.h"
#include "solver/cover/relax.h"
#include "solver/engines/builder.h"

enum { FIRST_TILE = 24, LARGEST_TILE = 384, MOST_LANES = 64, MOST_MENDING_LOSS = 8 };

struct tiling {
    struct cover *cover;
    uint32_t side, offset;
    uint32_t across, count;
    size_t lanes; /* tiles in memory at once; they do not change the result */
    enum outcome outcomes[MOST_LANES];
};

static uint32_t tile_side(const struct turn *turn) {
    return turn->round < 4 ? FIRST_TILE << turn->round : LARGEST_TILE;
}

static uint64_t tile_bytes(const struct turn *turn) {
    uint64_t rows = turn->maze->rows < tile_side(turn) ? turn->maze->rows : tile_side(turn);
    uint64_t cols = turn->maze->cols < tile_side(turn) ? turn->maze->cols : tile_side(turn);
    return rows * cols * RELAX_BYTES_A_CELL;
}

static uint64_t memory(const struct turn *turn, uint64_t limit) {
    uint64_t base = builder_memory(turn, limit);
    uint64_t lanes = turn_area(turn) * RELAX_BYTES_A_CELL / tile_bytes(turn);
    lanes = lanes < MOST_LANES ? lanes : MOST_LANES;
    while (lanes > 1 && base + lanes * tile_bytes(turn) > limit / 2)
        lanes--;
    return base + lanes * tile_bytes(turn);
}

static uint32_t minus(uint32_t value, uint32_t taken) {
    return value > taken ? value - taken : 0;
}

static void fill_lane(void *context, size_t lane, struct meter *meter) {
    struct tiling *tiling = context;
    enum outcome outcome = OUTCOME_FOUND;
    uint64_t work = 0;
    for (size_t tile = lane; tile < tiling->count && outcome == OUTCOME_FOUND;
         tile += tiling->lanes) {
        uint32_t bottom = (uint32_t)(tile / tiling->across + 1) * tiling->side - tiling->offset;
        uint32_t right = (uint32_t)(tile % tiling->across + 1) * tiling->side - tiling->offset;
        struct window window = {minus(bottom, tiling->side), bottom, minus(right, tiling->side),
                                right};
        outcome =
            relax(&tiling->cover->grid, tiling->cover->links, window, UINT32_MAX, meter, &work);
    }
    tiling->outcomes[lane] = outcome;
}

/* The edges between tiles stay as they are, so tiles can be filled side by side. */
static enum outcome fill_tiles(const struct turn *turn, struct cover *cover, uint32_t offset) {
    struct tiling tiling = {.cover = cover, .side = tile_side(turn), .offset = offset};
    tiling.across = (cover->grid.cols + offset - 1) / tiling.side + 1;
    tiling.count = tiling.across * ((cover->grid.rows + offset - 1) / tiling.side + 1);
    tiling.lanes = (size_t)((turn->bytes - builder_memory(turn, 0)) / tile_bytes(turn));
    meter_for_each(cover->meter, tiling.lanes, fill_lane, &tiling);
    for (size_t lane = 0; lane < tiling.lanes; lane++)
        if (tiling.outcomes[lane] != OUTCOME_FOUND)
            return tiling.outcomes[lane];
    return OUTCOME_UNDECIDED;
}

/* Pins in an edge that leaves a cycle, and covers its surroundings anew for `loss` cells or less.
 * On any outcome but OUTCOME_FOUND nothing has changed. */
static enum outcome reroute(struct cover *cover, uint32_t cell, unsigned move, uint32_t reach,
                            uint32_t loss) {
    const struct grid *grid = &cover->grid;
    uint32_t row = grid_row_of(grid, cell);
    uint32_t col = grid_col_of(grid, cell);
    struct window window = {minus(row, reach), row + reach, minus(col, reach), col + reach};
    uint32_t idle = relax_count_idle(grid, cover->links, window);
    unsigned before = cover->links[cell] >> move & LINKED;
    links_set(grid, cover->links, cell, move, LINKED | PINNED);
    enum outcome outcome =
        relax(grid, cover->links, window, idle + loss, cover->meter, &cover->work);
    if (outcome != OUTCOME_FOUND)
        links_set(grid, cover->links, cell, move, before);
    return outcome;
}

/* Tries the ways out of each cycle until one does. */
static enum outcome mend_cycles(const struct turn *turn, struct cover *cover, uint32_t loss,
                                uint64_t end) {
    uint32_t reach = 2 + 2 * (turn->round < 6 ? turn->round : 6);
    for (uint32_t cell = 0; cell < cover->grid.size && cover->work < end; cell++) {
        if (!cover_is_on_cycle(cover, cell))
            continue;
        struct piece *cycle = &cover->pieces[cover_piece_of(cover, cell)];
        for (unsigned ways = cover_ways_out(cover, cell); ways && cycle->edges > loss;
             ways &= ways - 1) {
            enum outcome outcome = reroute(cover, cell, moves_first(ways), reach, loss);
            if (outcome == OUTCOME_FOUND)
                cycle->edges = 0; /* it is no more */
            else if (outcome != OUTCOME_IMPOSSIBLE)
                return outcome;
        }
    }
    return OUTCOME_UNDECIDED;
}

/* Mends what no flip can join, at the least loss first. */
static enum outcome mend(const struct turn *turn, struct cover *cover) {
    uint64_t end = cover->work + turn->work;
    enum outcome outcome = OUTCOME_UNDECIDED;
    for (uint32_t pass = 0; outcome == OUTCOME_UNDECIDED && cover->work < end; pass++) {
        uint32_t loss = pass / (turn->round + 1) * 2;
        if (loss > MOST_MENDING_LOSS || !cover_merge(cover, 0) ||
            cover->length >= turn->maze->steps)
            break;
        outcome = mend_cycles(turn, cover, loss, end);
    }
    return outcome;
}

static enum outcome fill(struct turn *turn, struct cover *cover) {
    const struct maze *maze = turn->maze;
    uint32_t side = tile_side(turn);
    enum outcome outcome = fill_tiles(turn, cover, 0);
    if (outcome == OUTCOME_UNDECIDED && (maze->rows > side || maze->cols > side))
        outcome = fill_tiles(turn, cover, side / 2);
    if (outcome == OUTCOME_UNDECIDED && turn->round)
        outcome = mend(turn, cover);
    if (outcome != OUTCOME_UNDECIDED)
        return outcome;
    cover_keep_walk(cover);
    outcome = builder_offer(turn, cover);
    if (outcome != OUTCOME_UNDECIDED)
        return outcome;
    cover_steer(cover, maze->steps, turn->work, 4 + 16 * turn->round);
    return builder_offer(turn, cover);
}

static enum outcome run(struct turn *turn, struct meter *meter) {
    return builder_run(turn, meter, fill);
}

const struct engine FILL_ENGINE = {memory, run};
