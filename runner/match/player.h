/* A bot that is ready to start, and the limits under which it plays. */
#ifndef CG_RUNNER_MATCH_PLAYER_H
#define CG_RUNNER_MATCH_PLAYER_H

#include "core/game.h"
#include "runner/language/languages.h"
#include "runner/match/bot_files.h"
#include "runner/match/match.h"

typedef struct cg_trust cg_trust; /* see runner/match/trust.h */

/* CG_MAX_IN_OUT_MIB limits the input of an in/out test, and its output. */
enum { CG_MAX_IN_OUT_MIB = 64, CG_MEMORY_MB = 768, CG_STACK_MB = 8, CG_STDERR_KEPT = 4096 };

/* A limit of 0 is none. */
typedef struct cg_limits {
    int first_turn_ms, later_turn_ms, memory_mb;
    bool first_is_chosen, later_is_chosen; /* by the user, and so in place of a referee's */
    bool grace; /* the SDK's: two turns of a game may each overrun by up to 50 ms */
} cg_limits;

typedef struct cg_player {
    char *name;                  /* the bot as the user named it */
    char **argv, **envp;         /* argv[0] is a path */
    char *folder;                /* where it runs, or NULL for the current folder */
    const cg_language *language; /* of its source, or else of its runtime; may be NULL */
    GRegex *copy_finder;         /* for a source: see cg_copy_finder */
    char *source;                /* its path, for messages */
    char *version;               /* tells it from another bot of that name; may be NULL */
    char *toolchain_note;        /* if its toolchain's version is not the site's; may be NULL */
    char *bad_place; /* "FILE:LINE" of the first line of its source that is not UTF-8, or NULL */
    char **source_files; /* as in cg_source: NULL unless it is a bundle */
    cg_bot_files *files;
    cg_limits limits;
    size_t stderr_kept;     /* how many bytes of the end of its standard error to keep */
    cg_limits shown_limits; /* what its times are shown against, if that is not CodinGame's own */
    bool sanitized, keeps_input, in_empty_folder;
    bool traced; /* it counts the blocks of its code that run */
    /* The players that it meets in a game with several seats. With none, it plays itself. */
    GPtrArray *opponents;
    /* These three are NULL unless it has a warm runtime. */
    char **warm_argv, **warm_envp;
    cg_trust *trust;
} cg_player;

/* CodinGame's limits. */
cg_limits cg_limits_of(const cg_game *game);

/* Copies its arguments and finds the program. `env`, which may be NULL, holds "NAME=VALUE"
 * settings. With a NULL `language` it is that of the program, if that is a known runtime. */
cg_player *cg_player_new(const char *name, const cg_language *language, const char *const *argv,
                         const char *const *env, cg_limits limits, GError **error);

/* Says that it was built from a copy, with that name, of this source. */
void cg_player_set_source(cg_player *player, const char *source, const char *copy_name);

/* Gives it a warm runtime, which `argv` starts with the library `preload` (may be NULL) loaded
 * first. It takes `trust`. */
void cg_player_set_warm(cg_player *player, const char *const *argv, const char *preload,
                        cg_trust *trust);

/* Lets it find its build from any folder, and makes it run in this one, which may be NULL. */
void cg_player_move(cg_player *player, const char *folder);

/* Whether it is a source in Python. */
bool cg_player_is_python(const cg_player *player);

/* All that a host needs to know of a player, besides how to start it. It holds no pointer. */
typedef struct cg_terms {
    cg_limits limits;
    int start_up_ms; /* how much longer than its limit a first turn may take, for its runtime */
    size_t stderr_kept;
    bool needs_terminal, keeps_input, traced, warm;
} cg_terms;

/* A floating "(ayv)": its cg_terms and its launch. `program` is started in place of argv[0], or if
 * it is NULL the warm runtime. */
GVariant *cg_player_value(const cg_player *player, const cg_game *game, const char *program);

/* The name of a hard limit of the shell that may be too low for a runtime, such as "-v", or NULL.
 */
const char *cg_tight_shell_limit(void);

void cg_player_free(cg_player *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_player, cg_player_free)

/* False, with an error that names the cause, if the match must not be held against the bot. */
bool cg_bot_had_its_chance(const cg_player *player, const cg_match *match, GError **error);

/* Where the bot crashed and how, such as "KeyError at line 12". If its last words do not show that,
 * it is how its process ended. NULL unless the verdict is a crash. */
char *cg_crash_place(const cg_player *player, const cg_match *match);

/* A hash of that place without its numbers, so it stays the same when the source is edited. */
guint cg_crash_kind(const cg_player *player, const cg_match *match);

#endif
