/* The two games as a library: parse a case, solve it, and referee a game turn by turn.
 *
 * This is the only installed header, and what it declares keeps working in later releases. There
 * is no global state. Running out of memory aborts. `rules` is "statement" or "referee". */
#ifndef CGRIG_H
#define CGRIG_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cg_puzzle cg_puzzle;
typedef struct cg_session cg_session;

/* Parses the text of one case of either game. If it is not valid, returns NULL and writes
 * "LINE:COLUMN: cause" to `error`, as snprintf would. */
cg_puzzle *cg_puzzle_parse(const char *text, size_t size, char *error, size_t error_size);
void cg_puzzle_free(cg_puzzle *puzzle);

/* "tunnel" or "chase". */
const char *cg_puzzle_game(const cg_puzzle *puzzle);

/* The lines that a bot reads before its first turn, to free(). */
char *cg_puzzle_setup(const cg_puzzle *puzzle);

/* A fastest win, one answer a line, to free(). It is empty if the case cannot be won, and NULL if
 * there are no such rules. */
char *cg_puzzle_solve(const cg_puzzle *puzzle, const char *rules);

/* Starts a game, or returns NULL if there are no such rules. The puzzle must outlive it. */
cg_session *cg_session_start(const cg_puzzle *puzzle, const char *rules);
void cg_session_free(cg_session *session);

/* The line that a bot reads in the coming turn, without its end. It lasts until the next call. */
const char *cg_session_prompt(cg_session *session);

/* Plays an answer, given without its line end. Returns NULL while the game goes on, and from then
 * on its verdict, such as "win" or "wall". */
const char *cg_session_answer(cg_session *session, const char *answer, size_t size);

#ifdef __cplusplus
}
#endif

#endif
