/* Text as people save it. */
#ifndef CGRIG_BASE_TEXT_H
#define CGRIG_BASE_TEXT_H

#include <glib.h>

/* How many of these bytes are a byte order mark at their start. */
size_t cg_bom_size(const char *bytes, size_t size);

/* A copy with no such mark, and with LF for each CRLF or CR. */
GString *cg_plain_text(const char *bytes, size_t size);

/* The first line that is not UTF-8, from 1, or 0 if there is none. */
long cg_line_that_is_not_utf8(const GString *text);

#endif
