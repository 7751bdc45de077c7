/* Which of their limits N, M and T reach. Polygon asks a validator for this, in order to warn of
 * test data that never does. */
#ifndef DATASET_VALIDATE_BOUNDS_H
#define DATASET_VALIDATE_BOUNDS_H

#include "base/buffer.h"
#include "format/case_list.h"
#include "format/strict/rules.h"

/* For N, M and T. Starts zeroed. */
struct bounds {
    bool least[3], most[3];
};

void bounds_add(struct bounds *bounds, const struct case_list *cases, struct strict_rules rules);

/* As testlib's overview log. */
void bounds_write(struct buffer *out, const struct bounds *bounds);

#endif
