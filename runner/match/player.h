/* A bot that is ready to start, and the limits under which it plays. */
#ifndef CG_RUNNER_MATCH_PLAYER_H
#define CG_RUNNER_MATCH_PLAYER_H

#include "core/game.h"
#include "runner/match/bot_files.h"

enum { CG_MEMORY_MB = 768, CG_STACK_MB = 8, CG_STDERR_KEPT = 4096 };

/* A limit of 0 is none. */
typedef struct cg_limits {
    int first_turn_ms, later_turn_ms, memory_mb;
    bool first_is_chosen, later_is_chosen; /* by the user, and so in place of a referee's */
    bool grace; /* the SDK's: two turns of a game may each overrun by up to 50 ms */
} cg_limits;

typedef struct cg_player {
    char *name;          /* the bot as the user named it */
    char **argv, **envp; /* argv[0] is a path */
    char *folder;        /* where it runs, or NULL for the current folder */
    cg_bot_files *files;
    cg_limits limits;
    size_t stderr_kept; /* how many bytes of the end of its standard error to keep */
    bool sanitized, keeps_input;
} cg_player;

/* CodinGame's limits. */
cg_limits cg_limits_of(const cg_game *game);

/* Copies its arguments and finds the program. `env`, which may be NULL, holds "NAME=VALUE"
 * settings. */
cg_player *cg_player_new(const char *name, const char *const *argv, const char *const *env,
                         cg_limits limits, GError **error);
/* In a supervisor: sets what the bot inherits, so that the user's shell decides none of it. */
void cg_player_prepare_process(const cg_player *player);

cg_player *cg_player_copy(const cg_player *player);
void cg_player_free(cg_player *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_player, cg_player_free)

#endif
