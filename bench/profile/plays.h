/* Plays the chosen turn under a profiler, as often as its figures need. */
#ifndef CG_BENCH_PROFILE_PLAYS_H
#define CG_BENCH_PROFILE_PLAYS_H

#include "bench/revisions/sides.h"
#include "bench/turns/call_graph.h"
#include "runner/match/recording.h"

/* It starts as all zeroes. */
typedef struct cg_turn_profile {
    GHashTable *graph; /* of the new bot */
    char *text;        /* the same, in callgrind's format */
    bool is_cut_off;
    GHashTable *base; /* a graph in which only `self` counts; NULL if there is no base */
} cg_turn_profile;

/* Profiles the recording's last turn. The base takes part if it has a player. */
bool cg_profile_turn(cg_turn_profile *profile, const cg_sides *sides, const cg_recording *recording,
                     GError **error);
void cg_turn_profile_clear(cg_turn_profile *profile);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cg_turn_profile, cg_turn_profile_clear)

#endif
