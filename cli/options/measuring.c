/* The options that `compare`, `history` and `bench` share. */
#include "cli/options/options.h"

#include "bench/measure/gbench.h"
#include "runner/process/tool.h"

#include <string.h>

/* Beside instructions, enough games are played for a test of scores, and only the first are
 * counted. */
enum { DEFAULT_GAMES = 200, GAMES_BESIDE_COUNTS = 16, COUNTED_GAMES = 8, COUNTED_PYTHON_GAMES = 4 };

enum { CONTEST_SECONDS = 600, DEFAULT_ELO = 30 };

static char *filter, *time_text, *threshold_text, *target, *timeout_text, *game_name, *elo_text,
    **case_paths, **metrics;
static gboolean instructions;

const GOptionEntry cli_measuring_options[] = {
    CLI_VALUE("filter", &filter, "REGEX", "Take only the benchmarks that match"),
    CLI_VALUE("time", &time_text, "SECONDS",
              "Go on measuring what is unsure for this long (default 60; history: 20 a commit; a "
              "contest: 600)"),
    CLI_VALUE("threshold", &threshold_text, "PERCENT",
              "The smallest change that counts (default 2; 0.5 with --instructions)"),
    CLI_FLAG("instructions", &instructions,
             "Compare callgrind's instruction counts, which repeat exactly"),
    G_OPTION_ENTRY_NULL};

const GOptionEntry cli_program_options[] = {
    CLI_VALUE("target", &target, "NAME", "The benchmark program to build (default cgrig-bench)"),
    CLI_VALUE("timeout", &timeout_text, "SECONDS",
              "Give up on a benchmark that takes this long for one run (default 40)"),
    G_OPTION_ENTRY_NULL};

const GOptionEntry cli_compared_bot_options[] = {
    CLI_VALUE("game", &game_name, "GAME", "Measure the --bot at this game, and no benchmarks"),
    CLI_VALUES("cases", &case_paths, "PATH",
               "Play these cases, not 200 generated ones (16 with --instructions)"),
    CLI_VALUES("metric", &metrics, "NAME:higher|lower",
               "A figure that the bot reports decides the verdict too"),
    CLI_VALUE("elo", &elo_text, "W",
              "A contest: the smallest difference that counts, in normalised Elo (default 30)"),
    G_OPTION_ENTRY_NULL};

double cli_benchmark_timeout(void) {
    return cli_real("timeout", timeout_text, 0.1, 1e7, CG_GBENCH_TIMEOUT_SECONDS);
}

static void check_metrics(void) {
    for (char **each = metrics; each && *each; each++) {
        if (!g_regex_match_simple("^.+:(higher|lower)$", *each, G_REGEX_RAW, 0))
            cli_usage_error("--metric is \"%s\", expected NAME:higher or NAME:lower, for the way "
                            "that is better",
                            *each);
        size_t length = (size_t)(strrchr(*each, ':') + 1 - *each);
        for (char **other = metrics; other < each; other++) {
            if (strncmp(*other, *each, length) == 0)
                cli_usage_error("--metric names %.*s twice", (int)length - 1, *each);
        }
    }
}

/* Each revision of a bot is built for itself, and has the same to say of its toolchain. */
G_GNUC_PRINTF(1, 2) static void warn_once(const char *format, ...) {
    static GHashTable *said;
    if (!said)
        said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    va_list args;
    va_start(args, format);
    char *message = g_strdup_vprintf(format, args);
    va_end(args);
    if (g_hash_table_add(said, message))
        cli_warn("%s", message);
}

cg_comparison_plan cli_comparison_plan(double default_seconds, cg_sink sink) {
    if (threshold_text && g_str_has_suffix(threshold_text, "%"))
        *strrchr(threshold_text, '%') = '\0';
    check_metrics();
    sink.warn = warn_once;
    return (cg_comparison_plan){
        .filter = filter,
        .threshold = cli_real("threshold", threshold_text, 0, 1000, instructions ? 0.5 : 2) / 100,
        .seconds = cli_seconds(time_text, default_seconds),
        .timeout = cli_benchmark_timeout(),
        .instructions = instructions,
        .metrics = metrics,
        .sink = sink};
}

