/* What `grade` prints. */
#ifndef DATASET_GRADE_SUMMARY_H
#define DATASET_GRADE_SUMMARY_H

#include "dataset/grade/grade.h"

void grade_write_table(struct buffer *out, const struct grade *grade);
void grade_write_json(struct buffer *out, const struct grade *grade);

#endif
