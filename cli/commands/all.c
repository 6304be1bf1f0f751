#include "base/escape.h"
#include "cli/commands/commands.h"
#include "judge/record.h"
#include "runner/process/interrupt.h"
#include "runner/process/tool.h"

#include <sys/wait.h>
#include <unistd.h>

#define CASES "1000"
#define FUZZ_SECONDS "20"
#define BENCH_SECONDS "0.1"
/* The first record of each file, by which a later run knows what it may replace. */
#define FIRST_RECORD "{\"type\":\"all\",\"version\":1}\n"

enum { USUAL_SECONDS = 65, LOOK_MS = 100, MOST_JOBS = 4 };

static char *folder, *seed_text;
static const GOptionEntry options[] = {
    CLI_VALUE("out", &folder, "DIR",
              "Write the cases, results and page there (default .cgrig/all)"),
    CLI_VALUE("seed", &seed_text, "S", "Generate from this seed (default 1)"), G_OPTION_ENTRY_NULL};

typedef struct job {
    const char *cgrig, *folder, *seed;
    cg_results *results;
    GString *records;
    double start;
} job;

/* Runs one of cgrig's own commands, as a user would, and returns what it printed. A command that
 * cannot do its job is a problem in the results, and the others still run. */
static GString *run_step(const job *j, const char *doing, const char *const *argv, GError **error) {
    cli_warn("%s", doing);
    g_autoptr(cg_tool) tool =
        cg_tool_start((cg_command){.argv = argv, .pauses_itself = true}, error);
    while (tool && !tool->done) {
        cli_progress((cg_now() - j->start) / USUAL_SECONDS, doing);
        if (!cg_tool_wait(tool, LOOK_MS, error)) {
            cg_tool_stop(tool, SIGINT, 5000);
            return NULL;
        }
    }
    if (!tool)
        return NULL;
    if (!WIFEXITED(tool->status) || WEXITSTATUS(tool->status) > CLI_FINDING) {
        g_autoptr(GString) messages = cg_tool_output(tool, STDERR_FILENO);
        g_ptr_array_add(j->results->problems,
                        g_strdup_printf("%s failed:\n%s", argv[1], g_strchomp(messages->str)));
    }
    return cg_tool_output(tool, STDOUT_FILENO);
}

static bool collect(const job *j, const char *doing, const char *const *argv, GError **error) {
    g_autoptr(GString) records = run_step(j, doing, argv, error);
    if (records)
        g_string_append(j->records, records->str);
    return records != NULL;
}

static bool save_records(const char *path, const GString *records, GError **error) {
    g_autoptr(cg_draft) draft = cli_output_file(path, FIRST_RECORD, error);
    if (!draft)
        return false;
    fprintf(draft->stream, FIRST_RECORD "%s", records->str);
    return cg_draft_overwrite(draft, error);
}

static bool generate_and_judge(const job *j, const cg_game *game, GError **error) {
    const char *rules = cg_game_rules_name(game, cli_rules_if_any(game));
    /* A NULL here ends the lists of words below. */
    const char *rules_option = rules ? "--rules" : NULL;
    g_autofree char *word = cg_file_word(game->name);
    g_autofree char *path = g_strdup_printf("%s/%s.jsonl", j->folder, word);
    g_autofree char *generating =
        g_strdup_printf("generating " CASES " %s cases from seed %s", game->name, j->seed);
    g_autofree char *judging = g_strdup_printf("judging our %s bot on them", game->name);
    g_autoptr(GString) cases =
        run_step(j, generating,
                 CG_WORDS(j->cgrig, "gen", game->name, "--count", CASES, "--seed", j->seed,
                          "--json", "--no-ini", rules_option, rules),
                 error);
    if (!cases)
        return false;
    if (!save_records(path, cases, error))
        return false;
    g_autofree char *jobs = g_strdup_printf("--jobs=%u", MIN(g_get_num_processors(), MOST_JOBS));
    return collect(j, judging,
                   CG_WORDS(j->cgrig, "judge", game->name, path, jobs, "--json", "--no-ini",
                            rules_option, rules),
                   error);
}

static bool run_steps(const job *j, const char *page, GError **error) {
    g_autofree char *records = g_build_filename(j->folder, "results.jsonl", NULL);
    if (!cg_file_is_ours(records, FIRST_RECORD, error))
        return false;
    if (!cg_file_is_ours(page, CLI_PAGE_MARK, error))
        return false;
    for (const cg_game *const *game = cg_games; *game; game++) {
        if ((*game)->bot && !generate_and_judge(j, *game, error))
            return false;
    }
    g_autofree char *corpus = g_build_filename(j->folder, "fuzz", NULL);

    if (!collect(j, "fuzzing for " FUZZ_SECONDS " s",
                 CG_WORDS(j->cgrig, "fuzz", "--time", FUZZ_SECONDS, "--seed", j->seed, "--out",
                          corpus, "--json", "--no-ini"),
                 error))
        return false;
    if (!collect(j, "running the benchmarks",
                 CG_WORDS(j->cgrig, "bench", "--time", BENCH_SECONDS, "--json", "--no-ini"), error))
        return false;
    return save_records(records, j->records, error);
}

static void emit_game(cg_record *game, G_GNUC_UNUSED void *unused) {
    cli_emit(game, NULL, NULL);
}

int cli_all(char **args) {
    cli_words words = cli_parse(
        &(cli_syntax){
            .summary =
                "Generate cases, judge cgrig's own bots on them, fuzz cgrig and run its "
                "benchmarks. It takes about a minute, and shows that all the parts work here.",
            .examples = "  cgrig all --out results",
            .options = {options, cli_rules_option, cli_json_option}},
        args);
    cli_expect_operands(words.operands, 0, 0, "");
    g_autofree char *seed = g_strdup_printf("%" G_GUINT64_FORMAT, cli_seed(seed_text, 1));
    g_autoptr(GError) error = NULL;
    g_autofree char *out = folder ? cg_path_argument(folder) : cg_state_folder("all", &error);
    g_autofree char *cgrig = cg_installed_path("bin/cgrig");
    g_autoptr(cg_results) results = cg_results_new();
    g_autoptr(GString) records = g_string_new("");
    if (!out)
        return cli_fail(error);
    g_autofree char *page = g_build_filename(out, "report.html", NULL);
    job whole = {.cgrig = cgrig,
                 .folder = out,
                 .seed = seed,
                 .results = results,
                 .records = records,
                 .start = cg_now()};
    if (!run_steps(&whole, page, &error))
        return cli_fail(error);

    g_autoptr(FILE) in = fmemopen(records->str, records->len, "r");

    results->on_game = emit_game;
    cg_results_read(results, in, "results.jsonl");
    cg_results_finish(results);
    cg_load_replays(results);
    bool written = cli_write_html(results, page, &error);
    int code = cli_view_results(results, true);
    if (!written)
        return cli_fail(error);
    if (!cli_json)
        cli_say(code ? CLI_BAD : CLI_GOOD, "%s Seed %s; the page is %s\n",
                code == CLI_OK        ? "All is well."
                : code == CLI_FINDING ? "There are findings."
                                      : "Part of the job was not done.",
                seed, page);
    return code;
}