bool cli_measures_bots(bool prefers_bench) {
    if (!game_name && (filter || target))
        return false;
    const cg_project *project = cli_own_project();
    bool names_bot = game_name || cli_bot_files()[0] || cli_any_given(cli_compared_bot_options);
    if (!names_bot && project && project->bench_line &&
        (prefers_bench || instructions || cli_build_command()))
        return false;
    cli_words words = {.operands = (char *[]){game_name, NULL}};
    cli_fill_in(&words, CLI_WANTS_GAME | CLI_WANTS_BOT);
    game_name = game_name ? game_name : words.operands[0];
    return game_name != NULL;
}

cg_bot_runs cli_bot_runs(cg_comparison_plan plan, cg_cases *cases) {
    static char *no_paths[] = {NULL};
    if (filter)
        cli_usage_error("--filter is for benchmarks, and --game for bots: give one");
    cli_ignore_options(cli_program_options, CG_WORDS("target", "timeout"), "--game");
    const cg_game *game = cli_game(game_name);
    if (!game->rivals) {
        cli_ignore_options(cli_measuring_options, CG_WORDS("time"),
                           instructions ? "--instructions" : "--game");
        cli_ignore_options(cli_compared_bot_options, CG_WORDS("elo"), "a solo game");
        cli_ignore_options(cli_jobs_option, CG_WORDS("jobs"), "a solo game");
    }
    cg_settings base = cli_settings(game, 0);
    const cg_language *language = cg_language_of(base.file);
    long counted =
        !language || cg_language_is(language, CG_NATIVE) ? COUNTED_GAMES : COUNTED_PYTHON_GAMES;
    *cases = cli_cases_asked(game, case_paths ? case_paths : no_paths,
                             instructions   ? GAMES_BESIDE_COUNTS
                             : game->rivals ? G_MAXINT64
                                            : DEFAULT_GAMES,
                             true);
    cases->stay_whole = true;
    if (game->rivals) {
        plan.seconds = cli_seconds(time_text, CONTEST_SECONDS);
        plan.least_elo = cli_real("elo", elo_text, 1, CG_MOST_LEAST_ELO, DEFAULT_ELO);
        plan.jobs = cli_jobs((int)g_get_num_processors());
    }
    plan.most_counted = cases->paths[0] || cli_has_count() ? 0 : counted;
    return (cg_bot_runs){
        .sides.settings = {base, cli_bot_files()[1] ? cli_settings(game, 1) : base},
        .cases = cases,
        .how = plan};
}

void cli_refuse_bot_options(void) {
    if (instructions)
        cli_ignore_options(cli_measuring_options, CG_WORDS("time"), "--instructions");
    const GOptionEntry *const for_bots[] = {cli_jobs_option, cli_compared_bot_options,
                                            cli_bot_options(), cli_rules_option,
                                            cli_case_options()};
    for (size_t i = 0; i < G_N_ELEMENTS(for_bots); i++)
        cli_refuse_options(for_bots[i], "--game, as it is for comparing bots");
}

cg_builder cli_builder(cg_sink sink) {
    const char *command = cli_take_build_command();
    const cg_project *project = target && command ? NULL : cli_own_project();
    if (!project || !project->bench_line)
        return (cg_builder){
            .target = target ? target : "cgrig-bench", .command = command, .sink = sink};
    cli_warn("from %s: the settings of [bench]", project->file);
    return (cg_builder){.target = target ? target : project->bench[CG_BENCH_TARGET],
                        .command = command ? command : project->bench[CG_BENCH_BUILD],
                        .sink = sink};
}

bool cli_names_benchmark_program(void) {
    const cg_project *project = cli_own_project();
    return target || cli_build_command() || (project && project->bench_line);
}

void cli_ignore_builder(const char *with) {
    cli_ignore_options(cli_program_options, CG_WORDS("target"), with);
    if (cli_take_build_command())
        cli_warn("warning: --build is ignored with %s", with);
}

/* A program is a path here, never a name to look up. */
char *cli_program_at(const char *path, GError **error) {
    g_autofree char *explicit = g_strconcat(strchr(path, '/') ? "" : "./", path, NULL);
    return cg_find_program(explicit, NULL, error);
}
