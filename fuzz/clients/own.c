/* cgrig's own targets, which were built along with it. */
#include "base/files.h"
#include "fuzz/campaign/corpus.h"
#include "fuzz/campaign/coverage.h"
#include "fuzz/campaign/findings.h"
#include "fuzz/clients/clients.h"
#include "fuzz/inputs/targets.h"
#include "runner/process/tool.h"

static const char *const folder_names[] = {
    [CG_LIBFUZZER] = "libfuzzer", [CG_AFL] = "afl", [CG_COVERAGE] = "coverage"};

static char *path_of(const cg_fuzz_target *target, cg_fuzz_build build) {
    return cg_installed_path("libexec/cgrig/%s/%s", folder_names[build],
                             build == CG_COVERAGE ? "cgrig-run-target" : target->name);
}

static const char *lacks(const cg_fuzz_target *target, cg_fuzz_build build) {
    g_autofree char *path = path_of(target, build);
    if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
        return NULL;
    return build == CG_AFL
               ? "cgrig's own targets were not built for it: install the packages afl++, "
                 "clang and libclang-rt-dev, and build cgrig again"
               : "cgrig's own targets were not built: install the packages clang and "
                 "libclang-rt-dev, and build cgrig again";
}

static char *find_program(const cg_fuzz_target *target, cg_fuzz_build build, GError **error) {
    const char *lack = lacks(target, build);
    if (lack)
        cg_set_error(error, "%s", lack);
    return lack ? NULL : path_of(target, build);
}

static bool seed(const cg_fuzz_target *target, const char *corpus, GError **error) {
    g_autoptr(GPtrArray) seeds = cg_target_seeds(target->data);
    for (guint i = 0; i < seeds->len; i++) {
        const GString *input = seeds->pdata[i];
        if (!cg_corpus_add(corpus, input->str, input->len, error))
            return false;
    }
    return true;
}

/* Runs the inputs that ship with cgrig, and the campaign's. */
static bool count_runs(const cg_campaign *campaign, const cg_fuzz_target *target,
                       const char *program, const char *scratch, GError **error) {
    g_autofree char *corpus = cg_campaign_folder(campaign, "corpus", target);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, program, target->name, NULL);
    g_strv_builder_addv(words, (const char **)target->seeds);
    if (g_file_test(corpus, G_FILE_TEST_IS_DIR))
        g_strv_builder_add(words, corpus);
    g_auto(GStrv) argv = g_strv_builder_end(words);
    if (!argv[2])
        return true;
    /* With %m, each run adds its counts to the same file. */
    return cg_run_quietly((cg_command){.argv = (const char *const *)argv,
                                       .env = CG_WORDS("LLVM_PROFILE_FILE=raw/%m"),
                                       .folder = scratch},
                          error);
}

static cg_record *cover(const cg_campaign *campaign, cg_fuzz_target *first, GError **error) {
    const char *program = cg_target_program(first, CG_COVERAGE, error);
    g_autoptr(cg_scratch) scratch = program ? cg_scratch_new(campaign->folder, error) : NULL;
    if (!scratch)
        return NULL;
    for (guint i = 0; i < campaign->targets->len; i++) {
        const cg_fuzz_target *target = campaign->targets->pdata[i];
        if (cg_is_own_target(target) && !count_runs(campaign, target, program, scratch, error))
            return NULL;
    }
    g_autofree char *pages = g_build_filename(campaign->folder, "coverage", NULL);
    g_autofree char *source = cg_installed_path("share/cgrig/source");
    /* Left out: what only starts processes or holds the targets, and so is not under test here. */
    const char *ignored = "source/fuzz/|source/runner/"
                          "(process|language|match/(match|p|streams|timed|delay|bot_|start_))|"
                          "source/puzzle/own/(making|program|puzzle|refereed|in_out)|"
                          "source/base/(files|scratch|escape)|callgrind|/include/";
    return cg_report_coverage(&(cg_coverage_plan){.program = program,
                                                  .scratch = scratch,
                                                  .pages = pages,
                                                  .clang_version = CG_CLANG_VERSION,
                                                  .source_folder = source,
                                                  .ignored = ignored},
                              error);
}

static const cg_target_kind kind = {.build = find_program,
                                    .lacks = lacks,
                                    .begin = cg_findings_begin,
                                    .examine = cg_findings_examine,
                                    .cover = cover,
                                    .seed = seed};

bool cg_is_own_target(const cg_fuzz_target *target) {
    return target->kind == &kind;
}

char **cg_own_target_names(void) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const cg_target *target = cg_targets; target->name; target++)
        g_strv_builder_add(names, target->name);
    return g_strv_builder_end(names);
}

static char **shipped_inputs(const char *name) {
    g_autoptr(GStrvBuilder) folders = g_strv_builder_new();
    for (const char *const *set = CG_WORDS("fuzz", "regressions"); *set; set++) {
        g_autofree char *folder = cg_installed_path("share/cgrig/corpus/%s/%s", *set, name);
        if (g_file_test(folder, G_FILE_TEST_IS_DIR))
            g_strv_builder_add(folders, folder);
    }
    return g_strv_builder_end(folders);
}

cg_fuzz_target *cg_own_target(const char *name, GError **error) {
    /* On targets this small, keeping the entropic schedule takes as long as running them. */
    static const char *const flags[] = {"-entropic=0", NULL};
    const cg_target *own = cg_target_named(name);
    g_autofree char *path =
        cg_installed_path("share/cgrig/source/fuzz/dictionaries/%s.dict", own->dictionary);
    char *dictionary = cg_read_dictionary(path, error);
    if (!dictionary)
        return NULL;
    g_autofree char *for_mutator = g_strconcat("CGRIG_FUZZ_TARGET=", name, NULL);
    /* Without G_SLICE, LeakSanitizer cannot see GLib's objects. A small quarantine stays in the
     * cache, and still holds what many runs have freed. */
    return cg_fuzz_target_new(
        (cg_fuzz_target){.kind = &kind,
                         .data = (void *)own,
                         .name = g_strdup(name),
                         .words = g_strdup(name),
                         .dictionary = dictionary,
                         .seeds = shipped_inputs(name),
                         .env = g_strdupv((char **)CG_WORDS(for_mutator, "G_SLICE=always-malloc",
                                                            "G_DEBUG=fatal-criticals")),
                         .mutator = cg_installed_path("libexec/cgrig/libcgrig-mutator.so"),
                         .libfuzzer_flags = flags,
                         .asan_options = "quarantine_size_mb=4"});
}
