#include "cli/views/verify.h"
#include "cli/commands/commands.h"
#include "cli/commands/judging.h"
#include "cli/commands/watch.h"
#include "cli/options/project.h"
#include "cli/views/game.h"
#include "cli/views/output.h"
#include "cli/views/stress.h"
#include "results/game.h"
#include "stress/loss.h"
#include "stress/progress.h"

enum {
    DEFAULT_SECONDS = 10,
    DEFAULT_COUNT = 100,
    DEFAULT_SEED = 1,
    LOSSES_DRAWN = 2,
    PLAYS_TO_CALL_FIXED = 10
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
    GHashTable *known; /* the verdicts that some case in a file shows, or soon will */
    GPtrArray *fresh;  /* a cg_loss for each other verdict that a generated case gave */
    long losses_shown, found, passed_over;
    GHashTable *shown; /* the cases and rule sets whose loss has been shown */
} verifying;

/* A bot that plays at random could win a case once, and be no better. */
static long plays_of(const cli_judging *judging, const cg_case *instance) {
    const verifying *v = judging->data;
    g_autofree char *checksum = v->stage == GENERATED ? NULL : cg_case_checksum(instance);
    return checksum && cg_progress_was_lost(v->progress, checksum, v->stage == REGRESSIONS)
               ? PLAYS_TO_CALL_FIXED
               : 0;
}

static bool take_game(const cli_judging *judging, cg_record *record,
                      const cg_match_request *request, const cg_match *match, GError **error) {
    verifying *v = judging->data;
    const cg_game_result *game = &record->game;
    bool finding = cg_game_is_finding(game);
    bool first_of_kind = finding && g_hash_table_add(v->known, (char *)match->outcome.verdict);
    if (v->stage != GENERATED)
        cg_progress_add(v->progress, game, judging->file, v->stage == REGRESSIONS);
    else if (first_of_kind)
        g_ptr_array_add(v->fresh, cg_loss_new(request, match));
    if (v->stage != GENERATED && finding && !cli_json &&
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
        cg_progress_add(v->progress, &record->game, NULL, false);
    }
    if (junit && record->type == CG_RECORD_GAME)
        cli_junit_add(junit, &record->game, false);
    else if (junit)
        cli_junit_add_search(junit, &record->stress);
    bool shown = cli_emit(record, cli_view_stress, error);
    cli_flush();
    return shown;
}

/* `path` may be NULL. Only the project's own setting must lead to a case. */
static bool play_files(verifying *v, stage which, char *path, GError **error) {
    if (!path ||
        (which == REGRESSIONS && !g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)))
        return true;
    cli_cases cases = cli_cases_of(v->plan.game, (char *[]){path, NULL}, 0, 0);
    cases.may_be_empty = path != v->project->cases;
    cases.has_only_cases = which == REGRESSIONS;
    v->stage = which;
    bool played = cli_judging_play(v->judging, &cases, error);
    v->passed_over += cases.passed_over;
    return played;
}

static bool play_generated(verifying *v, cli_cases *generated, GError **error) {
    v->stage = GENERATED;
    if (!cli_judging_play(v->judging, generated, error))
        return false;
    for (guint i = 0; i < v->fresh->len; i++) {
        cg_record *record = cg_loss_examine(v->fresh->pdata[i], &v->plan, v->judging->pool, error);
        if (!record || !cg_sink_put(v->plan.sink, record, error))
            return false;
    }
    return true;
}

static bool play_all(verifying *v, cli_cases *generated, GError **error) {
    const cg_game *game = v->plan.game;
    const cg_own_puzzle *puzzle = cg_own_puzzle_of(game);
    if (!play_files(v, OWN_CASES, puzzle ? puzzle->cases : NULL, error))
        return false;
    bool repeated = puzzle && g_strcmp0(puzzle->cases, v->project->cases) == 0;
    if (!play_files(v, OWN_CASES, repeated ? NULL : v->project->cases, error))
        return false;
    if (!play_files(v, REGRESSIONS, v->project->regressions, error))
        return false;
    if (cg_can_search(game) && !play_generated(v, generated, error))
        return false;
    if (!v->judging->tally->games)
        return cg_throw(error, "there is no case to play");
    return cli_judging_summarise(v->judging, cg_can_search(game) ? &v->plan.seed : NULL, error);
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
                                              .eased_limits = cli_limits_are_eased(v->plan.game),
                                              .searched = searches}});
    if (!cg_progress_finish(v->progress, record, error))
        return NULL;
    if (record->verify.eased_limits)
        g_ptr_array_set_size(record->verify.fixed, 0);
    return g_steal_pointer(&record);
}

/* Each bot, each choice of rules, and eased limits have a memory of its own. */
static cg_progress *open_progress(const cli_project *project, const cg_stress *plan, cli_bot bot,
                                  GError **error) {
    g_autofree char *folder = cg_state_folder_in(project->folder, "verify", error);
    if (!folder)
        return NULL;
    g_autofree char *file = bot.file ? g_canonicalize_filename(bot.file, NULL) : NULL;
    g_autofree char *what =
        g_strdup_printf("%s\n%s\n%d %d %d", plan->game->name, file ? file : plan->player->name,
                        plan->rules, plan->both_rules, cli_limits_are_eased(plan->game));
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, what, -1);
    g_autofree char *path = g_strdup_printf("%s/%.12s.ini", folder, checksum);
    return cg_progress_open(path);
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
    g_autoptr(cg_progress) progress = open_progress(project, &plan, bot, &error);
    if (!progress)
        return cli_fail(error);
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) fresh = g_ptr_array_new_with_free_func((GDestroyNotify)cg_loss_free);
    g_auto(cli_judging) judging = {.replayer = {.bot = bot, .player = player},
                                   .junit = junit,
                                   .plays_of = plays_of,
                                   .handler = take_game};
    g_autoptr(GHashTable) shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    verifying v = {.project = project,
                   .judging = &judging,
                   .plan = plan,
                   .progress = progress,
                   .known = known,
                   .fresh = fresh,
                   .shown = shown};
    v.plan.sink =
        (cg_sink){.record = take_found, .progress = cli_progress, .warn = cli_warn, .data = &v};
    judging.data = &v;
    if (!cli_judging_start(&judging, &generated, identity, plan.jobs, &error))
        return cli_fail(error);
    g_autoptr(cg_record) result = verify(&v, &generated, &error);
    if (!result || !cli_emit(result, cli_view_verify, &error))
        return cli_fail(error);
    if (junit && !cli_junit_finish(junit, judging.unreadable, &error))
        return cli_fail(error);
    if (judging.unreadable)
        return CLI_TROUBLE;
    return result->verify.findings ? CLI_FINDING : CLI_OK;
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
                      .options = {options, cli_bot_options, cli_jobs_option, cli_rules_option,
                                  cli_lenient_option, cli_json_option},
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
    return cli_watch(file, args, words.command);
}
