/* Documents written from the tables of commands and options at build time, so they cannot drift. */
#ifndef MANUAL_MANUAL_H
#define MANUAL_MANUAL_H

#include "base/buffer.h"

void manual_write_page(struct buffer *out);
void manual_write_completion(struct buffer *out);

#endif
