/* One record of an ANSWERS file whose records say which case they are for. */
#ifndef DATASET_GRADE_LOG_RECORD_H
#define DATASET_GRADE_LOG_RECORD_H

#include "dataset/grade/join.h"
#include "format/input.h"
#include "format/jsonl/record.h"

/* The CSV is that of `solve`. */
enum log_format { LOG_JSON, LOG_CSV, LOG_CSV_WITH_IDS };

/* Starts zeroed but for the first two. For one thread at a time. */
struct log_parser {
    enum log_format format;
    const struct field_paths *fields;
    struct record record; /* has the flaw, or `out_of_memory`, after a failure */
    struct buffer texts;  /* of the claims so far */
    struct buffer scratch;
};

/* Sets all of `logged` but its line. */
bool log_parse_record(struct log_parser *parser, struct text record, struct logged_claim *logged);

void log_parser_free(struct log_parser *parser);

/* A case's id as a CSV log's is compared, or no text where it would be an empty field. */
struct text log_csv_id(struct text id, struct buffer *scratch);

#endif
