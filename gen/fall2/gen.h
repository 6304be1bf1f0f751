/* The generator of both episodes, as the functions of a cg_generator. */
#ifndef CG_GEN_FALL2_GEN_H
#define CG_GEN_FALL2_GEN_H

#include "gen/gen.h"

#include "core/fall2/case.h"

enum { CG_FALL_WIDTH_OPTION, CG_FALL_HEIGHT_OPTION, CG_FALL_ROCKS_OPTION };

extern const cg_generator cg_fall2_generator, cg_fall3_generator;

bool cg_fall_is_feasible(const cg_recipe *recipe, cg_error *error);
cg_case *cg_fall_generate(const cg_recipe *recipe, uint64_t index, cg_rng *rng);
cg_case *cg_fall_stress_case(const cg_generator *generator, uint64_t index, cg_rng *rng);

/* The fields of cg_generator that the episodes have in common. */
#define CG_FALL_GENERATOR                                                                          \
    .options = {[CG_FALL_WIDTH_OPTION] = {.name = "width",                                         \
                                          .help = "fall2, fall3: columns, at most 20",             \
                                          .min = 1,                                                \
                                          .max = CG_FALL_SIDE},                                    \
                [CG_FALL_HEIGHT_OPTION] = {.name = "height",                                       \
                                           .help = "fall2, fall3: rows, at most 20",               \
                                           .min = 1,                                               \
                                           .max = CG_FALL_SIDE},                                   \
                [CG_FALL_ROCKS_OPTION] = {.name = "rocks",                                         \
                                          .help = "fall2, fall3: rocks (default 0-10)",            \
                                          .min = 0,                                                \
                                          .max = CG_FALL_ROCKS}},                                  \
    .feasible = cg_fall_is_feasible, .generate = cg_fall_generate, .mutate = cg_fall_mutate,       \
    .shrinker = &cg_fall_shrinker

cg_case *cg_fall_mutate(const cg_case *instance, cg_rng *rng);

extern const cg_shrinker cg_fall_shrinker;

#endif
