/* How a bot is to be played. Each flag that changes that is one row of cg_play_flags, from which
 * follow the command line's options, the command that replays a game, a run's identity, and
 * readiness. */
#ifndef CG_JUDGE_SETTINGS_H
#define CG_JUDGE_SETTINGS_H

#include "runner/match/player.h"

/* All of it is borrowed. */
typedef struct cg_settings {
    const char *program; /* how the user calls cgrig */
    const cg_game *game;
    /* The bot: one of these two, or neither for the game's own. */
    const char *file;
    char **command;
    const char *revision; /* at which `judge` takes the file, or NULL */
    cg_rules rules;       /* of the cases that bring none */
    bool rules_are_given; /* on the command line, and so for every case */
    bool both_rules;      /* each case is played under every rule set that differs */
    bool ignores_project;
    bool warm; /* the bot is to have a warm runtime, if its language has one */

    /* The rest belongs to cg_play_flags. */
    const char *cflags, *build;
    int first_turn_ms, turn_ms;
    gboolean sanitize, no_limits, grace, lenient, empty_folder;
    int players, league;
    char **against, **parameters; /* NULL-terminated; an empty `against` overrides a project's */
} cg_settings;

/* The type of a flag's field, which is 0 or NULL if the flag was not given. */
typedef enum cg_flag_type { CG_SWITCH, CG_NUMBER, CG_WORDS_FOR_BOT, CG_LIST } cg_flag_type;

typedef struct cg_play_flag {
    const char *name;
    size_t offset; /* in cg_settings */
    const char *help;
    const char *placeholder; /* for its value */
    cg_flag_type type;
    int most; /* for CG_NUMBER */
    /* Says what makes the flag do nothing, or is NULL where it works. This function may be NULL. */
    const char *(*ignored_with)(const cg_settings *settings);
    /* Whether it changes nothing that could help a bot. If this is NULL, it always may. */
    bool (*is_as_strict)(const cg_settings *settings);
} cg_play_flag;

/* It ends with a row that has no name. */
extern const cg_play_flag cg_play_flags[];

/* The limits under which the bot plays. */
cg_limits cg_limits_in_force(const cg_settings *settings);

/* The limits that its times are shown against: those that were chosen, or else CodinGame's. */
cg_limits cg_shown_limits(const cg_settings *settings);

/* How many rule sets each case is played under. */
int cg_rule_sets_to_play(const cg_settings *settings);

/* The name of the rules that are played, or NULL for a game that has no rule sets. */
const char *cg_rules_played(const cg_settings *settings);

/* Appends the flags and the bot, as another command would need them. `rules` may be NULL. */
void cg_repeat_settings(const cg_settings *settings, const char *rules, GString *command);

/* Adds a sentence for each flag that lets the bot win where on CodinGame it might not. */
void cg_list_differences(const cg_settings *settings, GPtrArray *sentences);

/* Tells of each flag that was given and does nothing. */
void cg_warn_of_ignored_flags(const cg_settings *settings,
                              void (*warn)(const char *format, ...) G_GNUC_PRINTF(1, 2));

/* What the shards of one run share, and no other run has. `more` tells the cases from others. */
typedef struct cg_run_id {
    char text[13];
} cg_run_id;
cg_run_id cg_run_id_of(const cg_settings *settings, const cg_player *player, const char *more);

#endif
