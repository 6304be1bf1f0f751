/* Shows what `stress` reports in a terminal. */
#ifndef CG_CLI_VIEWS_STRESS_H
#define CG_CLI_VIEWS_STRESS_H

#include "results/record.h"

/* Shows a finding or a `stress` record. Other records are passed over. */
void cli_view_stress(const cg_record *record);

#endif
