#include "cli/views/verify.h"
#include "cli/commands/commands.h"
#include "cli/commands/judging.h"
#include "cli/commands/watch.h"
#include "cli/options/project.h"
#include "cli/views/game.h"
#include "cli/views/output.h"
#include "cli/views/stress.h"
#include "puzzle/own/reference.h"
#include "results/game.h"
#include "stress/loss.h"
#include "stress/progress.h"

enum {
    DEFAULT_SECONDS = 10,
    DEFAULT_COUNT = 100,
    DEFAULT_SEED = 1,
    LOSSES_DRAWN = 2,
    PLAYS_TO_CALL_FIXED = 10,
    LOSSES_OF_A_KIND = 10
};

static char *time_text, *seed_text, *count_text, *junit_path;
static gboolean watch;
static const GOptionEntry options[] = {
    CLI_FLAG("watch", &watch, "Verify again whenever the bot or the project changes"),
    CLI_VALUE("time", &time_text, "SECONDS", "Search for this long (default 10)"),
    CLI_VALUE("seed", &seed_text, "S", "Generate and search from this seed (default 1)"),
    CLI_VALUE("count", &count_text, "N", "Generate N cases before the search (default 100)"),
    CLI_VALUE("junit", &junit_path, "FILE", "Also write JUnit XML"),
    G_OPTION_ENTRY_NULL};

typedef enum stage { OWN_CASES, REGRESSIONS, GENERATED } stage;

typedef struct verifying {
    const cli_project *project;
    cli_judging *judging;
    cg_stress plan;
    cg_progress *progress;
    stage stage;
    cg_site_report site;
    bool eased;        /* by a flag */
    GHashTable *known; /* the kinds of loss that some case in a file shows */
    GPtrArray *fresh;  /* for each other kind that generated cases gave, an array of cg_loss */
    long losses_shown, found, passed_over;
    GHashTable *shown; /* the cases and rule sets whose loss has been shown */
} verifying;

/* A bot that plays at random could win a case once, and be no better. */
static long plays_of(const cli_judging *judging, const cg_case *instance) {
    const verifying *v = judging->data;
    return v->stage != GENERATED &&
                   cg_progress_was_lost(v->progress, instance, v->stage == REGRESSIONS)
               ? PLAYS_TO_CALL_FIXED
               : 0;
}

/* A few of each kind are kept, as some may come only by chance, and those cannot be shrunk. */
static void keep_fresh(verifying *v, const char *kind, const cg_match_request *request,
                       const cg_match *match) {
    GPtrArray *losses = NULL;
    for (guint i = 0; i < v->fresh->len; i++) {
        GPtrArray *some = v->fresh->pdata[i];
        if (strcmp(((cg_loss *)some->pdata[0])->kind, kind) == 0)
            losses = some;
    }
    if (!losses) {
        losses = g_ptr_array_new_with_free_func((GDestroyNotify)cg_loss_free);
        g_ptr_array_add(v->fresh, losses);
    }
    if (losses->len < LOSSES_OF_A_KIND)
        g_ptr_array_add(losses, cg_loss_new(request, match));
}

static bool take_game(const cli_judging *judging, cg_record *record,
                      const cg_match_request *request, const cg_match *match, GError **error) {
    verifying *v = judging->data;
    const cg_game_result *game = &record->game;
    g_autofree char *kind = cg_loss_kind(request->player, match);
    if (v->stage == GENERATED) {
        if (kind && !g_hash_table_contains(v->known, kind))
            keep_fresh(v, kind, request, match);
        return cli_output_ok(error);
    }
    bool first_of_kind = !kind || g_hash_table_add(v->known, g_strdup(kind));
    cg_progress_add(v->progress, game, request->instance, judging->file, v->stage == REGRESSIONS);
    if (cg_game_is_finding(game) && !cli_json &&
        g_hash_table_add(v->shown, g_strdup_printf("%s %d", game->checksum, request->rules))) {
        cli_view_nth_loss(game, v->losses_shown, false);
        if (first_of_kind && v->losses_shown < LOSSES_DRAWN)
            cli_view_lost_position(game);
        v->losses_shown++;
    }
    return cli_output_ok(error);
}

/* Gets each loss that has been shrunk and saved, and the search's own record. */
static bool take_found(cg_record *record, void *data, GError **error) {
    verifying *v = data;
    cli_junit *junit = v->judging->junit;
    if (record->type == CG_RECORD_GAME) {
        v->found++;
        cli_add_commands(&v->judging->replayer, record, NULL);
        cg_progress_add(v->progress, &record->game, NULL, NULL, false);
    }
    if (junit && record->type == CG_RECORD_GAME)
        cli_junit_add(junit, &record->game, false);
    else if (junit)
        cli_junit_add_search(junit, &record->stress);
    bool shown = cli_emit(record, cli_view_stress, error);
    cli_flush();
    return shown;
}

