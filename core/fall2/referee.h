/* The referee of both episodes, as the functions of a cg_game. */
#ifndef CG_CORE_FALL2_REFEREE_H
#define CG_CORE_FALL2_REFEREE_H

#include "core/fall2/facts.h"
#include "core/fall2/picture.h"

extern const char *const cg_fall_verdicts[];

cg_play *cg_fall_start(const cg_case *instance, cg_rules rules, cg_step *step);
void cg_fall_take_answer(cg_play *play, const char *text, size_t size, cg_step *step);
void cg_fall_end_play(cg_play *play);
void cg_fall_draw_play(cg_play *play, cg_frame *frame);
cg_solution cg_fall_solve_play(const cg_play *play, bool with_answers);
cg_blame cg_fall_blame_play(cg_play *play, const char *verdict);

/* The fields of cg_game that the episodes have in common. */
#define CG_FALL_GAME                                                                               \
    .first_turn_ms = 1000, .later_turn_ms = 150, .verdicts = cg_fall_verdicts,                     \
    .has_choices = true, .print = cg_fall_print, .start = cg_fall_start,                           \
    .answer = cg_fall_take_answer, .end = cg_fall_end_play, .facts = cg_fall_facts,                \
    .feature_kind = "kinds of case", .draw = cg_fall_draw_play,                                    \
    .legend = {.tiles = cg_fall_tiles,                                                             \
               .tile_count = CG_FALL_TILES,                                                        \
               .piece_kinds = cg_fall_piece_kinds,                                                 \
               .piece_kind_count = CG_FALL_PIECE_KINDS},                                           \
    .solve = cg_fall_solve_play, .is_fair = cg_fall_is_fair, .blame = cg_fall_blame_play

#endif
