/* Chooses the turn to profile. */
#ifndef CG_BENCH_PROFILE_CHOICE_H
#define CG_BENCH_PROFILE_CHOICE_H

#include "bench/profile/profile.h"
#include "runner/match/recording.h"

/* Returns the new bot's input up to that turn, and sets `*case_name`. `sides` have their players.
 */
cg_recording *cg_choose_turn(const cg_profile_plan *plan, const cg_sides *sides, char **case_name,
                             GError **error);

#endif
