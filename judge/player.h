/* Makes a player of the bot that the settings name, building it if it is a source. */
#ifndef CG_JUDGE_PLAYER_H
#define CG_JUDGE_PLAYER_H

#include "judge/settings.h"
#include "results/sink.h"
#include "runner/language/site.h"

/* All but the settings and the sink may be left 0. */
typedef struct cg_player_plan {
    const cg_settings *settings;
    cg_sink sink;
    bool coverage;        /* it is a second build, which counts the blocks of its code that run */
    const char *name;     /* what records call it, in place of its file */
    bool shows_cflags;    /* in its name, as another bot has other flags */
    cg_site_report *site; /* gets what would be different on CodinGame */
    /* These are for a file from a revision. */
    const char *shown_path; /* as the user named it */
    const char *folder;     /* the current folder in that revision */
    const cg_language *language;
    char **env; /* "NAME=VALUE" */
} cg_player_plan;

cg_player *cg_make_player(cg_player_plan plan, GError **error);

/* Builds the bots of `settings->against` as the player's opponents. cg_make_player has done so for
 * its own settings. */
bool cg_add_opponents(cg_player *player, const cg_settings *settings, cg_sink sink, GError **error);

/* The settings under which one of those plays. They borrow. */
cg_settings cg_opponent_settings(const cg_settings *settings, const char *file);

/* Call after the last game. */
void cg_warn_if_replaced(const cg_player *player, cg_sink sink);

#endif
