/* Chooses what of merged results goes into the page, so that it stays under 5 MB. */
#ifndef CG_CLI_VIEWS_PAGE_DATA_H
#define CG_CLI_VIEWS_PAGE_DATA_H

#include "results/merge.h"

/* The JSON that cli/page/page.js reads, safe to put in a script element. The caller frees it. */
char *cli_page_data(const cg_results *results);

#endif
