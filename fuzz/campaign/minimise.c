/* Minimises a target's corpus with libFuzzer. */
#include "base/files.h"
#include "fuzz/campaign/corpus.h"
#include "fuzz/campaign/engine.h"

#include <string.h>

/* Copies the inputs that are worth keeping into the folder "kept". */
static bool merge(const char *corpus, const cg_fuzz_target *target, const cg_plain_folder *folder,
                  GError **error) {
    if (!cg_libfuzzer_merge(target, folder, NULL, error))
        return false;
    g_autofree char *failed = g_build_filename(folder->path, CG_FAILED_FOLDER, NULL);
    g_autoptr(GPtrArray) failures = cg_list_files(failed);
    if (failures->len)
        return cg_throw(error,
                        "an input in %s fails, so nothing was removed: a campaign on %s shows why",
                        corpus, target->name);
    g_autofree char *kept = g_build_filename(folder->path, "kept", NULL);
    g_autoptr(GPtrArray) inputs = cg_list_files(kept);
    if (!inputs->len)
        return cg_throw(error, "no input in %s gives any coverage, so nothing was removed", corpus);
    return true;
}

cg_record *cg_corpus_minimise(const cg_campaign *campaign, cg_fuzz_target *target, GError **error) {
    g_autofree char *corpus = cg_ready_corpus(campaign, target, error);
    const char *program = corpus ? cg_target_program(target, CG_LIBFUZZER, error) : NULL;
    g_autoptr(GPtrArray) paths = program ? cg_list_folder(corpus, error) : NULL;
    if (!paths)
        return NULL;
    g_auto(cg_plain_folder) folder = {0};
    if (!cg_plain_folder_open(&folder, campaign->folder, program, corpus, error))
        return NULL;
    if (!merge(corpus, target, &folder, error))
        return NULL;
    cg_corpus_result result = {.target = target->name, .before = paths->len, .after = paths->len};
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autofree char *copy = g_build_filename(folder.path, "kept", strrchr(path, '/'), NULL);
        if (cg_is_named_by_checksum(path) && !g_file_test(copy, G_FILE_TEST_EXISTS))
            result.after -= remove(path) == 0;
    }
    return cg_record_new(&(cg_record){.type = CG_RECORD_CORPUS, .corpus = result});
}
