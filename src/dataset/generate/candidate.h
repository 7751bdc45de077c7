/* Random cases with their true answers. Each depends only on the recipe and its own index. */
#ifndef DATASET_GENERATE_CANDIDATE_H
#define DATASET_GENERATE_CANDIDATE_H

#include "dataset/generate/plot.h"
#include "solver/solver.h"

/* Twins are a NO and a YES with the same size, walls and T, and other ends. One of them is dealt,
 * so none of these can give its answer away. A single is one case, of either answer. */
struct candidate {
    struct maze mazes[2];   /* by answer; malformed where there is none */
    struct verdict setback; /* UNKNOWN or ERROR where the solver failed */
};

/* `purpose` is PURPOSE_TWINS or PURPOSE_SINGLES. A draw may well come to nothing. */
struct candidate candidate_draw(const struct recipe *recipe, enum purpose purpose, uint64_t index,
                                const struct solver *solver, struct plot *plot);

void candidate_free(struct candidate *candidate);

/* Sets `error` where the verdict is neither YES nor NO. */
bool verdict_is_usable(struct verdict verdict, struct error *error);

#endif