/* `path` may be NULL. One that a setting names must lead to a case. */
static bool play_files(verifying *v, stage which, char *path, bool is_named, GError **error) {
    if (!path ||
        (which == REGRESSIONS && !g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)))
        return true;
    cli_cases cases = cli_cases_of(v->plan.game, (char *[]){path, NULL}, 0, 0);
    cases.may_be_empty = !is_named;
    cases.has_only_cases = which == REGRESSIONS;
    v->stage = which;
    v->judging->has_no_excuses = which == OWN_CASES;
    bool played = cli_judging_play(v->judging, &cases, error);
    v->passed_over += cases.passed_over;
    return played;
}

static bool play_generated(verifying *v, cli_cases *generated, GError **error) {
    v->stage = GENERATED;
    v->judging->has_no_excuses = false;
    if (!cli_judging_play(v->judging, generated, error))
        return false;
    for (guint i = 0; i < v->fresh->len; i++) {
        cg_loss *loss = cg_steadiest_loss(v->fresh->pdata[i], &v->plan, v->judging->pool, error);
        cg_record *record = loss ? cg_loss_examine(loss, &v->plan, v->judging->pool, error) : NULL;
        if (!record || !cg_sink_put(v->plan.sink, record, error))
            return false;
    }
    return true;
}

static bool play_all(verifying *v, cli_cases *generated, GError **error) {
    const cg_game *game = v->plan.game;
    cg_own_puzzle *puzzle = cg_own_puzzle_of(game);
    if (puzzle && cg_can_search(game) && !cg_own_trust_reference(puzzle, error))
        return false;
    if (puzzle &&
        !play_files(v, OWN_CASES, puzzle->cases, puzzle->manifest.values[CG_CASES] != NULL, error))
        return false;
    bool repeated = puzzle && g_strcmp0(puzzle->cases, v->project->cases) == 0;
    if (!play_files(v, OWN_CASES, repeated ? NULL : v->project->cases, true, error))
        return false;
    if (!play_files(v, REGRESSIONS, v->project->regressions, false, error))
        return false;
    if (cg_can_search(game) && !play_generated(v, generated, error))
        return false;
    if (!v->judging->tally->games)
        return cg_throw(error, "there is no case to play");
    return cli_judging_summarise(v->judging, cg_can_search(game) ? &v->plan.seed : NULL, error);
}

static void add_notes(const verifying *v) {
    const cg_game *game = v->plan.game;
    for (cg_rules rules = 0;
         game->rules_differ && !v->plan.both_rules && rules < cg_game_rules_count(game); rules++) {
        if (rules != v->plan.rules)
            g_ptr_array_add(
                v->site.notes,
                g_strdup_printf("it was not tried under the %s rules, which --rules both does",
                                cg_game_rules_name(game, rules)));
    }
}

static GPtrArray *shared_with(cg_record *record, GPtrArray *texts) {
    return cg_record_own(record, g_ptr_array_ref(texts), (GDestroyNotify)g_ptr_array_unref);
}

/* Returns the `verify` record. While a known case fails, a search would only find its fault again.
 */
static cg_record *verify(verifying *v, cli_cases *generated, GError **error) {
    if (!play_all(v, generated, error))
        return NULL;
    g_clear_pointer(&v->judging->pool, cg_pool_free);
    long lost = v->judging->tally->findings;
    bool searches = !lost && cg_can_search(v->plan.game);
    if (searches && cg_stress_run(&v->plan, error) < 0)
        return NULL;
    cli_warn_if_replaced(v->plan.player);
    g_autoptr(cg_record) record =
        cg_record_new(&(cg_record){.type = CG_RECORD_VERIFY,
                                   .verify = {.game = v->plan.game->name,
                                              .bot = v->plan.player->name,
                                              .findings = lost ? lost : v->found,
                                              .unreadable = v->judging->unreadable,
                                              .passed_over = v->passed_over,
                                              .eased_limits = v->eased,
                                              .searched = searches}});
    add_notes(v);
    record->verify.refusals = shared_with(record, v->site.refusals);
    record->verify.differences = shared_with(record, v->site.differences);
    record->verify.notes = shared_with(record, v->site.notes);
    if (!cg_progress_finish(v->progress, record, error))
        return NULL;
    if (record->verify.eased_limits)
        g_ptr_array_set_size(record->verify.fixed, 0);
    return g_steal_pointer(&record);
}

/* Each bot, each choice of rules, and eased limits have a memory of its own. */
static char *memory_path(const verifying *v, const char *folder, bool both_rules) {
    const char *bot = v->judging->replayer.bot.file;
    g_autofree char *file = bot ? g_canonicalize_filename(bot, NULL) : NULL;
    g_autofree char *what =
        g_strdup_printf("%s\n%s\n%d %d %d", v->plan.game->name, file ? file : v->plan.player->name,
                        v->plan.rules, both_rules, v->eased);
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, what, -1);
    return g_strdup_printf("%s/%.12s.ini", folder, checksum);
}

