/* Counts two bots' instructions on the same input, and notices if the counts cannot be trusted. */
#ifndef CG_BENCH_TURNS_SAMPLES_H
#define CG_BENCH_TURNS_SAMPLES_H

#include "bench/revisions/sides.h"
#include "bench/turns/probe.h"

/* It starts as all zeroes. */
typedef struct cg_sampler {
    const cg_sides *sides;
    double threshold;
    double noise;   /* a smaller change in a turn's count says nothing */
    char *unsteady; /* why the counts cannot be trusted, or NULL */
    char *left_out; /* why some later turns could not be counted, or NULL */

    cg_probe *probes[2];
    cg_pool *pool;
    bool has_counted;
} cg_sampler;

/* Borrows the sides, whose players have been through cg_steady_player. */
bool cg_sampler_open(cg_sampler *sampler, const cg_sides *sides, double threshold, GError **error);
void cg_sampler_clear(cg_sampler *sampler);

/* Both bots' counts on one recording. It is a GRcBox. */
typedef struct cg_sample {
    cg_recording *recording;
    GPtrArray *readings; /* by side */
} cg_sample;

void cg_sample_unref(cg_sample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_sample, cg_sample_unref)

static inline double cg_count_of(const cg_sample *sample, int side, guint turn) {
    return (double)cg_cost_of(sample->readings->pdata[side], turn);
}

/* Counts both bots on the input of one side's game, for as many turns as both answer. `*taken`
 * stays NULL if there are none, or the counts cannot be trusted. */
bool cg_take_sample(cg_sampler *sampler, cg_match *const games[2], int whose, cg_sample **taken,
                    GError **error);

/* Counts a sample again up to a turn, from 0, that has risen. The counts are trusted no more unless
 * it rises by nearly as much again. */
bool cg_repeat_rise(cg_sampler *sampler, const cg_sample *sample, guint turn, GError **error);

#endif
