/* solver_sweep(): many cases, in two passes. */
#ifndef SOLVER_BOARD_SWEEP_H
#define SOLVER_BOARD_SWEEP_H

#include "maze/replay.h"
#include "solver/board/settle.h"
#include "solver/solver.h"

/* T moves use T + 1 open cells, and each changes the colour. Meaningful for a board only. */
static inline bool passes_count_and_parity(const struct maze *maze) {
    uint32_t apart = maze->start ^ maze->door;
    return (maze->steps < count_of(maze->board)) & !((apart ^ apart >> 3 ^ maze->steps) & 1);
}

/* Answers NO to all, and lists in `hard` the cases that may deserve better. Which they are is
 * unpredictable, so this pass has no branch. */
static inline size_t list_candidates(const struct sweep *sweep, bool keep_all) {
    const struct maze *mazes = sweep->mazes;
    struct verdict *verdicts = sweep->verdicts;
    uint32_t *listed = sweep->hard;
    for (size_t i = 0, count = sweep->count; i < count; i++) {
        verdicts[i] = (struct verdict){.answer = ANSWER_NO};
        *listed = (uint32_t)i;
        listed += keep_all | !maze_is_board(&mazes[i]) | passes_count_and_parity(&mazes[i]);
    }
    return (size_t)(listed - sweep->hard);
}

static inline enum reason screen_board(const struct maze *maze) {
    bitboard reached = cell_at(maze->start);
    uint32_t shortest = 0;
    for (bitboard before = 0; reached != before; reached |= neighbours(reached) & maze->board) {
        shortest += !(reached & cell_at(maze->door));
        before = reached;
    }
    bool reachable = reached & cell_at(maze->door);
    return reason_without_search(maze->steps, reachable ? shortest : 0, count_of(reached));
}

/* `walk` is NULL where only the answer is wanted. */
static inline struct verdict settle_board(const struct maze *maze, enum engine_choice engine,
                                          char *walk) {
    static const uint8_t ANSWERS[] = {[OUTCOME_FOUND] = ANSWER_YES,
                                      [OUTCOME_IMPOSSIBLE] = ANSWER_NO,
                                      [OUTCOME_UNDECIDED] = ANSWER_UNKNOWN};
    struct verdict verdict = {.reason = walk ? (uint8_t)screen_board(maze) : REASON_NONE};
    if (verdict.reason != REASON_NONE)
        return verdict;
    verdict.answer =
        ANSWERS[engine == ENGINE_DFS ? settle_by_search(maze, &verdict.nodes, walk)
                                     : settle_by_any_means(maze, &verdict.nodes, walk)];
    if (walk && verdict.answer == ANSWER_NO)
        verdict.reason = REASON_EXHAUSTED;
    if (walk && verdict.answer == ANSWER_YES) {
        if (maze_replay(maze, walk, maze->steps).fault != REPLAY_VALID)
            return (struct verdict){.answer = ANSWER_ERROR, .reason = REASON_BAD_WALK};
        walk[maze->steps] = '\0';
        verdict.text = walk;
    }
    return verdict;
}

static inline void sweep_boards(const struct solver *solver, struct sweep *sweep) {
    size_t candidates = list_candidates(sweep, solver->explain);
    char *walk = solver->explain ? sweep->walks : NULL;
    sweep->hard_count = 0;
    sweep->yes = sweep->malformed = sweep->nodes = 0;
    for (size_t i = 0; i < candidates; i++) {
        uint32_t index = sweep->hard[i];
        const struct maze *maze = &sweep->mazes[index];
        struct verdict verdict = {.answer = ANSWER_UNKNOWN};
        if (maze_is_board(maze))
            verdict = settle_board(maze, solver->engine, walk);
        if (maze_is_malformed(maze)) {
            verdict = (struct verdict){.answer = ANSWER_ERROR, .reason = REASON_MALFORMED};
            sweep->malformed++;
        } else if (verdict.answer >= ANSWER_UNKNOWN) {
            sweep->hard[sweep->hard_count++] = index;
        }
        if (verdict.text)
            walk += maze->steps + 1;
        sweep->yes += verdict.answer == ANSWER_YES;
        sweep->nodes += verdict.nodes;
        sweep->verdicts[index] = verdict;
    }
}

#endif
