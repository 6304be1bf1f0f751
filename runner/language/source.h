/* Reads a source as pasting it into CodinGame would give it. */
#ifndef CG_RUNNER_LANGUAGE_SOURCE_H
#define CG_RUNNER_LANGUAGE_SOURCE_H

#include "base/error.h"

typedef struct cg_source {
    char *text;    /* UTF-8, with no byte order mark, and LF for CRLF */
    bool is_clean; /* the file holds exactly that text */
    int bad_line;  /* the first that is not UTF-8, or 0. Each such byte has become U+FFFD */
} cg_source;

bool cg_source_read(cg_source *source, const char *path, GError **error);
void cg_source_clear(cg_source *source);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cg_source, cg_source_clear)

#endif
