/* Checks what a user has given as a target, and makes one of it. */
#include "base/escape.h"
#include "base/files.h"
#include "fuzz/campaign/corpus.h"
#include "fuzz/campaign/coverage.h"
#include "fuzz/campaign/engine.h"
#include "fuzz/campaign/findings.h"
#include "fuzz/clients/clients.h"
#include "runner/language/languages.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool cg_is_c_source(const char *path) {
    return g_regex_match_simple("\\.(c|C|cc|cpp|cxx|c\\+\\+)$", path, G_REGEX_RAW, 0);
}

static char *build(const cg_fuzz_target *target, cg_fuzz_build which, GError **error) {
    return cg_build_sources(target->data, which, error);
}

static const char *lacks(G_GNUC_UNUSED const cg_fuzz_target *target, cg_fuzz_build engine) {
    return engine == CG_AFL ? cg_afl_is_lacking() : NULL;
}

static cg_record *cover(const cg_campaign *campaign, cg_fuzz_target *target, GError **error) {
    g_autofree char *corpus = cg_ready_corpus(campaign, target, error);
    const char *program = corpus ? cg_target_program(target, CG_COVERAGE, error) : NULL;
    g_auto(cg_plain_folder) folder = {0};
    if (!program || !cg_plain_folder_open(&folder, campaign->folder, program, corpus, error))
        return NULL;
    g_autofree char *setting = cg_coverage_setting(&folder);
    if (!cg_libfuzzer_merge(target, &folder, setting, error))
        return NULL;
    g_autofree char *pages = g_build_filename(campaign->folder, "coverage", target->name, NULL);
    return cg_report_coverage(
        &(cg_coverage_plan){
            .program = program, .scratch = folder.scratch, .pages = pages, .target = target->name},
        error);
}

static void free_sources(void *data) {
    cg_sources *sources = data;
    g_free(sources->name);
    g_free(sources->folder);
    g_strfreev(sources->files);
    g_strfreev(sources->flags);
    g_free(sources);
}

static const cg_target_kind sources_kind = {.build = build,
                                            .lacks = lacks,
                                            .begin = cg_findings_begin,
                                            .examine = cg_findings_examine,
                                            .cover = cover,
                                            .free_data = free_sources};

/* A source among the flags is compiled like the others. */
static bool take_sources(cg_fuzz_target *target, const cg_user_target *user, GError **error) {
    /* A list of no words would be an error. */
    g_autofree char *text = g_strjoin(" ", "-pipe", user->cflags, NULL);
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(text, NULL, &words, error)) {
        g_prefix_error(error, "the cflags of %s: ", user->name);
        return false;
    }
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    g_autoptr(GStrvBuilder) flags = g_strv_builder_new();
    for (char **file = user->files; *file; file++) {
        g_autofree char *path = g_canonicalize_filename(*file, target->folder);
        g_autofree char *argument = cg_path_argument(*file);
        if (access(path, R_OK) != 0)
            return cg_throw_errno(error, *file);
        /* Anything else, such as a library, is for the linker. */
        if (!g_regex_match_simple("\\.h(h|pp)?$", path, G_REGEX_RAW, 0))
            g_strv_builder_add(cg_is_c_source(*file) ? files : flags, argument);
    }
    for (char **word = words; *word; word++) {
        bool is_source =
            **word != '-' && cg_is_c_source(*word) && strcmp(word[-1], "-include") != 0;
        if (!is_source || !cg_add_matches(files, user->folder, *word))
            g_strv_builder_add(is_source ? files : flags, *word);
    }
    cg_sources sources = {.name = g_strdup(user->name),
                          .folder = g_strdup(target->folder),
                          .files = g_strv_builder_end(files),
                          .flags = g_strv_builder_end(flags),
                          .jobs = user->jobs,
                          .sink = user->sink};
    target->kind = &sources_kind;
    target->data = g_memdup2(&sources, sizeof sources);
    return true;
}

/* Any other program would take libFuzzer's flags for its own. A script may start one. */
static bool take_program(cg_fuzz_target *target, const cg_user_target *user, GError **error) {
    const char *file = user->files[0];
    g_autofree char *path = g_canonicalize_filename(file, target->folder);
    if (access(path, F_OK) != 0)
        return cg_throw_errno(error, file);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
        return cg_throw(error, "%s is neither a C or C++ source nor a program", file);
    if (user->cflags)
        return cg_throw(error, "%s is built already, so it takes no --cflags", file);
    if (cg_is_machine_code(path) && !cg_file_holds(path, "number_of_executed_units"))
        return cg_throw(error,
                        "%s was not built with libFuzzer: give its source, or build it with clang "
                        "-fsanitize=fuzzer,address",
                        file);
    target->data = g_steal_pointer(&path);
    return true;
}

/* libFuzzer would cut a longer seed short. */
static bool take_seeds(cg_fuzz_target *target, const cg_user_target *user, GError **error) {
    g_autoptr(GPtrArray) listed = cg_list_folder(user->seeds, error);
    if (!listed)
        return false;
    target->seeds = g_strdupv((char **)CG_WORDS(user->seeds));
    g_autoptr(GPtrArray) paths = cg_list_files(user->seeds);
    if (!paths->len)
        user->sink.warn("warning: %s holds no seed", user->seeds);
    for (guint i = 0; i < paths->len; i++) {
        struct stat file = {0};
        stat(paths->pdata[i], &file);
        if (file.st_size > CG_MOST_INPUT_BYTES)
            return cg_throw(error, "%s is larger than the limit of 1 MiB for an input",
                            (char *)paths->pdata[i]);
        if (!user->most_bytes)
            target->most_bytes = MAX(target->most_bytes, (size_t)file.st_size);
    }
    return true;
}

cg_fuzz_target *cg_target_of_user(const cg_user_target *user, GError **error) {
    /* OSS-Fuzz has the same quarantine: ASan's own, of 256 MiB, does not stay in the cache. */
    g_autoptr(cg_fuzz_target) target =
        cg_fuzz_target_new((cg_fuzz_target){.kind = &cg_built_program_kind,
                                            .name = g_strdup(user->name),
                                            .folder = g_canonicalize_filename(user->folder, NULL),
                                            .words = g_strdup(user->words),
                                            .regressions = g_strdup(user->regressions),
                                            .asan_options = "quarantine_size_mb=10",
                                            .most_bytes = user->most_bytes});
    bool is_source = user->files[1] || cg_is_c_source(user->files[0]);
    if (!(is_source ? take_sources : take_program)(target, user, error))
        return NULL;
    if (user->seeds && !take_seeds(target, user, error))
        return NULL;
    if (!user->dictionary)
        return g_steal_pointer(&target);
    target->dictionary = cg_read_dictionary(user->dictionary, error);
    if (!target->dictionary)
        return NULL;
    if (!*target->dictionary) {
        user->sink.warn("warning: %s holds no word", user->dictionary);
        g_clear_pointer(&target->dictionary, g_free);
    }
    return g_steal_pointer(&target);
}
