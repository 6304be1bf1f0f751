#include "cli/commands/commands.h"
#include "fuzz/bot/bot.h"
#include "fuzz/campaign/corpus.h"
#include "fuzz/campaign/replay.h"
#include "fuzz/clients/clients.h"
#include "runner/process/tool.h"

#include <string.h>

enum { DEFAULT_SECONDS = 60 };

static char *engine_text, *time_text, *folder, *seed_text, *junit_path;
static gboolean fail_fast, minimise, coverage;
static const GOptionEntry for_campaigns[] = {
    CLI_VALUE("engine", &engine_text, "libfuzzer|afl|both",
              "The fuzz engine (default: each that is installed)"),
    CLI_VALUE("time", &time_text, "SECONDS", "The whole campaign's time (default 60)"),
    CLI_VALUE("out", &folder, "DIR",
              "Keep the corpus and the findings there (default .cgrig/fuzz)"),
    CLI_VALUE("seed", &seed_text, "S", "Seed the engines (default: a random seed)"),
    CLI_FLAG("fail-fast", &fail_fast, "Stop at the first finding"),
    CLI_FLAG("minimize", &minimise, "Minimise the corpus; with --time, after a campaign"),
    CLI_FLAG("coverage", &coverage, "Show what the corpus covers; with --time, after a campaign"),
    G_OPTION_ENTRY_NULL};

static char *replay_path, *seeds_folder;
static gboolean list;
static const GOptionEntry other_jobs[] = {
    CLI_VALUE("junit", &junit_path, "FILE", "Also write JUnit XML"),
    CLI_VALUE("replay", &replay_path, "FILE", "Run one TARGET on one input, and show its report"),
    CLI_VALUE("write-seeds", &seeds_folder, "DIR",
              "Write the inputs that a campaign starts from into DIR/TARGET"),
    CLI_FLAG("list", &list, "List the targets"), G_OPTION_ENTRY_NULL};

static char *game_name, *cases_folder;
static gboolean no_sanitize;
static const GOptionEntry for_bots[] = {
    CLI_VALUE("game", &game_name, "GAME",
              "Play a C or C++ bot at this built-in game, inside the engines"),
    CLI_FLAG("no-sanitize", &no_sanitize, "Play the bot faster, without ASan and UBSan"),
    CLI_VALUE("write-cases", &cases_folder, "DIR",
              "Write the bot's corpus as cases; with --time, after a campaign"),
    G_OPTION_ENTRY_NULL};

typedef struct showing {
    cli_junit *junit;
    GPtrArray *records;
} showing;

static bool take_record(cg_record *record, void *data, GError **error) {
    const showing *shown = data;
    g_ptr_array_add(shown->records, cg_record_ref(record));
    cli_junit_add(shown->junit, record, false);
    bool is_shown =
        cli_emit(record, record->type == CG_RECORD_GAME ? cli_view_stress : cli_view_fuzz, error);
    cli_flush();
    return is_shown;
}

/* Takes the record, which is NULL after an error. */
static bool put(const cg_campaign *campaign, cg_record *record, GError **error) {
    return record ? cg_sink_put(campaign->sink, record, error) : false;
}

static unsigned engines_asked(void) {
    static const unsigned sets[] = {1U << CG_LIBFUZZER, 1U << CG_AFL,
                                    1U << CG_LIBFUZZER | 1U << CG_AFL, 0};
    return sets[cli_choice("engine", engine_text, CG_WORDS("libfuzzer", "afl", "both"), 3)];
}

static cg_fuzz_target *target_at(const cg_campaign *campaign, guint index) {
    return campaign->targets->pdata[index];
}

/* Each of these returns the number of findings, or -1. */

static int replay(const cg_campaign *campaign, GError **error) {
    if (campaign->targets->len != 1)
        cli_usage_error("expected the one TARGET to replay the input on");
    cg_record *record = cg_replay_input(target_at(campaign, 0), replay_path, error);
    int findings = record && record->reproduction.cause;
    return put(campaign, record, error) ? findings : -1;
}

static int write_seeds(const cg_campaign *campaign, GError **error) {
    for (guint i = 0; i < campaign->targets->len; i++) {
        g_autofree char *corpus =
            g_build_filename(seeds_folder, target_at(campaign, i)->name, NULL);
        if (!cg_corpus_seed(corpus, target_at(campaign, i), error))
            return -1;
    }
    return 0;
}

static bool work_on_corpora(const cg_campaign *campaign, GError **error) {
    bool own_are_covered = false;
    for (guint i = 0; minimise && i < campaign->targets->len; i++) {
        if (!put(campaign, cg_corpus_minimise(campaign, target_at(campaign, i), error), error))
            return false;
    }
    for (guint i = 0; coverage && i < campaign->targets->len; i++) {
        cg_fuzz_target *target = target_at(campaign, i);
        if (cg_is_own_target(target) && own_are_covered)
            continue;
        own_are_covered = own_are_covered || cg_is_own_target(target);
        if (!put(campaign, target->kind->cover(campaign, target, error), error))
            return false;
    }
    long written =
        cases_folder ? cg_write_corpus_cases(campaign, target_at(campaign, 0), cases_folder, error)
                     : 0;
    if (written > 0)
        cli_warn("wrote %ld case%s to %s", written, cli_plural(written), cases_folder);
    return written >= 0;
}

static int fuzz(const cg_campaign *campaign, GError **error) {
    int findings = 0;
    if (time_text || !(minimise || coverage || cases_folder)) {
        cli_warn("fuzzing for %g s from seed %" G_GUINT64_FORMAT ", in %s", campaign->seconds,
                 campaign->seed, campaign->folder);
        findings = cg_campaign_run(campaign, error);
    } else {
        cli_ignore_options(for_campaigns, CG_WORDS("engine", "seed", "fail-fast"), "no --time");
    }
    if (findings < 0)
        return -1;
    if (!cli_json)
        cli_view_fuzz_total(((const showing *)campaign->sink.data)->records);
    return work_on_corpora(campaign, error) ? findings : -1;
}

