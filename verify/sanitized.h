/* Plays under sanitizers the regressions whose error only a sanitizer showed. The site's build may
 * win such a case with the bug still there. */
#ifndef CG_VERIFY_SANITIZED_H
#define CG_VERIFY_SANITIZED_H

#include "stress/search.h"

/* `plan` is for the site's build. `requests` has a cg_match_request for each game to play, and the
 * plan's sink gets a record for each that still fails. */
bool cg_play_sanitized(cg_stress plan, const GArray *requests, cg_pool *pool, GError **error);

#endif
