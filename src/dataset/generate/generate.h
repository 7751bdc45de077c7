/* Making datasets. Both write to `sink`, and return whether the output is whole. */
#ifndef DATASET_GENERATE_GENERATE_H
#define DATASET_GENERATE_GENERATE_H

#include "dataset/generate/dealer.h"

/* `recipe` has passed recipe_check(). The cases of the `excluded` files are barred. */
bool generate_random(struct batch *batch, const struct recipe *recipe, struct paths excluded,
                     enum case_format format, struct sink *sink, struct error *error);

bool generate_suite(struct batch *batch, enum case_format format, struct sink *sink,
                    struct error *error);

#endif
