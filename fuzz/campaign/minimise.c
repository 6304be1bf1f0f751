/* Minimises a target's corpus with libFuzzer. */
#include "fuzz/campaign/campaign.h"

#include "base/files.h"
#include "fuzz/campaign/engine.h"

#include <stdio.h>

/* Copies the inputs that are worth keeping into the folder "kept" of `scratch`. */
static bool merge(const char *corpus, const cg_target *target, const char *scratch,
                  GError **error) {
    g_autofree char *program = cg_engine_program(&cg_libfuzzer, target, error);
    if (!program)
        return false;
    g_autofree char *whole = g_canonicalize_filename(corpus, NULL);
    g_autofree char *kept = g_build_filename(scratch, "kept", NULL);
    if (!cg_make_folder(kept, error))
        return false;
    if (!cg_run_quietly(cg_libfuzzer_command(
                            CG_WORDS(program, "-merge=1", "-timeout=10", "kept", whole), scratch),
                        error))
        return false;
    /* A merge passes over an input that fails, and leaves a copy beside the folder. */
    g_autoptr(GPtrArray) left = cg_list_folder(scratch, error);
    if (!left)
        return false;
    if (left->len > 1)
        return cg_throw(error,
                        "an input in %s fails, so nothing was removed: run a campaign on %s first",
                        corpus, target->name);
    return true;
}

cg_record *cg_corpus_minimise(const char *corpus, const cg_target *target, GError **error) {
    g_autoptr(GPtrArray) paths = cg_list_folder(corpus, error);
    if (!paths)
        return NULL;
    g_autofree char *parent = g_path_get_dirname(corpus);
    g_autoptr(cg_scratch) scratch = cg_scratch_new(parent, error);
    if (!scratch)
        return NULL;
    if (!merge(corpus, target, scratch, error))
        return NULL;
    cg_corpus_result result = {.target = target->name, .before = paths->len, .after = paths->len};
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *name = g_path_get_basename(paths->pdata[i]);
        g_autofree char *copy = g_build_filename(scratch, "kept", name, NULL);
        if (g_regex_match_simple("^[0-9a-f]{40}$", name, G_REGEX_RAW, 0) &&
            !g_file_test(copy, G_FILE_TEST_EXISTS))
            result.after -= remove(paths->pdata[i]) == 0;
    }
    return cg_record_new(&(cg_record){.type = CG_RECORD_CORPUS, .corpus = result});
}
