/* Plays a recording to a bot under a profiler, which tells what each turn cost. */
#ifndef CG_BENCH_TURNS_PROBE_H
#define CG_BENCH_TURNS_PROBE_H

#include "runner/match/pool.h"
#include "runner/match/recording.h"

typedef enum cg_probe_kind {
    CG_COUNTS, /* instructions, under callgrind */
    CG_CALLS,  /* costs by function: under callgrind, or for Python in nanoseconds under cProfile */
    CG_STEPS   /* for Python: the bytecodes and calls of each function, in the last turn only */
} cg_probe_kind;

typedef struct cg_probe cg_probe;

/* Makes the bot keep its input and play alike in every process, as far as its runtime decides that.
 * Call it before the bot's first game. */
void cg_steady_player(cg_player *bot);

/* Borrows the bot. It is an error if that is neither native nor Python. */
cg_probe *cg_probe_new(const cg_player *bot, cg_probe_kind kind, GError **error);
void cg_probe_free(cg_probe *probe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_probe, cg_probe_free)

/* From now on the bot's clocks run as much slower as callgrind makes it, or else as usual. A
 * deadline that it meets without callgrind is then met under it too. */
void cg_probe_slow_clocks(cg_probe *probe, bool are_slow);

/* What one play gave. It has the turns that were answered, and one more if that was cut off. */
typedef struct cg_reading {
    GArray *costs;   /* a long for each turn */
    char *last_part; /* the last turn's profile, as a whole file in callgrind's format */
    bool is_cut_off; /* the last turn took too long */
    cg_match *match;
} cg_reading;

void cg_reading_free(cg_reading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_reading, cg_reading_free)

static inline long cg_cost_of(const cg_reading *reading, guint turn) {
    return g_array_index(reading->costs, long, turn);
}

/* Plays the recording to one or two probes side by side, and returns an array that owns their
 * readings. The pool is for cg_game_of_recordings, and the probes outlast it. */
GPtrArray *cg_probes_play(cg_pool *pool, cg_probe *const *probes, int count,
                          const cg_recording *recording, GError **error);

/* False, with an error that says what happened, unless the reading has all of the recording's
 * turns. */
bool cg_reading_is_whole(const cg_reading *reading, const cg_player *bot,
                         const cg_recording *recording, GError **error);

#endif
