/* A case of either episode, and its text. */
#ifndef CG_CORE_FALL2_CASE_H
#define CG_CORE_FALL2_CASE_H

#include "core/fall2/position.h"
#include "core/game.h"

enum { CG_FALL_LAST_ARRIVAL = 999 };

/* All that is unused is zero, so that equal cases have equal bytes. A type 0 room is not locked. */
typedef struct cg_fall {
    cg_case head;
    cg_fall_grid grid;
    int rock_count;
    cg_fall_arrival arrivals[CG_FALL_ROCKS];
    cg_spot start;
} cg_fall;

extern const cg_game cg_fall2_game, cg_fall3_game;

static inline const cg_fall *cg_as_fall(const cg_case *instance) {
    return (const cg_fall *)instance;
}

static inline int cg_fall_episode(const cg_fall *fall) {
    return fall->head.game == &cg_fall3_game ? 3 : 2;
}

/* Makes it a case of that game, with no rooms yet. */
void cg_fall_clear(cg_fall *fall, const cg_game *game);

/* The position of the first turn. */
cg_fall_position cg_fall_opening(const cg_fall *fall);

/* As cg_game's parse and print. */
cg_case *cg_fall_parse(const cg_game *game, cg_reader *reader, cg_error *error);
char *cg_fall_print(const cg_case *instance, cg_form form);

#endif
