/* Shows which lines of a bot no game of its corpus reaches. The games are played in real processes.
 */
#include "fuzz/bot/parts.h"
#include "fuzz/campaign/corpus.h"
#include "fuzz/campaign/coverage.h"
#include "fuzz/campaign/engine.h"
#include "judge/player.h"

static bool ignore_match(G_GNUC_UNUSED const cg_match_request *request,
                         G_GNUC_UNUSED const cg_match *match, G_GNUC_UNUSED void *data,
                         G_GNUC_UNUSED GError **error) {
    return true;
}

static bool play_all(const cg_fuzzed_bot *bot, const cg_player *player, const char *folder,
                     GError **error) {
    const cg_campaign *campaign = bot->plan.campaign;
    g_autoptr(GPtrArray) cases = cg_fair_cases_in(bot->game, folder, 0);
    g_autoptr(cg_pool) pool = cg_pool_new(bot->game, campaign->jobs, ignore_match, NULL, error);
    if (!pool)
        return false;
    for (guint i = 0; i < cases->len; i++) {
        cg_sink_progress(campaign->sink, (double)i / cases->len, "%u games for coverage", i);
        for (int nth = 0; nth < cg_rule_sets_to_play(bot->plan.settings); nth++) {
            cg_match_request request = {.player = player,
                                        .instance = cases->pdata[i],
                                        .rules = cg_nth_rules(bot->plan.settings, nth),
                                        .seeks_loss = true};
            if (!cg_pool_submit(pool, request, error))
                return false;
        }
    }
    return cg_pool_drain(pool, error);
}

cg_record *cg_cover_bot(const cg_campaign *campaign, cg_fuzz_target *target, GError **error) {
    const cg_fuzzed_bot *bot = target->data;
    g_autofree char *corpus = cg_ready_corpus(campaign, target, error);
    g_auto(cg_plain_folder) folder = {0};
    if (!corpus || !cg_plain_folder_open(&folder, campaign->folder, NULL, NULL, error))
        return NULL;
    g_autoptr(cg_language) language = cg_language_for_clang(
        bot, "program", "-O1 -fcoverage-compilation-dir=. " CG_COVERAGE_FLAGS);
    g_autofree char *setting = cg_coverage_setting(&folder);
    cg_settings settings = cg_with_hang_limits(bot->plain.settings);
    settings.warm = false;
    g_autoptr(cg_player) player =
        cg_make_player((cg_player_plan){.settings = &settings,
                                        .sink = cg_quiet_sink(campaign->sink),
                                        .language = language,
                                        .env = (char *[]){setting, NULL}},
                       error);
    if (!player) {
        g_prefix_error(error, "--coverage needs a bot that clang builds, and ");
        return NULL;
    }
    if (!play_all(bot, player, corpus, error) || !play_all(bot, player, bot->findings, error))
        return NULL;
    g_autofree char *program = g_canonicalize_filename(player->argv[0], NULL);
    g_autofree char *build = g_path_get_dirname(program);
    g_autofree char *pages = g_build_filename(campaign->folder, "coverage", target->name, NULL);
    return cg_report_coverage(&(cg_coverage_plan){.program = program,
                                                  .scratch = folder.scratch,
                                                  .pages = pages,
                                                  .target = target->name,
                                                  .source_folder = build,
                                                  .shown_as = settings.file},
                              error);
}
