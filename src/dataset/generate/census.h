/* The last resort, once random draws run dry: going through every case that a recipe allows. */
#ifndef DATASET_GENERATE_CENSUS_H
#define DATASET_GENERATE_CENSUS_H

#include "dataset/generate/dealer.h"

/* Deals all that is lacking, or says why it cannot. */
bool census_deal(struct dealer *dealer, struct error *error);

#endif
