/* One board, by the cheapest method that settles it. */
#ifndef SOLVER_BOARD_SETTLE_H
#define SOLVER_BOARD_SETTLE_H

#include "solver/board/grow.h"
#include "solver/board/search.h"

#ifndef NODE_BUDGET
#define NODE_BUDGET 4000
#endif

static inline enum outcome settle_by_search(const struct maze *maze, uint32_t *nodes, char *walk) {
    struct node root = {.cells = maze->board,
                        .head = cell_at(maze->start),
                        .door = cell_at(maze->door),
                        .left = maze->steps};
    uint32_t budget = NODE_BUDGET;
    enum outcome outcome = search_alone(root, &budget, walk);
    *nodes = NODE_BUDGET - budget;
    return outcome;
}

static inline enum outcome settle_by_any_means(const struct maze *maze, uint32_t *nodes,
                                               char *walk) {
    bitboard start = cell_at(maze->start);
    bitboard door = cell_at(maze->door);
    struct path path = shortest_path(maze->board, start, door);
    if (path.length == 0 || path.length > maze->steps)
        return OUTCOME_IMPOSSIBLE;
    add_detours(&path, maze->steps);
    if (path.length == maze->steps) {
        if (walk)
            spell_path(&path, start, walk);
        return OUTCOME_FOUND;
    }
    bitboard cells = without_dead_ends(flood(start, maze->board), start | door);
    if (!has_enough_of_each_colour(cells, start, maze->steps))
        return OUTCOME_IMPOSSIBLE;
    if (!has_enough_edges(&path.edges, cells, start | door, maze->steps))
        return OUTCOME_IMPOSSIBLE;
    struct node root = {without_pockets(cells, start | door), start, door, path.edges, maze->steps};
    uint32_t budget = NODE_BUDGET;
    enum outcome outcome = search_alone(root, &budget, walk);
    *nodes = NODE_BUDGET - budget;
    return outcome;
}

#endif
