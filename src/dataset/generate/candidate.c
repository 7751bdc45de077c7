#include "dataset/generate/candidate.h"

#include "dataset/generate/proof.h"

enum { TRIES_FOR_A_TWIN = 4, TRIES_FOR_A_DOOR = 4 };

struct draw {
    const struct recipe *recipe;
    const struct solver *solver;
    struct plot *plot;
    struct random random;
    uint32_t steps;
    struct candidate found;
};

static const struct verdict OUT_OF_MEMORY = {ANSWER_ERROR, REASON_OUT_OF_MEMORY};

static bool is_large(const struct plot *plot) {
    return plot->rows * plot->cols > MAX_SOLVED_CELLS;
}

static bool has_failed(const struct draw *draw) {
    return draw->found.setback.answer >= ANSWER_UNKNOWN;
}

static bool has(const struct draw *draw, enum answer answer) {
    return !maze_is_malformed(&draw->found.mazes[answer]);
}

/* In a large maze a fence gives hard twins: a T too long for one side, yet not for both. */
static bool lay_walls(struct draw *draw) {
    const struct recipe *recipe = draw->recipe;
    uint32_t rows = random_within(&draw->random, recipe->rows);
    uint32_t cols = random_within(&draw->random, recipe->cols);
    if (rows * cols < 2)
        return false;
    uint32_t walls = random_within(&draw->random, recipe_walls(recipe, rows * cols));
    bool fenced = recipe->hard && rows * cols > MAX_SOLVED_CELLS;
    if (plot_lay(draw->plot, rows, cols, walls, fenced, &draw->random))
        return true;
    draw->found.setback = OUT_OF_MEMORY;
    return false;
}

static void keep(struct draw *draw, struct maze maze, struct verdict verdict) {
    if (verdict.answer >= ANSWER_UNKNOWN)
        draw->found.setback = verdict;
    if (has_failed(draw) || has(draw, verdict.answer))
        maze_free(&maze);
    else
        draw->found.mazes[verdict.answer] = maze;
}

static void keep_proved(struct draw *draw, enum answer answer) {
    struct maze maze;
    bool made = plot_to_maze(draw->plot, draw->steps, &maze);
    keep(draw, maze, made ? (struct verdict){(uint8_t)answer} : OUT_OF_MEMORY);
}

static void keep_solved(struct draw *draw) {
    struct maze maze;
    bool made = plot_to_maze(draw->plot, draw->steps, &maze);
    keep(draw, maze, made ? solver_solve(draw->solver, &maze) : OUT_OF_MEMORY);
}

/* Any door and any T, so mostly a NO that takes no search. */
static void draw_blindly(struct draw *draw) {
    struct plot *plot = draw->plot;
    plot->door = plot_pick(plot, plot->start, &draw->random);
    draw->steps = 1 + random_below(&draw->random, plot->rows * plot->cols);
    uint32_t shortest = plot->unused[plot->door] ? 0 : plot->distance[plot->door];
    if (reason_without_search(draw->steps, shortest, plot->reached_count) != REASON_NONE)
        keep_proved(draw, ANSWER_NO);
    else if (!is_large(plot))
        keep_solved(draw);
}

/* A T that takes a search. Long walks are the likelier to be missing. */
static void draw_small(struct draw *draw, bool seeks_no) {
    const struct plot *plot = draw->plot;
    uint32_t shortest = plot->distance[plot->door];
    uint32_t lengths = (plot->reached_count - shortest + 1) / 2;
    uint32_t choice = random_below(&draw->random, lengths);
    if (seeks_no)
        choice += random_below(&draw->random, lengths - choice);
    draw->steps = shortest + 2 * choice;
    keep_solved(draw);
}

/* A T past the bound that still takes a search; a low one is the likelier to have a twin. */
static void draw_large_no(struct draw *draw) {
    struct plot *plot = draw->plot;
    uint32_t connected = plot->reached_count;
    uint32_t shortest = plot->distance[plot->door];
    uint32_t least = shortest + (proof_length_bound(plot) - shortest) / 2 * 2 + 2;
    if (least >= connected)
        return;
    uint32_t spread = 1 + random_below(&draw->random, (connected - least + 1) / 2);
    draw->steps = least + 2 * random_below(&draw->random, spread);
    keep_proved(draw, ANSWER_NO);
}

static void draw_large_yes(struct draw *draw) {
    struct random same_habit = draw->random;
    uint32_t longest = proof_plant_walk(draw->plot, UINT32_MAX, &draw->random);
    draw->steps = 1 + random_below(&draw->random, longest);
    proof_plant_walk(draw->plot, draw->steps, &same_habit);
    keep_proved(draw, ANSWER_YES);
}

static void draw_case(struct draw *draw, bool seeks_no) {
    struct plot *plot = draw->plot;
    plot->start = plot_pick(plot, 0, &draw->random);
    plot_survey(plot);
    if (!draw->recipe->hard && random_below(&draw->random, 2)) {
        draw_blindly(draw);
        return;
    }
    if (plot->reached_count < 2)
        return;
    plot->door = plot->reached[1 + random_below(&draw->random, plot->reached_count - 1)];
    if (!is_large(plot))
        draw_small(draw, seeks_no);
    else if (seeks_no)
        draw_large_no(draw);
    else
        draw_large_yes(draw);
}

/* Other ends, in the hope of a YES for the same T. */
static void draw_twin(struct draw *draw) {
    struct plot *plot = draw->plot;
    plot->start = plot_pick(plot, 0, &draw->random);
    if (is_large(plot)) {
        if (proof_plant_walk(plot, draw->steps, &draw->random) == draw->steps)
            keep_proved(draw, ANSWER_YES);
        return;
    }
    for (int i = 0; i < TRIES_FOR_A_DOOR; i++) {
        plot->door = plot_pick(plot, plot->start, &draw->random);
        if (plot_parity(plot) == draw->steps % 2) {
            keep_solved(draw);
            return;
        }
    }
}

static void draw_twins(struct draw *draw) {
    draw_case(draw, true);
    for (int i = 0; i < TRIES_FOR_A_TWIN && has(draw, ANSWER_NO) && !has_failed(draw); i++) {
        draw_twin(draw);
        if (has(draw, ANSWER_YES))
            return;
    }
    candidate_free(&draw->found);
}

struct candidate candidate_draw(const struct recipe *recipe, enum purpose purpose, uint64_t index,
                                const struct solver *solver, struct plot *plot) {
    struct draw draw = {recipe, solver, plot, recipe_random(recipe, purpose, index)};
    if (!lay_walls(&draw))
        return draw.found;
    bool takes_no = !recipe->balanced || recipe->yes_count < recipe->count;
    if (purpose == PURPOSE_TWINS)
        draw_twins(&draw);
    else
        draw_case(&draw, takes_no && random_below(&draw.random, 2));
    return draw.found;
}

void candidate_free(struct candidate *candidate) {
    maze_free(&candidate->mazes[ANSWER_NO]);
    maze_free(&candidate->mazes[ANSWER_YES]);
}

bool verdict_is_usable(struct verdict verdict, struct error *error) {
    if (verdict.answer == ANSWER_UNKNOWN)
        return error_set(error, "a drawn case could not be decided within the limits; raise "
                                "--time-limit or --memory-limit, or use --engine auto");
    return verdict.answer != ANSWER_ERROR || error_set(error, "%s", reason_name(verdict.reason));
}
