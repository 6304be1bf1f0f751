/* The options that `compare` and `history` share. */
#ifndef CG_CLI_MEASURING_H
#define CG_CLI_MEASURING_H

#include "bench/compare.h"
#include "bench/revision.h"
#include "cli/options.h"

extern const GOptionEntry cli_measuring_options[];

cg_comparison cli_comparison(double default_seconds, cg_sink sink);

/* Not yet opened. */
cg_builder cli_builder(cg_sink sink);

#endif
