/* The cases of a contest.
 *
 * A case is the game's parameters, as lines of KEY=VALUE. Lines whose keys start with "cgrig."
 * never reach the referee. They narrow the case to one game: a seat and an opponent. A saved game
 * also has all that the bot was told, and every seat's answers. */
#ifndef CG_PUZZLE_OWN_CONTEST_H
#define CG_PUZZLE_OWN_CONTEST_H

#include "puzzle/own/puzzle.h"

#define CG_OWN_KEY "cgrig."

/* What is wrong with a line that is meant for the referee, or NULL. */
const char *cg_flaw_in_parameter(const char *line);

/* Those lines of a case's text that are for the referee. */
char *cg_contest_parameters(const char *whole);

/* The value of the first line with that key after CG_OWN_KEY, or NULL. */
char *cg_contest_value(const cg_case *instance, const char *key);

cg_seating cg_contest_seating(const cg_case *instance);

/* Makes the puzzle's source, which is that of a solo puzzle, one of contests. */
void cg_make_contest_source(cg_own_puzzle *puzzle);

/* saved_game.c */

typedef struct cg_saved_turn {
    char *input;
    int answer_lines, limit_ms;
} cg_saved_turn;

typedef struct cg_saved_game {
    char *fault;                      /* the verdict of the bot's last turn, or NULL */
    GArray *turns;                    /* the bot's, as cg_saved_turn */
    GPtrArray *answers[CG_MAX_SEATS]; /* a seat that timed out has none from there on */
} cg_saved_game;

/* Any other case has no turns. The case's seat must be one of the game's. */
cg_saved_game *cg_saved_game_read(const cg_case *instance, GError **error);
void cg_saved_game_free(cg_saved_game *saved);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_saved_game, cg_saved_game_free)

/* False if the game was so long that the match has kept only part of it. */
bool cg_game_can_be_saved(const cg_match *match);

/* Appends the lines that save the game for the bot in that seat, if it can be saved. */
void cg_saved_game_write(GString *text, const cg_match *match, int seat);

#endif
