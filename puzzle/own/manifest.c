#include "puzzle/own/manifest.h"

#include "base/ini.h"
#include "base/text.h"
#include "core/game.h"

#include <math.h>
#include <string.h>

enum { DEFAULT_MAX_SIZE = 100, MOST_SIZE = 100000000 };

static const char *const keys[CG_SETTINGS + 1] = {[CG_NAME] = "name",
                                                  [CG_REFEREE_PROGRAM] = "referee",
                                                  [CG_SDK_CLASSPATH] = "sdk-classpath",
                                                  [CG_CASES] = "cases",
                                                  [CG_GENERATOR] = "generator",
                                                  [CG_MAX_SIZE] = "max-size",
                                                  [CG_REFERENCE] = "reference",
                                                  [CG_VALIDATOR] = "validator",
                                                  [CG_CHECKER] = "checker",
                                                  [CG_SIMPLEST] = "simplest",
                                                  [CG_SCORE] = "score",
                                                  [CG_BETTER] = "better",
                                                  [CG_PLAYERS] = "players",
                                                  [CG_LEAGUE] = "league",
                                                  [CG_DISQUALIFIED_SCORE] = "disqualified-score"};

typedef struct reading {
    cg_manifest *manifest;
    cg_ini ini;
    int line;
    GError **error;
} reading;

#define refuse(r, ...) cg_ini_refuse((r)->ini.file, (r)->line, (r)->error, __VA_ARGS__)

/* Moves to the setting's line if it was given. */
static const char *at_setting(reading *r, cg_setting_name name) {
    if (r->manifest->values[name])
        r->line = r->manifest->lines[name];
    return r->manifest->values[name];
}

static bool check_values(reading *r) {
    cg_manifest *manifest = r->manifest;
    guint64 size = DEFAULT_MAX_SIZE;
    const char *value = at_setting(r, CG_MAX_SIZE);
    if (value && !g_ascii_string_to_unsigned(value, 10, 1, MOST_SIZE, &size, NULL))
        return refuse(r, "max-size is \"%.40s\", expected a whole number from 1 to %d", value,
                      MOST_SIZE);
    manifest->max_size = (int)size;
    value = at_setting(r, CG_SIMPLEST);
    if (value && (value[1] || !g_ascii_isgraph(*value)))
        return refuse(r, "simplest is \"%.40s\", expected one ASCII character", value);
    value = at_setting(r, CG_BETTER);
    manifest->lower_is_better = g_strcmp0(value, "lower") == 0;
    if (value && !manifest->lower_is_better && strcmp(value, "higher") != 0)
        return refuse(r, "better is \"%.40s\", expected higher or lower", value);
    return true;
}

/* A game for one to four is played by two to four, as one alone has no rank. */
static bool set_players(cg_manifest *manifest, const char *least, const char *most) {
    guint64 low, high;
    if (!g_ascii_string_to_unsigned(least, 10, 1, CG_MAX_SEATS, &low, NULL) ||
        !g_ascii_string_to_unsigned(most, 10, low, CG_MAX_SEATS, &high, NULL))
        return false;
    manifest->least_players = high > 1 ? (int)MAX(low, 2) : 0;
    manifest->most_players = high > 1 ? (int)high : 0;
    return true;
}

static bool check_contest_values(reading *r) {
    cg_manifest *manifest = r->manifest;
    const char *value = at_setting(r, CG_PLAYERS);
    g_auto(GStrv) ends = value ? g_strsplit(value, "-", 2) : NULL;
    if (value &&
        !set_players(manifest, g_strstrip(ends[0]), ends[1] ? g_strstrip(ends[1]) : ends[0]))
        return refuse(r, "players is \"%.40s\", expected a number or a range such as 2-4, up to %d",
                      value, CG_MAX_SEATS);
    guint64 league = 0;
    value = at_setting(r, CG_LEAGUE);
    if (value && !g_ascii_string_to_unsigned(value, 10, 1, CG_MOST_LEAGUES, &league, NULL))
        return refuse(r, "league is \"%.40s\", expected a whole number from 1 to %d", value,
                      CG_MOST_LEAGUES);
    manifest->league = (int)league;
    gint64 score = -1;
    value = at_setting(r, CG_DISQUALIFIED_SCORE);
    bool is_none = g_strcmp0(value, "none") == 0;
    if (value && !is_none &&
        !g_ascii_string_to_signed(value, 10, G_MININT32, G_MAXINT32, &score, NULL))
        return refuse(r, "disqualified-score is \"%.40s\", expected a whole number or none", value);
    manifest->disqualified_score = is_none ? NAN : (double)score;
    return true;
}

