#include "fuzz/campaign/engine.h"

#include "base/files.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_LENGTH "4096"

char *cg_engine_program(const cg_engine *engine, const cg_target *target, GError **error) {
    g_autofree char *path = cg_installed_path("libexec/cgrig/%s/%s", engine->name, target->name);
    if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
        return g_steal_pointer(&path);
    cg_set_error(error,
                 "the fuzz targets were not built for %s: install the packages %s, and build again",
                 engine->name, engine->packages);
    return NULL;
}

static long number_after_last(const char *text, const char *label) {
    const char *found = g_strrstr(text, label);
    return found ? strtol(found + strlen(label), NULL, 10) : 0;
}

static void add_files(GPtrArray *failures, const char *folder) {
    g_autoptr(GPtrArray) paths = cg_list_folder(folder, NULL);
    for (guint i = 0; paths && i < paths->len; i++) {
        if (!strstr(strrchr(paths->pdata[i], '/'), "/README"))
            g_ptr_array_add(failures, g_strdup(paths->pdata[i]));
    }
}

cg_command cg_libfuzzer_command(const char *const *argv, const char *folder) {
    /* Without G_SLICE, LeakSanitizer cannot see GLib's objects. A small quarantine stays in
     * the cache, and still holds what many runs have freed. */
    static const char *const env[] = {"ASAN_OPTIONS=detect_leaks=1:quarantine_size_mb=4",
                                      "UBSAN_OPTIONS=print_stacktrace=1",
                                      "LSAN_OPTIONS",
                                      "G_SLICE=always-malloc",
                                      "G_DEBUG=fatal-criticals",
                                      NULL};
    return (cg_command){
        .argv = argv, .env = env, .folder = folder, .merged = true, .fixed_addresses = true};
}

static cg_tool *start_libfuzzer(const cg_engine_run *engine_run, GError **error) {
    g_autofree char *dictionary = g_strconcat("-dict=", engine_run->dictionary, NULL);
    g_autofree char *seconds = g_strdup_printf("-max_total_time=%d", engine_run->most_seconds);
    g_autofree char *seed = g_strdup_printf("-seed=%u", MAX(engine_run->seed, 1));
    const char *length = "-max_len=" MAX_LENGTH;
    /* On targets this small, keeping the entropic schedule takes as long as running them. */
    return cg_tool_start(
        cg_libfuzzer_command(CG_WORDS(engine_run->program, dictionary, seconds, seed, length,
                                      "-timeout=10", "-entropic=0", "-print_final_stats=1",
                                      "-print_funcs=0", engine_run->corpus),
                             engine_run->folder),
        error);
}

static long libfuzzer_execs(G_GNUC_UNUSED const cg_engine_run *engine_run, const char *log) {
    long total = number_after_last(log, "stat::number_of_executed_units:");
    return total || !strstr(log, "INITED") ? total : number_after_last(log, "\n#");
}

static bool collect_libfuzzer(const cg_engine_run *engine_run, G_GNUC_UNUSED const char *log,
                              cg_suspect_inputs found, G_GNUC_UNUSED GError **error) {
    g_autoptr(GPtrArray) paths = cg_list_files(engine_run->folder);
    for (guint i = 0; i < paths->len; i++) {
        const char *name = strrchr(paths->pdata[i], '/') + 1;
        /* libFuzzer's clock does not stop in a pause. */
        bool doubtful = engine_run->paused && g_str_has_prefix(name, "timeout-");
        if (!g_str_has_prefix(name, "slow-unit-"))
            g_ptr_array_add(doubtful ? found.slow : found.failures, g_strdup(paths->pdata[i]));
    }
    return true;
}

const cg_engine cg_libfuzzer = {
    .name = "libfuzzer",
    .packages = "clang and libclang-rt-dev",
    .stop_signal = SIGUSR1,
    .start = start_libfuzzer,
    .execs = libfuzzer_execs,
    .collect = collect_libfuzzer,
};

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

static const char *afl_advice(void) {
    const char *help = afl_help(NULL);
    return help && strstr(help, "afl-fuzz" CG_AFL_VERSION)
               ? NULL
               : "The targets were built by AFL" CG_AFL_VERSION
                 ", and this afl-fuzz is another version: build cgrig again in a new build folder.";
}

/* afl-fuzz stops at an empty file, and puts its seeds' names into its own file names and messages.
 * So it gets copies with plain names. */
static char *afl_seeds(const cg_engine_run *engine_run) {
    return g_build_filename(engine_run->folder, "seeds", NULL);
}

