/* Plays what failed in an engine in new processes, and makes a finding of it as `stress` does. */
#include "base/text.h"
#include "fuzz/arena/protocol.h"
#include "fuzz/bot/parts.h"
#include "stress/loss.h"

#include <glib/gstdio.h>
#include <string.h>

/* The corpus is played for at most this share of a campaign's time. */
enum { CORPUS_SHARE = 10, SHRINK_SECONDS = 20, CONFIRMING_US = 2 * G_USEC_PER_SEC };

static bool report(cg_fuzz_target *target, cg_real_bot *build, cg_match_request request,
                   const cg_match *match, GHashTable *met, GError **error) {
    const cg_fuzzed_bot *bot = target->data;
    const cg_campaign *campaign = bot->plan.campaign;
    request.player = build->player;
    g_autoptr(cg_loss) loss = cg_loss_new(&request, match);
    if (!cg_is_new_cause(target, loss->kind, met))
        return true;
    cg_run_id run = cg_run_id_of(&build->settings, build->player, "fuzz");
    cg_stress plan = {.settings = &build->settings,
                      .game = bot->game,
                      .player = build->player,
                      .replayer = &build->replayer,
                      .seed = campaign->seed,
                      .run = run.text,
                      .seconds = SHRINK_SECONDS,
                      .jobs = MIN(campaign->jobs, cg_stress_jobs()),
                      .folder = bot->findings,
                      .sink = campaign->sink};
    cg_record *record = cg_loss_examine(loss, &plan, bot->pool, error);
    return record ? cg_sink_put(campaign->sink, record, error) : false;
}

/* Two things are the bot's fault: a loss by the build that the site would make, and a sanitizer's
 * report. Any other loss under sanitizers is not, as a bot that watches the clock searches less
 * there. A report is preferred to the loss that it explains, except after a timeout, which would
 * take the sanitized build 10 s to repeat. A bot may play at random, so a case gets up to `plays`
 * plays. */
static bool play_in_processes(cg_fuzz_target *target, cg_match_request request, int plays,
                              bool *failed, GHashTable *met, GError **error) {
    cg_fuzzed_bot *bot = target->data;
    cg_enough enough = {.plays = plays, .losses = 1, .us = CONFIRMING_US, .least_plays = 1};
    g_auto(cg_replays) plain = {0};
    g_auto(cg_replays) sanitized = {0};
    request.player = bot->plain.player;
    if (!cg_confirm(bot->pool, request, enough, 1, &plain, error))
        return false;
    request.player = bot->sanitized.player;
    if (request.player && !(plain.loss && cg_match_ended_in(plain.loss, CG_TIMEOUT)) &&
        !cg_confirm(bot->pool, request, enough, 1, &sanitized, error))
        return false;
    bool is_reported = sanitized.loss && cg_has_sanitizer_report(sanitized.loss, plain.loss);
    *failed = *failed || is_reported || plain.loss;
    if (is_reported)
        return report(target, &bot->sanitized, request, sanitized.loss, met, error);
    return plain.loss ? report(target, &bot->plain, request, plain.loss, met, error) : true;
}

static bool play_under_each_rule_set(cg_fuzz_target *target, const cg_case *instance, int plays,
                                     bool *failed, GHashTable *met, GError **error) {
    const cg_settings *settings = ((cg_fuzzed_bot *)target->data)->plan.settings;
    for (int nth = 0; nth < cg_rule_sets_to_play(settings); nth++) {
        cg_match_request request = {
            .instance = instance, .rules = cg_nth_rules(settings, nth), .seeks_loss = true};
        if (!play_in_processes(target, request, plays, failed, met, error))
            return false;
    }
    return true;
}

bool cg_play_case_once(cg_fuzz_target *target, const cg_case *instance, GHashTable *met,
                       GError **error) {
    bool failed = false;
    return play_under_each_rule_set(target, instance, 1, &failed, met, error);
}

bool cg_confirm_case(cg_fuzz_target *target, const cg_case *instance, GHashTable *met,
                     GError **error) {
    bool failed = false;
    if (!play_under_each_rule_set(target, instance, CG_CONFIRMING_PLAYS, &failed, met, error))
        return false;
    ((cg_fuzzed_bot *)target->data)->unconfirmed += !failed;
    return true;
}

/* The name of a lost case ends in its verdict. That is the whole kind of any loss but a crash, so
 * one of a kind that is known need not be played. */
