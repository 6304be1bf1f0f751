/* The options that `compare`, `history` and `bench` share. */
#ifndef CG_CLI_OPTIONS_MEASURING_H
#define CG_CLI_OPTIONS_MEASURING_H

#include "bench/compare/programs.h"
#include "bench/revisions/builder.h"
#include "cli/options/options.h"

extern const GOptionEntry cli_measuring_options[], cli_timeout_option[];

double cli_benchmark_timeout(void);

cg_comparison_plan cli_comparison_plan(double default_seconds, cg_sink sink);

/* Whether --target or --build was given. */
bool cli_builds_benchmarks(void);

/* Not yet opened. */
cg_builder cli_builder(cg_sink sink);

#endif