static cg_tool *start_afl(const cg_engine_run *engine_run, GError **error) {
    const char *help = afl_help(error);
    if (!help)
        return NULL;
    g_autofree char *seeds = afl_seeds(engine_run);
    if (!cg_corpus_import(seeds, engine_run->corpus, error))
        return NULL;
    g_autofree char *library = cg_installed_path("libexec/cgrig/libcgrig-mutator.so");
    g_autofree char *mutator = g_strconcat("AFL_CUSTOM_MUTATOR_LIBRARY=", library, NULL);
    g_autofree char *target =
        g_strconcat("CGRIG_FUZZ_TARGET=", strrchr(engine_run->program, '/') + 1, NULL);
    g_autofree char *seconds = g_strdup_printf("%d", engine_run->most_seconds);
    g_autofree char *seed = g_strdup_printf("%u", engine_run->seed);
    const char *asan = "ASAN_OPTIONS=abort_on_error=1:symbolize=0:detect_leaks=1:leak_check_at_"
                       "exit=0:malloc_context_size=2";
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "afl-fuzz", "-i", seeds, "-o", engine_run->folder, "-x",
                            engine_run->dictionary, "-V", seconds, "-s", seed, "-t", "1000", NULL);
    if (strstr(help, "-G ")) /* AFL++ 4.00 lacks it. */
        g_strv_builder_add_many(words, "-G", MAX_LENGTH, NULL);
    /* "-c 0" takes comparisons from the target itself, and with no "@@" it stays in persistent
     * mode. */
    g_strv_builder_add_many(words, "-c", "0", "--", engine_run->program, NULL);
    g_auto(GStrv) argv = g_strv_builder_end(words);
    /* The user's settings are dropped. The checks on core_pattern and the CPU governor are waived,
     * as we change no system setting. */
    return cg_tool_start(
        (cg_command){
            .argv = (const char *const *)argv,
            .env = CG_WORDS(
                "AFL_*", mutator, target, "AFL_NO_UI=1", "AFL_NO_AFFINITY=1", "AFL_SKIP_CPUFREQ=1",
                "AFL_FAST_CAL=1", "AFL_DISABLE_TRIM=1", "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1",
                engine_run->fail_fast ? "AFL_BENCH_UNTIL_CRASH=1" : "AFL_BENCH_UNTIL_CRASH", asan,
                "UBSAN_OPTIONS=abort_on_error=1:symbolize=0", "LSAN_OPTIONS=symbolize=0",
                "MSAN_OPTIONS", "G_SLICE=always-malloc", "G_DEBUG=fatal-criticals"),
            .package = "afl++",
            .merged = true,
            .fixed_addresses = true},
        error);
}

static long afl_execs(const cg_engine_run *engine_run, G_GNUC_UNUSED const char *log) {
    g_autofree char *path = g_build_filename(engine_run->folder, "default", "fuzzer_stats", NULL);
    g_autofree char *stats = NULL;
    /* A run that fell back to a fork for each input is a broken run, not a slow one. */
    if (!g_file_get_contents(path, &stats, NULL, NULL) || !strstr(stats, ": persistent"))
        return 0;
    return number_after_last(stats, "execs_done        :");
}

static bool collect_afl(const cg_engine_run *engine_run, const char *log, cg_suspect_inputs found,
                        GError **error) {
    /* About a seed that fails, afl-fuzz only warns. */
    g_autoptr(GRegex) bad_seed =
        g_regex_new("dry run with '[^']*?orig:([^'\\n]+)'\\.\\.\\.(?:(?!dry run with).)*?results "
                    "in a (crash|timeout)",
                    G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *seeds = afl_seeds(engine_run);
    for (g_regex_match(bad_seed, log, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *how = g_match_info_fetch(match, 2);
        g_ptr_array_add(*how == 'c' ? found.failures : found.slow,
                        g_build_filename(seeds, name, NULL));
    }
    for (const char *const *kind = CG_WORDS("crashes", "hangs"); *kind; kind++) {
        g_autofree char *folder = g_build_filename(engine_run->folder, "default", *kind, NULL);
        add_files(**kind == 'c' ? found.failures : found.slow, folder);
    }
    g_autofree char *queue = g_build_filename(engine_run->folder, "default", "queue", NULL);
    return cg_corpus_import(engine_run->corpus, queue, error);
}

const cg_engine cg_afl = {
    .name = "afl",
    .packages = "afl++, clang and libclang-rt-dev",
    .stop_signal = SIGINT,
    .failed_seed_message = "results in a crash",
    .advice = afl_advice,
    .start = start_afl,
    .execs = afl_execs,
    .collect = collect_afl,
};