bool cg_examine_lost_case(G_GNUC_UNUSED const cg_campaign *campaign, cg_fuzz_target *target,
                          cg_suspect suspect, GHashTable *met, GError **error) {
    const cg_fuzzed_bot *bot = target->data;
    g_autofree char *verdict = cg_first_match("/" CG_LOST_PREFIX "\\d+-([^/]+)$", suspect.path);
    if (verdict && g_hash_table_contains(target->causes, verdict)) {
        cg_is_new_cause(target, verdict, met);
        return true;
    }
    g_autoptr(cg_case) instance = cg_fair_case_in(bot->game, suspect.path);
    if (!instance)
        return cg_throw(error, "an engine failed on an input that is no case to play:\n%s",
                        suspect.log ? suspect.log : suspect.path);
    return cg_confirm_case(target, instance, met, error);
}

typedef struct saved_losses {
    cg_fuzz_target *target;
    GHashTable *met;
} saved_losses;

static bool play_saved(const cg_listed_case *one, void *data, GError **error) {
    const saved_losses *saved = data;
    return cg_play_case_once(saved->target, one->instance, saved->met, error);
}

bool cg_play_saved_losses(const cg_campaign *campaign, cg_fuzz_target *target, GHashTable *met,
                          GError **error) {
    const cg_fuzzed_bot *bot = target->data;
    /* A folder that cannot take a finding should not cost a campaign. */
    g_autofree char *some_path = g_build_filename(bot->findings, "finding.txt", NULL);
    cg_draft *trial = cg_draft_open(some_path, error);
    if (!trial)
        return false;
    cg_draft_free(trial);
    cg_cases cases = cg_cases_of(bot->game, (char *[]){bot->findings, NULL}, 0, 0, campaign->sink);
    cases.may_be_empty = true;
    if (!cg_cases_each(&cases, play_saved, &(saved_losses){.target = target, .met = met}, error))
        return false;
    return cases.unreadable ? cg_throw(error, "%ld of the saved cases in %s could not be read",
                                       cases.unreadable, bot->findings)
                            : true;
}

typedef struct dated_file {
    const char *path;
    gint64 ns;
} dated_file;

static int newest_last(const void *one, const void *other) {
    gint64 lead = ((const dated_file *)one)->ns - ((const dated_file *)other)->ns;
    return (lead > 0) - (lead < 0);
}

/* A dated_file for each path, which it borrows. */
static GArray *by_age(const GPtrArray *paths) {
    GArray *files = g_array_new(FALSE, FALSE, sizeof(dated_file));
    for (guint i = 0; i < paths->len; i++) {
        GStatBuf status = {0};
        g_stat(paths->pdata[i], &status);
        dated_file file = {.path = paths->pdata[i],
                           .ns = status.st_mtim.tv_sec * G_GINT64_CONSTANT(1000000000) +
                                 status.st_mtim.tv_nsec};
        g_array_append_val(files, file);
    }
    g_array_sort(files, newest_last);
    return files;
}

/* The engines cannot see all that the site's build does wrong: its time, its memory, what gcc does
 * otherwise than clang, and an access out of bounds that clang's optimiser removes. The corpus
 * holds every edge that they reached, so it is played for real. The newest inputs reach the rarest
 * code, and every other play is of one of those. */
bool cg_play_corpus(const cg_campaign *campaign, cg_fuzz_target *target, GHashTable *met,
                    GError **error) {
    const cg_fuzzed_bot *bot = target->data;
    double deadline = cg_now() + campaign->seconds / CORPUS_SHARE;
    g_autofree char *corpus = cg_campaign_folder(campaign, "corpus", target);
    g_autoptr(GPtrArray) paths = cg_list_files(corpus);
    cg_rng rng = cg_rng_at(campaign->seed, 0);
    g_autoptr(GArray) files = by_age(paths);
    for (guint played = 0; files->len && (!played || cg_now() < deadline);) {
        guint nth = played % 2 ? (guint)cg_below(&rng, (int)files->len) : files->len - 1;
        g_autoptr(cg_case) instance =
            cg_fair_case_in(bot->game, g_array_index(files, dated_file, nth).path);
        g_array_remove_index(files, nth);
        if (instance && !cg_play_case_once(target, instance, met, error))
            return false;
        played += instance != NULL;
    }
    return true;
}
