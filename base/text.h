/* Text as people save it, and what a pattern finds in it. */
#ifndef CGRIG_BASE_TEXT_H
#define CGRIG_BASE_TEXT_H

#include <glib.h>

/* How many of these bytes are a byte order mark at their start. */
size_t cg_bom_size(const char *bytes, size_t size);

/* A copy with no such mark, and with LF for each CRLF or CR. */
GString *cg_plain_text(const char *bytes, size_t size);

/* The first line that is not UTF-8, from 1, or 0 if there is none. */
long cg_line_that_is_not_utf8(const GString *text);

/* For each match of a regular expression, the last group that took part, or else the whole match.
 */
char **cg_matches(const char *pattern, const char *text);
/* The first of those, or NULL. */
char *cg_first_match(const char *pattern, const char *text);

#endif
