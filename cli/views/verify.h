/* Shows what `verify` concluded. */
#ifndef CG_CLI_VIEWS_VERIFY_H
#define CG_CLI_VIEWS_VERIFY_H

#include "results/record.h"

/* Shows nothing for a record of another type. */
void cli_view_verify(const cg_record *record);

#endif