static bool check_together(reading *r) {
    char *const *values = r->manifest->values;
    bool sdk = cg_manifest_is_sdk(r->manifest), refereed = sdk || values[CG_REFEREE_PROGRAM];
    if (values[CG_REFEREE_PROGRAM] && at_setting(r, CG_SDK_CLASSPATH))
        return refuse(r, "give %s or %s, not both", keys[CG_REFEREE_PROGRAM],
                      keys[CG_SDK_CLASSPATH]);
    if (refereed && at_setting(r, CG_CHECKER))
        return refuse(r, "%s is for in/out puzzles, and this one has a referee", keys[CG_CHECKER]);
    if (!refereed && at_setting(r, CG_SCORE))
        return refuse(r, "%s needs a referee", keys[CG_SCORE]);
    if (!refereed && at_setting(r, CG_PLAYERS))
        return refuse(r, "%s needs a referee", keys[CG_PLAYERS]);
    if (!refereed && at_setting(r, CG_LEAGUE))
        return refuse(r, "%s needs a referee", keys[CG_LEAGUE]);
    if (!values[CG_SCORE] && !sdk && at_setting(r, CG_BETTER))
        return refuse(r, "%s needs a score", keys[CG_BETTER]);
    return true;
}

bool cg_manifest_parse(cg_manifest *manifest, const char *file, const char *text, size_t size,
                       GError **error) {
    reading r = {
        .manifest = manifest,
        .ini = {.file = file,
                .name = "puzzle",
                .group = {.keys = keys, .values = manifest->values, .lines = manifest->lines}},
        .line = 1,
        .error = error};
    if (!cg_ini_parse(&r.ini, text, size, error))
        return false;
    if (!check_values(&r) || !check_contest_values(&r))
        return false;
    return check_together(&r);
}

/* config.ini is a Java properties file: it has no groups, and a colon may stand for "=". */
static char *property(const char *text, const char *key) {
    g_autoptr(GString) plain = cg_plain_text(text, strlen(text));
    g_autofree char *pattern = g_strdup_printf("(?m)^[ \\t]*%s[ \\t]*[=:][ \\t]*(.*\\S)", key);
    return cg_first_match(pattern, plain->str);
}

bool cg_manifest_add_config(cg_manifest *manifest, const char *file, const char *text,
                            GError **error) {
    g_autofree char *least = property(text, "min_players"), *most = property(text, "max_players");
    if (!manifest->values[CG_PLAYERS] && (least || most) &&
        !set_players(manifest, least ? least : most, most ? most : least))
        return cg_throw_invalid(
            error,
            "%s: min_players and max_players must be whole numbers from 1 to %d, the least first",
            file, CG_MAX_SEATS);
    if (manifest->most_players)
        return true;
    g_autofree char *order = property(text, "sorting_order");
    if (!manifest->values[CG_SCORE])
        manifest->values[CG_SCORE] = property(text, "criteria");
    if (!manifest->values[CG_BETTER])
        manifest->lower_is_better = order && g_ascii_strcasecmp(order, "asc") == 0;
    return true;
}

bool cg_manifest_check_players(const cg_manifest *manifest, const char *file, GError **error) {
    static const cg_setting_name solo_only[] = {CG_REFERENCE, CG_VALIDATOR, CG_SIMPLEST, CG_SCORE,
                                                CG_BETTER};
    for (size_t i = 0; manifest->most_players && i < G_N_ELEMENTS(solo_only); i++) {
        if (manifest->values[solo_only[i]])
            return cg_ini_refuse(file, manifest->lines[solo_only[i]], error,
                                 "%s is for solo puzzles, and this game has several players",
                                 keys[solo_only[i]]);
    }
    if (!manifest->most_players && manifest->values[CG_DISQUALIFIED_SCORE])
        return cg_ini_refuse(file, manifest->lines[CG_DISQUALIFIED_SCORE], error,
                             "%s needs a line such as players = 2", keys[CG_DISQUALIFIED_SCORE]);
    return true;
}

void cg_manifest_clear(cg_manifest *manifest) {
    for (int i = 0; i < CG_SETTINGS; i++)
        g_clear_pointer(&manifest->values[i], g_free);
}