static int do_job(const cg_campaign *campaign, GError **error) {
    return replay_path    ? replay(campaign, error)
           : seeds_folder ? write_seeds(campaign, error)
                          : fuzz(campaign, error);
}

/* A project's own bot keeps its losses where `verify` plays them. */
static const char *regressions_for(const cg_settings *settings) {
    const cg_project *project = cli_own_project();
    bool is_own = project && project->bot && strcmp(project->game, settings->game->name) == 0 &&
                  cg_same_content(project->bot, settings->file);
    return is_own && !folder ? project->regressions : NULL;
}

static int do_job_on_bot(cg_campaign *campaign, cli_words words, GError **error) {
    cli_expect_operands(words.operands, 0, 0, "");
    words.operands = (char *[]){game_name, NULL};
    cli_fill_in(&words, CLI_WANTS_GAME | CLI_WANTS_BOT);
    if (!words.operands[0])
        cli_usage_error("--bot needs --game GAME");
    cg_settings settings = cli_fuzzed_bot(words, !no_sanitize);
    if (replay_path || list)
        cli_usage_error("a bot is one target, and its findings are cases: `%s judge` replays them",
                        cli_program);
    cg_cases seeds = cli_cases_in(settings.game, cli_seed_paths());
    g_autoptr(cg_fuzz_target) target =
        cg_target_of_bot(&(cg_bot_plan){.settings = &settings,
                                        .campaign = campaign,
                                        .seeds = seeds.paths[0] ? &seeds : NULL,
                                        .findings = regressions_for(&settings)},
                         error);
    g_autoptr(GPtrArray) targets = g_ptr_array_new();
    g_ptr_array_add(targets, target);
    campaign->targets = targets;
    return target ? do_job(campaign, error) : -1;
}

static int do_job_on_targets(cg_campaign *campaign, char **operands, GError **error) {
    cli_refuse_options(for_bots, "--game and --bot");
    g_autoptr(GPtrArray) targets = cli_fuzz_targets(operands, campaign);
    campaign->targets = targets;
    for (guint i = 0; list && i < targets->len; i++)
        cli_say(CLI_PLAIN, "%s\n", target_at(campaign, i)->name);
    return list ? 0 : do_job(campaign, error);
}

int cli_fuzz(char **args) {
    cli_junit_guard(args);
    cli_words words = cli_parse(
        &(cli_syntax){
            .operands = "[TARGET...]",
            .summary =
                "Run libFuzzer and AFL++ on a C or C++ bot, with --game, or on fuzz targets.\nA "
                "TARGET is a C or C++ source that defines LLVMFuzzerTestOneInput, the path of a "
                "program built with libFuzzer, the name of a [fuzz NAME] group in cgrig.ini, or "
                "one of cgrig's own. The default is all the groups, or else the project's bot, or "
                "outside a project all of cgrig's own.",
            .examples =
                "  cgrig fuzz --game chase --bot my_bot.cpp\n"
                "  cgrig fuzz fuzz/decode.c --cflags '-Isrc src/rle.c' --time 30 --coverage",
            .options = {for_campaigns, other_jobs, cli_target_options, cli_jobs_option,
                        cli_json_option, cli_project_option, for_bots, cli_bot_options(),
                        cli_rules_option},
            .takes_both_rules = true},
        args);
    g_autoptr(cli_junit) junit = cli_junit_open(junit_path, "fuzz");
    bool has_no_campaign = list || replay_path || seeds_folder;
    if (list + !!replay_path + !!seeds_folder + (has_no_campaign && cases_folder) > 1)
        cli_usage_error("give only one of --list, --replay, --write-seeds and --write-cases");
    if (has_no_campaign)
        cli_ignore_options(for_campaigns,
                           CG_WORDS("engine", "time", "seed", "fail-fast", "minimize", "coverage"),
                           list          ? "--list"
                           : replay_path ? "--replay"
                                         : "--write-seeds");
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) records = cg_records_new();
    const cg_project *project = cli_own_project();
    bool takes_own_targets = !words.operands[0] && !game_name && !cli_bot_files()[0] && !list &&
                             !(project && project->fuzz_groups->len);
    if (takes_own_targets && project && project->bot)
        game_name = project->game;
    else if (takes_own_targets && project && project->bench_line)
        cli_usage_error("%s names nothing to fuzz: add a target with cgrig init --fuzz FILE",
                        project->file);
    else if (takes_own_targets)
        cli_warn(
            "note: these are cgrig's own targets. For your code, give a FILE, or --game and --bot");
    bool is_for_bot = game_name || cli_bot_files()[0];
    g_autofree char *out = folder || (has_no_campaign && !is_for_bot)
                               ? g_strdup(folder)
                               : cg_state_folder("fuzz", &error);
    if (error || (out && !cg_make_folder(out, &error)))
        return cli_fail(error);
    cg_campaign campaign = {
        .engines = engines_asked(),
        .seconds = cli_seconds(time_text, DEFAULT_SECONDS),
        .jobs = cli_jobs((int)g_get_num_processors()),
        .seed = cli_seed(seed_text, g_random_int()),
        .fail_fast = fail_fast,
        .folder = out,
        .program = cli_program,
        .sink = cli_sink(take_record, &(showing){.junit = junit, .records = records})};
    int findings = is_for_bot ? do_job_on_bot(&campaign, words, &error)
                              : do_job_on_targets(&campaign, words.operands, &error);
    return cli_conclude(junit, findings, 0, error);
}
