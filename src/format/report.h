/* Lines on standard error. They are escaped for the terminal, and allocate nothing. */
#ifndef FORMAT_REPORT_H
#define FORMAT_REPORT_H

#include "base/error.h"

void report_line(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Prints nothing where there is no error, or only a closed pipe. */
void report_error(const struct error *error);

#endif
