/* How the terminal shows each kind of game. No other view asks which kind it has. */
#ifndef CGRIG_CLI_VIEWS_KINDS_H
#define CGRIG_CLI_VIEWS_KINDS_H

#include "results/record.h"

typedef struct cli_kind {
    void (*view_loss)(const cg_game_result *game);  /* the position in which it was lost */
    void (*view_trace)(const cg_game_result *game); /* every turn */
    /* One line for each game of a file, or NULL. */
    void (*view_in_list)(const cg_game_result *game, int limit_ms);
    /* The rows of a summary's latency. A game that has no turns has no `later` row. */
    const char *first, *first_warm, *later;
} cli_kind;

const cli_kind *cli_kind_of(const cg_game *game);

#endif
