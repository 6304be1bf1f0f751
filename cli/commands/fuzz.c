#include "cli/commands/commands.h"
#include "fuzz/campaign/campaign.h"
#include "fuzz/campaign/engine.h"
#include "fuzz/campaign/findings.h"

enum { LIBFUZZER, AFL, BOTH, DEFAULT_SECONDS = 60 };

static char *engine_text, *time_text, *folder, *seed_text, *replay_path, *seeds_folder;
static gboolean list, fail_fast, minimise, coverage;
static const GOptionEntry options[] = {
    CLI_VALUE("engine", &engine_text, "NAME",
              "libfuzzer, afl or both (default: all that were built)"),
    CLI_VALUE("time", &time_text, "SECONDS", "The whole campaign's time (default 60)"),
    CLI_VALUE("out", &folder, "DIR",
              "Keep the corpus and the findings there (default .cgrig/fuzz)"),
    CLI_VALUE("seed", &seed_text, "S", "Seed the engines (default: a random seed)"),
    CLI_FLAG("fail-fast", &fail_fast, "Stop at the first finding"),
    CLI_FLAG("minimize", &minimise, "Minimise the corpus; with --time, after a campaign"),
    CLI_FLAG("coverage", &coverage, "Show what the corpus covers; with --time, after a campaign"),
    CLI_VALUE("replay", &replay_path, "FILE", "Run one TARGET on one input, and show its report"),
    CLI_VALUE("write-seeds", &seeds_folder, "DIR",
              "Write the inputs that a campaign starts from into DIR/TARGET"),
    CLI_FLAG("list", &list, "List the targets"),
    G_OPTION_ENTRY_NULL};

static GPtrArray *targets_asked(char **names) {
    GPtrArray *targets = g_ptr_array_new();
    for (const cg_target *target = cg_targets; target->name; target++) {
        if (!names[0] || g_strv_contains((const char *const *)names, target->name))
            g_ptr_array_add(targets, (void *)target);
    }
    for (; *names; names++) {
        if (!cg_target_named(*names))
            cli_usage_error("there is no target \"%s\"; --list names them", *names);
    }
    return targets;
}

static GPtrArray *engines_asked(void) {
    g_autofree char *afl = cg_engine_program(&cg_afl, cg_targets, NULL);
    int choice =
        cli_choice("engine", engine_text, (const char *const[]){"libfuzzer", "afl", "both", NULL},
                   afl ? BOTH : LIBFUZZER);
    GPtrArray *engines = g_ptr_array_new();
    if (choice != AFL)
        g_ptr_array_add(engines, (void *)&cg_libfuzzer);
    if (choice != LIBFUZZER)
        g_ptr_array_add(engines, (void *)&cg_afl);
    return engines;
}

static int reproduce(const cg_target *target) {
    g_autoptr(GError) error = NULL;
    g_auto(cg_reproduction) reproduction = {0};
    if (!cg_reproduce(&reproduction, target, replay_path, &error))
        return cli_fail(error);
    cg_reproduction_result result = {
        .target = target->name, .cause = reproduction.cause, .report = reproduction.report};
    if (!cli_emit(&(cg_record){.type = CG_RECORD_REPRODUCTION, .reproduction = result},
                  cli_view_fuzz, &error))
        return cli_fail(error);
    return reproduction.cause ? CLI_FINDING : CLI_OK;
}

static int write_seeds(const GPtrArray *targets) {
    g_autoptr(GError) error = NULL;
    for (guint i = 0; i < targets->len; i++) {
        const cg_target *target = targets->pdata[i];
        g_autofree char *corpus = g_build_filename(seeds_folder, target->name, NULL);
        if (!cg_corpus_seed(corpus, target, &error))
            return cli_fail(error);
    }
    return CLI_OK;
}

static bool take_record(cg_record *record, void *all, GError **error) {
    g_ptr_array_add(all, cg_record_ref(record));
    return cli_emit(record, cli_view_fuzz, error);
}

static bool minimise_corpus(const cg_campaign *campaign, const cg_target *target, GError **error) {
    g_autofree char *corpus = cg_campaign_corpus(campaign, target);
    if (!cg_corpus_seed(corpus, target, error))
        return false;
    cg_record *record = cg_corpus_minimise(corpus, target, error);
    if (!record)
        return false;
    return cg_sink_put(campaign->sink, record, error);
}

static bool minimise_and_measure(const cg_campaign *campaign, GError **error) {
    for (guint i = 0; minimise && i < campaign->targets->len; i++) {
        if (!minimise_corpus(campaign, campaign->targets->pdata[i], error))
            return false;
    }
    if (!coverage)
        return true;
    cg_record *record = cg_measure_coverage(campaign, error);
    if (!record)
        return false;
    return cg_sink_put(campaign->sink, record, error);
}

int cli_fuzz(char **args) {
    cli_words words = cli_parse(
        &(cli_syntax){.operands = "[TARGET...]",
                      .summary = "Fuzz cgrig's own parsers, solvers, generators and referee. For "
                                 "your bot, see stress.",
                      .examples = "  cgrig fuzz chase_setup chase_solve --engine both --time 30",
                      .options = {options, cli_jobs_option, cli_json_option}},
        args);
    g_autoptr(GPtrArray) targets = targets_asked(words.operands);
    for (guint i = 0; list && i < targets->len; i++)
        cli_say(CLI_PLAIN, "%s\n", ((const cg_target *)targets->pdata[i])->name);
    if (replay_path)
        cli_expect_operands(words.operands, 1, 1, "the TARGET to replay the input on");
    if (list || replay_path)
        return list ? CLI_OK : reproduce(targets->pdata[0]);

    if (seeds_folder)
        return write_seeds(targets);

    g_autoptr(GPtrArray) engines = engines_asked();
    g_autoptr(GPtrArray) records = cg_records_new();
    cg_campaign campaign = {.targets = targets,
                            .engines = engines,
                            .seconds = cli_seconds(time_text, DEFAULT_SECONDS),
                            .jobs = cli_jobs((int)g_get_num_processors()),
                            .seed = cli_seed(seed_text, g_random_int()),
                            .fail_fast = fail_fast,
                            .program = cli_program,
                            .sink = cli_sink(take_record, records)};
    g_autoptr(GError) error = NULL;
    g_autofree char *own_folder = folder ? NULL : cg_state_folder("fuzz", &error);
    campaign.folder = folder ? folder : own_folder;
    if (error)
        return cli_fail(error);
    if (!cg_make_folder(campaign.folder, &error))
        return cli_fail(error);
    int findings = 0;
    if (time_text || !(minimise || coverage)) {
        cli_warn("fuzzing for %g s from seed %" G_GUINT64_FORMAT ", in %s", campaign.seconds,
                 campaign.seed, campaign.folder);
        findings = cg_campaign_run(&campaign, &error);
    }
    if (findings < 0)
        return cli_fail(error);
    if (!cli_json)
        cli_view_fuzz_total(records);
    if (!minimise_and_measure(&campaign, &error))
        return cli_fail(error);
    return findings ? CLI_FINDING : CLI_OK;
}
