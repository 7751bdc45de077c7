/* A small case, written in the source. */
#ifndef DATASET_EXAMPLE_H
#define DATASET_EXAMPLE_H

#include "maze/maze.h"

struct example {
    const char *picture; /* at most 8x8, with a slash between rows: "S.X/..D" */
    uint32_t steps;
};

/* The result is a board, so it needs no freeing. */
struct maze example_maze(struct example example);

#endif
