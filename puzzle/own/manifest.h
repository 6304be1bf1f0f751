/* Reads puzzle.ini, and the part of an SDK's config.ini that says how a game is scored and how many
 * play. */
#ifndef CG_PUZZLE_OWN_MANIFEST_H
#define CG_PUZZLE_OWN_MANIFEST_H

#include "base/error.h"

typedef enum cg_setting_name {
    CG_NAME,
    CG_REFEREE_PROGRAM,
    CG_SDK_CLASSPATH,
    CG_CASES,
    CG_GENERATOR,
    CG_MAX_SIZE,
    CG_REFERENCE,
    CG_VALIDATOR,
    CG_CHECKER,
    CG_SIMPLEST,
    CG_SCORE,
    CG_BETTER,
    CG_PLAYERS,
    CG_LEAGUE,
    CG_DISQUALIFIED_SCORE,
    CG_SETTINGS
} cg_setting_name;

enum { CG_MOST_LEAGUES = 100 };

typedef struct cg_manifest {
    char *values[CG_SETTINGS]; /* NULL for one that is not given, and never empty */
    int lines[CG_SETTINGS];
    int max_size;
    bool lower_is_better;
    bool has_pom; /* the caller sets this: with no referee named, Maven builds an SDK's */
    int least_players, most_players; /* both 0 for a solo puzzle */
    int league;                      /* 0 if none is given */
    double disqualified_score;       /* NAN for none */
} cg_manifest;

/* `file` is for messages. The manifest starts as all zeroes but for `has_pom`, and is cleared
 * either way. */
bool cg_manifest_parse(cg_manifest *manifest, const char *file, const char *text, size_t size,
                       GError **error);

/* Takes the players, or else the score's key and direction, from a config.ini, unless puzzle.ini
 * gave them. */
bool cg_manifest_add_config(cg_manifest *manifest, const char *file, const char *text,
                            GError **error);

/* Call last. Refuses a setting that does not fit the number of players. */
bool cg_manifest_check_players(const cg_manifest *manifest, const char *file, GError **error);

static inline bool cg_manifest_is_sdk(const cg_manifest *manifest) {
    return manifest->values[CG_SDK_CLASSPATH] ||
           (manifest->has_pom && !manifest->values[CG_REFEREE_PROGRAM]);
}

void cg_manifest_clear(cg_manifest *manifest);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cg_manifest, cg_manifest_clear)

#endif
