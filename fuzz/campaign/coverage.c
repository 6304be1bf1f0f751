/* Measures how much of the source a campaign's corpus reaches, with llvm-cov. */
#include "fuzz/campaign/campaign.h"

#include "base/files.h"
#include "base/json.h"
#include "fuzz/campaign/engine.h"

#include <string.h>

static bool run_target(const cg_campaign *campaign, const cg_target *target, const char *program,
                       const char *scratch, GError **error) {
    g_autofree char *corpus = cg_campaign_corpus(campaign, target);
    g_auto(GStrv) shipped = cg_corpus_shipped(target);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, program, target->name, NULL);
    g_strv_builder_addv(words, (const char **)shipped);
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

/* LLVM's tools read only what the same version's compiler wrote. */
static char *run_llvm(const char *const *argv, const char *scratch, GError **error) {
    g_auto(GStrv) words = g_strdupv((char **)argv);
    g_autofree char *versioned = g_strconcat(argv[0], "-" CG_CLANG_VERSION, NULL);
    char *found = g_find_program_in_path(versioned);
    if (found) {
        g_free(words[0]);
        words[0] = found;
    }
    char *output = cg_run_text((cg_command){.argv = (const char *const *)words,
                                            .folder = scratch,
                                            .package = "llvm-" CG_CLANG_VERSION},
                               error);
    if (!output && !found)
        g_prefix_error(
            error,
            "clang " CG_CLANG_VERSION " made the coverage build, so it needs %s: ", versioned);
    return output;
}

static char *llvm_cov(const char *action, const char *option, const char *program,
                      const char *scratch, GError **error) {
    g_autofree char *source = cg_installed_path("share/cgrig/source");
    g_autofree char *root = g_strconcat("-compilation-dir=", source, NULL);
    /* Left out: what only starts processes or holds the targets, and so is not under test here. */
    const char *ignored = "-ignore-filename-regex=source/fuzz/|source/runner/"
                          "(process|language|match/(match|p|streams|timed|delay|bot_|start_))|"
                          "source/puzzle/own/(making|program|puzzle|refereed|in_out)|"
                          "source/base/(files|scratch|escape)|callgrind|/include/";
    const char *format = strcmp(action, "show") == 0 ? "-format=html" : "-format=text";
    return run_llvm(CG_WORDS("llvm-cov", action, option, format, "-instr-profile=merged", root,
                             ignored, program),
                    scratch, error);
}

/* Adds up llvm-cov's figures of one kind over the files of core/. */
static cg_covered core_total(const json_t *export, const char *kind) {
    cg_covered total = {0};
    size_t i;
    const json_t *file;
    json_array_foreach (
        json_object_get(json_array_get(json_object_get(export, "data"), 0), "files"), i, file) {
        const json_t *figures = json_object_get(json_object_get(file, "summary"), kind);
        if (strstr(cg_text_of(file, "filename"), "source/core/")) {
            total.covered += cg_int_of(figures, "covered");
            total.count += cg_int_of(figures, "count");
        }
    }
    return total;
}

/* Leaves the counts in the file "merged" of `scratch`. */
static bool count_runs(const cg_campaign *campaign, const char *program, const char *scratch,
                       GError **error) {
    for (guint i = 0; i < campaign->targets->len; i++) {
        if (!run_target(campaign, campaign->targets->pdata[i], program, scratch, error))
            return false;
    }
    g_autofree char *merged =
        run_llvm(CG_WORDS("llvm-profdata", "merge", "-o", "merged", "raw"), scratch, error);
    return merged != NULL;
}

cg_record *cg_measure_coverage(const cg_campaign *campaign, GError **error) {
    g_autofree char *program = cg_installed_path("libexec/cgrig/coverage/cgrig-run-target");
    if (!g_file_test(program, G_FILE_TEST_IS_EXECUTABLE)) {
        cg_set_error(error,
                     "the coverage build is missing: install the packages %s, and build again",
                     cg_libfuzzer.packages);
        return NULL;
    }
    g_autoptr(cg_scratch) scratch = cg_scratch_new(campaign->folder, error);
    if (!scratch)
        return NULL;
    if (!count_runs(campaign, program, scratch, error))
        return NULL;
    g_autofree char *pages = g_build_filename(campaign->folder, "coverage", NULL);
    g_autofree char *absolute = g_canonicalize_filename(pages, NULL);
    g_autofree char *to = g_strconcat("-output-dir=", absolute, NULL);
    g_autofree char *shown = llvm_cov("show", to, program, scratch, error);
    if (!shown)
        return NULL;
    g_autofree char *table =
        llvm_cov("report", "-show-region-summary=false", program, scratch, error);
    if (!table)
        return NULL;
    g_autofree char *summary = llvm_cov("export", "-summary-only", program, scratch, error);
    if (!summary)
        return NULL;
    g_autoptr(json_t) export = json_loads(summary, 0, NULL);
    g_autofree char *index = g_build_filename(pages, "index.html", NULL);
    cg_source_coverage coverage = {.core_lines = core_total(export, "lines"),
                                   .core_branches = core_total(export, "branches"),
                                   .pages = index,
                                   .table = table};
    return cg_record_new(
        &(cg_record){.type = CG_RECORD_SOURCE_COVERAGE, .source_coverage = coverage});
}
