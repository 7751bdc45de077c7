/* Contest cases that are meant to reject any wrong solution, known or not. Their order matters. */
#ifndef DATASET_GENERATE_SUITE_H
#define DATASET_GENERATE_SUITE_H

#include "dataset/example.h"

extern const struct example SUITE[];
extern const size_t SUITE_SIZE;

#endif
