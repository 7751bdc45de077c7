/* A maze as a byte a cell with a wall all round, so that no step needs a bounds check. */
#ifndef SOLVER_GRID_H
#define SOLVER_GRID_H

#include "maze/maze.h"

struct grid {
    uint8_t *open;
    uint32_t size;   /* cells, the surrounding wall included */
    uint32_t stride; /* odd, so that a cell's lowest bit is its chequerboard colour */
    uint32_t start, door;
    uint32_t step[MOVE_COUNT]; /* added to a cell, modulo 2^32 */
};

uint32_t grid_size(const struct maze *maze);

/* `open` is the caller's, of grid_size() bytes. */
void grid_init(struct grid *grid, const struct maze *maze, uint8_t *open);

#endif
