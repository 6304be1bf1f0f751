/* Makes the two players of a comparison, from files or from revisions. */
#ifndef CG_BENCH_REVISIONS_SIDES_H
#define CG_BENCH_REVISIONS_SIDES_H

#include "base/scratch.h"
#include "judge/settings.h"
#include "results/sink.h"

/* Pairs of values go by side. */
enum { CG_BASE, CG_NEW };

typedef struct cg_sides {
    /* The caller sets these, and the rest starts as zeroes. A revision is NULL for the file as it
     * is now. */
    cg_settings settings[2];
    const char *revisions[2];

    cg_player *players[2];
    cg_language *languages[2]; /* that those borrow */
    cg_scratch *scratch;
} cg_sides;

/* CG_ERROR_INVALID says that the bot does not exist at its revision, or does not build there. Only
 * the new bot gets the opponents, which are as they are now. */
bool cg_make_side(cg_sides *sides, int side, cg_sink sink, GError **error);
/* The new bot's settings, less the flags for a compiler that the base does not share. */
cg_settings cg_shared_settings(const cg_sides *sides);

void cg_sides_clear(cg_sides *sides);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cg_sides, cg_sides_clear)

/* One turn of one case. It starts as all zeroes, and owns its strings. */
typedef struct cg_turn_place {
    char *case_name;
    char *case_words; /* as from cg_case_words */
    cg_rules rules;
    long turn;
} cg_turn_place;

/* Makes `place` that turn of the case of `other`. */
void cg_turn_place_set(cg_turn_place *place, const cg_turn_place *other, long turn);
void cg_turn_place_clear(cg_turn_place *place);

/* Names the place, if there is one, in a `comparison` record. A row that is slower also gets the
 * command that profiles both sides there. */
void cg_point_row_at(cg_record *record, const cg_turn_place *place, const cg_sides *sides);

#endif
