/* Makes the settings that lead into the work tree lead into a revision's copy of it. Otherwise an
 * old commit would be built and run with today's headers and modules. */
#ifndef CG_BENCH_REVISIONS_MOVED_H
#define CG_BENCH_REVISIONS_MOVED_H

#include "bench/revisions/export.h"
#include "runner/language/languages.h"

/* A "NAME=VALUE" for each search path of the environment that has to move. */
char **cg_moved_search_paths(const cg_exported_file *exported);

/* A copy of the language, whose builds get those search paths too. */
cg_language *cg_moved_language(const cg_language *language, const cg_exported_file *exported);

#endif