/* The memory under both rule sets starts from that under the first. */
static cg_progress *open_progress(const verifying *v, GError **error) {
    g_autofree char *folder = cg_state_folder_in(v->project->folder, "verify", error);
    if (!folder)
        return NULL;
    g_autofree char *path = memory_path(v, folder, v->plan.both_rules);
    g_autofree char *earlier = memory_path(v, folder, false);
    return cg_progress_open(path, earlier);
}

static int verify_once(const cli_project *project, cli_words words) {
    if (!project->game)
        cli_usage_error("%s has no [project] with a game and a bot", project->file);
    cli_fill_in(&words, CLI_WANTS_GAME | CLI_WANTS_BOT);
    g_autoptr(GError) error = NULL;
    g_autoptr(cli_junit) junit =
        junit_path ? cli_junit_open(junit_path, project->game, &error) : NULL;
    if (error)
        return cli_fail(error);
    const cg_game *game = cli_game(project->game);
    cli_bot bot = cli_bot_asked(words.command, words.operands + 1);
    if (!bot.file && !bot.command)
        cli_usage_error("%s names no bot: add a line such as bot = my_bot.py", project->file);
    bot.warm = true; /* for the search */
    bot.play.empty_folder = bot.file && cg_language_of(bot.file);
    g_auto(cg_site_report) site = cg_site_report_new();
    bot.site = &site;
    cli_play_differences(&bot.play, game, site.differences);
    bool eased = site.differences->len > 0;
    if (game->rules_differ && !project->rules)
        cli_fill_in_rules(game, CG_BOTH_RULES);
    cli_cases generated =
        cli_cases_of(game, words.operands + 1, cli_seed(seed_text, DEFAULT_SEED),
                     cli_integer("count", count_text, 1, G_MAXINT64, DEFAULT_COUNT));
    cg_stress plan = {.game = game,
                      .rules = cli_rules(game),
                      .both_rules = cli_both_rules(),
                      .skips_saved = true,
                      .seed = generated.recipe.seed,
                      .seconds = cli_seconds(time_text, DEFAULT_SECONDS),
                      .jobs = cli_jobs(cg_stress_jobs()),
                      .folder = project->regressions};

    g_autoptr(GString) identity = g_string_new("verify");
    g_autoptr(cg_player) player = cli_player(bot, game, false, identity, &error);
    if (!player)
        return cli_fail(error);
    plan.player = player;
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) fresh = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_auto(cli_judging) judging = {.replayer = {.bot = bot, .player = player},
                                   .junit = junit,
                                   .plays_of = plays_of,
                                   .handler = take_game};
    g_autoptr(GHashTable) shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    verifying v = {.project = project,
                   .judging = &judging,
                   .plan = plan,
                   .site = site,
                   .eased = eased,
                   .known = known,
                   .fresh = fresh,
                   .shown = shown};
    v.plan.sink =
        (cg_sink){.record = take_found, .progress = cli_progress, .warn = cli_warn, .data = &v};
    v.plan.run = judging.run.text;
    judging.data = &v;
    g_autoptr(cg_progress) progress = v.progress = open_progress(&v, &error);
    if (!progress || !cli_judging_start(&judging, &generated, identity, plan.jobs, &error))
        return cli_fail(error);
    g_autoptr(cg_record) result = verify(&v, &generated, &error);
    if (!result || !cli_emit(result, cli_view_verify, &error))
        return cli_fail(error);
    if (junit)
        cli_junit_add_site(junit, &result->verify);
    if (junit && !cli_junit_finish(junit, judging.unreadable, &error))
        return cli_fail(error);
    if (judging.unreadable)
        return CLI_TROUBLE;
    return cg_shows_finding(result) ? CLI_FINDING : CLI_OK;
}

int cli_verify(char **args) {
    cli_junit_guard(args);
    cli_words words = cli_parse(
        &(cli_syntax){.operands = "[-- COMMAND ARGS...]",
                      .summary =
                          "Say whether the bot of " CLI_PROJECT_FILE
                          " is ready to submit. It plays the project's "
                          "cases,\nits regressions and generated cases, and then searches. A new "
                          "loss is saved as a regression.",
                      .examples = "  cgrig init chase --bot my_bot.py\n  cgrig verify --watch",
                      .options = {options, cli_bot_options, cli_play_options(), cli_jobs_option,
                                  cli_rules_option, cli_json_option},
                      .takes_command = true,
                      .takes_both_rules = true},
        args);
    cli_expect_operands(words.operands, 0, 0, "");
    g_autofree char *file = cli_find_project();
    if (!file)
        cli_usage_error("there is no " CLI_PROJECT_FILE " in this folder or above: make one with "
                        "`%s init GAME --bot FILE`",
                        cli_program);
    if (!watch)
        return verify_once(cli_own_project(), words);
    cli_on_failure(NULL, NULL);
    return cli_watch(file, args, words.command, junit_path);
}
