#ifndef SOLVER_SCREEN_H
#define SOLVER_SCREEN_H

#include "maze/maze.h"
#include "solver/verdict.h"

/* reason_without_search() for a maze of any size, by one flood; or REASON_OUT_OF_MEMORY. */
enum reason screen_maze(const struct maze *maze);

#endif
