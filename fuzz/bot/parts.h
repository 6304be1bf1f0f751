/* The parts of a bot's target, as they see each other. */
#ifndef CG_FUZZ_BOT_PARTS_H
#define CG_FUZZ_BOT_PARTS_H

#include "fuzz/bot/bot.h"
#include "runner/language/build.h"
#include "runner/process/pause.h"
#include "stress/search.h"

/* A build of the bot as the site makes it, with or without gcc's sanitizers. */
typedef struct cg_real_bot {
    cg_settings settings;
    cg_player *player; /* NULL for the sanitized build under --no-sanitize */
    cg_replayer replayer;
} cg_real_bot;

/* A target's data. */
typedef struct cg_fuzzed_bot {
    cg_bot_plan plan;
    const cg_game *game;
    cg_real_bot plain, sanitized;
    cg_pool *pool;     /* for games in new processes */
    char *findings;    /* the folder for lost cases */
    cg_built *built;   /* for the engines; NULL if it cannot run in them */
    cg_player *traced; /* for the slower search; NULL unless it takes that */
    long unconfirmed;
    bool is_too_deep; /* for the stack, whose frames sanitizers make several times as large */
} cg_fuzzed_bot;

/* cases.c: a corpus as cases. */

/* The case in a file or a text, or NULL if it holds none, or one that a right bot may lose. */
cg_case *cg_fair_case_in(const cg_game *game, const char *path);
cg_case *cg_fair_case_of(const cg_game *game, const char *text, size_t size);
/* All those in a folder, in an order that the seed decides. The array owns them. */
GPtrArray *cg_fair_cases_in(const cg_game *game, const char *folder, uint64_t seed);
bool cg_corpus_add_case(const char *corpus, const cg_case *instance, GError **error);
/* This is cg_target_kind's `seed`. */
bool cg_seed_bot(const cg_fuzz_target *target, const char *corpus, GError **error);

/* The rule set of the nth play of each case. */
cg_rules cg_nth_rules(const cg_settings *settings, int nth);

/* losses.c: games in new processes, which alone can be held against the bot. */

/* Plays a case that has failed elsewhere. If it fails here too, and in a new way, that is shrunk,
 * saved and reported. Otherwise it is counted as unconfirmed. */
bool cg_confirm_case(cg_fuzz_target *target, const cg_case *instance, GHashTable *met,
                     GError **error);
/* Plays a case once, and reports what it finds. */
bool cg_play_case_once(cg_fuzz_target *target, const cg_case *instance, GHashTable *met,
                       GError **error);
/* These are cg_target_kind's `begin`, `examine` and `end`. */
bool cg_play_saved_losses(const cg_campaign *campaign, cg_fuzz_target *target, GHashTable *met,
                          GError **error);
bool cg_examine_lost_case(const cg_campaign *campaign, cg_fuzz_target *target, cg_suspect suspect,
                          GHashTable *met, GError **error);
bool cg_play_corpus(const cg_campaign *campaign, cg_fuzz_target *target, GHashTable *met,
                    GError **error);

/* fitness.c: whether the bot can run in the engines. */

/* Sets `bot->built`, or else `*why_not` to the reason. */
bool cg_build_for_engines(cg_fuzz_target *target, char **why_not, GError **error);

/* A copy of the bot's language that builds with tools/clang.sh, whose first word is `mode`. */
cg_language *cg_language_for_clang(const cg_fuzzed_bot *bot, const char *mode, const char *flags);

/* guided.c and lines.c: cg_target_kind's `search` and `cover`. */

bool cg_search_in_processes(const cg_campaign *campaign, cg_fuzz_target *target, double deadline,
                            cg_fuzz_result *result, GError **error);
cg_record *cg_cover_bot(const cg_campaign *campaign, cg_fuzz_target *target, GError **error);

/* bot.c */

/* The same settings for an instrumented build, whose turn is too late only if it hangs. */
cg_settings cg_with_hang_limits(cg_settings settings);

/* The same sink, without its warnings: a source has had those from its first build. */
cg_sink cg_quiet_sink(cg_sink sink);

#endif
