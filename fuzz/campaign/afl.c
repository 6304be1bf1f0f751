/* Runs AFL++ as an engine. */
#include "base/files.h"
#include "fuzz/campaign/corpus.h"
#include "fuzz/campaign/engine.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

const char *cg_afl_is_lacking(void) {
    g_autofree char *engine = g_find_program_in_path("afl-fuzz");
    g_autofree char *compiler = g_find_program_in_path("afl-clang-fast");
    return engine && compiler ? NULL : "install the package afl++";
}

/* What `afl-fuzz -h` prints. It lasts until the program ends. */
static const char *afl_help(GError **error) {
    static GString *help;
    if (help)
        return help->str;
    g_autoptr(cg_tool) tool = cg_tool_start((cg_command){.argv = CG_WORDS("afl-fuzz", "-h"),
                                                         .env = CG_WORDS("AFL_*"),
                                                         .package = "afl++",
                                                         .merged = true},
                                            error);
    if (!tool || !cg_tool_wait(tool, -1, error))
        return NULL;
    help = cg_tool_output(tool, STDOUT_FILENO);
    return help->str;
}

static const char *advice(const cg_fuzz_target *target) {
    const char *help = afl_help(NULL);
    g_autofree char *ours = cg_installed_path("libexec/cgrig/afl/%s", target->name);
    if (strcmp(ours, target->programs[CG_AFL]) != 0 || !help ||
        strstr(help, "afl-fuzz" CG_AFL_VERSION))
        return NULL;
    return "The targets were built by AFL" CG_AFL_VERSION
           ", and this afl-fuzz is another version: build cgrig again in a new build folder.";
}

/* afl-fuzz needs at least one seed, stops at an empty file, and puts its seeds' names into its own
 * file names and messages. So it gets copies with plain names. */
static bool copy_seeds(const char *to, const char *from, GError **error) {
    if (!cg_corpus_import(to, from, error))
        return false;
    return g_file_test(to, G_FILE_TEST_EXISTS) ? true : cg_corpus_add(to, "\n", 1, error);
}

/* The user's settings are dropped. The checks on core_pattern and the CPU governor are waived, as
 * we change no system setting. */
static char **environment_for(const cg_engine_plan *plan) {
    const cg_fuzz_target *target = plan->target;
    g_autofree char *asan = g_strconcat(
        "ASAN_OPTIONS=abort_on_error=1:symbolize=0:leak_check_at_exit=0:malloc_context_size=2:",
        target->asan_options, NULL);
    g_autofree char *mutator = g_strconcat("AFL_CUSTOM_MUTATOR_LIBRARY=", target->mutator, NULL);
    g_autofree char *folder = g_strconcat(CG_ENGINE_FOLDER "=", plan->folder, NULL);
    g_autoptr(GStrvBuilder) env = g_strv_builder_new();
    g_strv_builder_add_many(env, "AFL_*", "AFL_NO_UI=1", "AFL_NO_AFFINITY=1", "AFL_SKIP_CPUFREQ=1",
                            "AFL_FAST_CAL=1", "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1", asan,
                            "UBSAN_OPTIONS=abort_on_error=1:symbolize=0",
                            "LSAN_OPTIONS=symbolize=0", "MSAN_OPTIONS", folder, NULL);
    /* Trimming would break the structure that a custom mutator keeps. */
    if (target->mutator)
        g_strv_builder_add_many(env, mutator, "AFL_DISABLE_TRIM=1", NULL);
    if (target->env)
        g_strv_builder_addv(env, (const char **)target->env);
    return g_strv_builder_end(env);
}

static cg_tool *start(const cg_engine_plan *plan, GError **error) {
    const cg_fuzz_target *target = plan->target;
    const char *help = afl_help(error);
    if (!help)
        return NULL;
    g_autofree char *seeds = g_build_filename(plan->folder, CG_SEEDS_FOLDER, NULL);
    if (!copy_seeds(seeds, plan->corpus, error))
        return NULL;
    g_autofree char *seconds = g_strdup_printf("%d", plan->most_seconds);
    g_autofree char *seed = g_strdup_printf("%u", plan->seed);
    g_autofree char *length = g_strdup_printf("%zu", target->most_bytes);
    /* An input is a suspect after a tenth of the time in which it would be a finding. */
    g_autofree char *timeout_ms = g_strdup_printf("%d", 100 * target->most_seconds);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "afl-fuzz", "-i", seeds, "-o", plan->folder, "-V", seconds, "-s",
                            seed, "-t", timeout_ms, NULL);
    if (plan->dictionary)
        g_strv_builder_add_many(words, "-x", plan->dictionary, NULL);
    if (strstr(help, "-G ")) /* AFL++ 4.00 lacks it. */
        g_strv_builder_add_many(words, "-G", length, NULL);
    if (!target->keeps_comparisons) /* "0" takes them from the target itself. */
        g_strv_builder_add_many(words, "-c", "0", NULL);
    /* With no "@@" it stays in persistent mode. */
    g_strv_builder_add_many(words, "--", target->programs[CG_AFL], NULL);
    g_auto(GStrv) argv = g_strv_builder_end(words);
    g_auto(GStrv) env = environment_for(plan);
    return cg_tool_start((cg_command){.argv = (const char *const *)argv,
                                      .env = (const char *const *)env,
                                      .folder = target->folder,
                                      .package = "afl++",
                                      .merged = true,
                                      .fixed_addresses = true},
                         error);
}

static long execs(const char *folder, G_GNUC_UNUSED const char *log) {
    g_autofree char *path = g_build_filename(folder, "default", "fuzzer_stats", NULL);
    g_autofree char *stats = NULL;
    /* A run that fell back to a fork for each input is a broken run, not a slow one. */
    if (!g_file_get_contents(path, &stats, NULL, NULL) || !strstr(stats, ": persistent"))
        return 0;
    return cg_number_after_last(stats, "execs_done        :");
}

/* The copies of its seeds, whose names have "orig:", are in the corpus already. */
static void add_files(GPtrArray *all, const char *folder, const char *kind) {
    g_autofree char *inside = g_build_filename(folder, "default", kind, NULL);
    g_autoptr(GPtrArray) paths = cg_list_folder(inside, NULL);
    for (guint i = 0; paths && i < paths->len; i++) {
        const char *name = strrchr(paths->pdata[i], '/') + 1;
        if (g_str_has_prefix(name, "id") && !(strcmp(kind, "queue") == 0 && strstr(name, "orig:")))
            g_ptr_array_add(all, g_strdup(paths->pdata[i]));
    }
}

static void list(const char *folder, const char *log, cg_yield yield) {
    /* About a seed that fails, afl-fuzz only warns. */
    g_autoptr(GRegex) bad_seed =
        g_regex_new("dry run with '[^']*?orig:([^'\\n]+)'\\.\\.\\.(?:(?!dry run with).)*?results "
                    "in a (crash|timeout)",
                    G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(bad_seed, log, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *how = g_match_info_fetch(match, 2);
        g_ptr_array_add(*how == 'c' ? yield.failures : yield.slow,
                        g_build_filename(folder, CG_SEEDS_FOLDER, name, NULL));
    }
    add_files(yield.failures, folder, "crashes");
    add_files(yield.slow, folder, "hangs");
    add_files(yield.inputs, folder, "queue");
}

const cg_engine cg_afl = {
    .name = "afl",
    .build = CG_AFL,
    .stop_signal = SIGINT,
    .advice = advice,
    .start = start,
    .execs = execs,
    .list = list,
};
