/* Reads a source as pasting it into CodinGame would give it. */
#ifndef CG_RUNNER_LANGUAGE_SOURCE_H
#define CG_RUNNER_LANGUAGE_SOURCE_H

#include "base/error.h"

typedef struct cg_source {
    char *text;    /* UTF-8, with no byte order mark, and LF for CRLF */
    bool is_clean; /* the file holds exactly that text */
    int bad_line;  /* the first that is not UTF-8, or 0. Each such byte has become U+FFFD */
    /* The rest is NULL unless cg_source_bundle has put other files in. */
    char *marked;   /* the same text, with a #line wherever another file begins or goes on */
    char **files;   /* their paths as they are shown, with the source's own first */
    char *bad_file; /* the one that has `bad_line` */
} cg_source;

bool cg_source_read(cg_source *source, const char *path, GError **error);

typedef struct cg_bundling {
    const char *path;
    const char *shown; /* what #line is to call that file, or NULL for its path */
    const char *root; /* where an include that is not beside its file is looked for; if NULL, in the
                         folder of `path` */
    const char *cflags; /* a source that they name, or its object, is built apart, and so is left
                           out; may be NULL */
} cg_bundling;

/* Reads a C or C++ source with its own files put in: each #include "..." that is found, and for a
 * header x.h the source x.c or x.cpp. */
bool cg_source_bundle(cg_source *source, cg_bundling bundling, GError **error);

void cg_source_clear(cg_source *source);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cg_source, cg_source_clear)

#endif
