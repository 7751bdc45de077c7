/* An audit's findings, for people and for programs. */
#ifndef DATASET_AUDIT_AUDIT_REPORT_H
#define DATASET_AUDIT_AUDIT_REPORT_H

#include "dataset/audit/audit.h"

void audit_report_text(struct buffer *out, const struct audit_findings *findings);
void audit_report_json(struct buffer *out, const struct audit_findings *findings);

#endif
