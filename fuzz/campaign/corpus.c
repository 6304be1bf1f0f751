/* A target's corpus: a folder of inputs, each named by its SHA-1, as libFuzzer names them. */
#include "fuzz/campaign/engine.h"

#include "base/files.h"
#include "runner/process/tool.h"

char **cg_corpus_shipped(const cg_target *target) {
    g_autoptr(GStrvBuilder) folders = g_strv_builder_new();
    for (const char *const *kind = CG_WORDS("fuzz", "regressions"); *kind; kind++) {
        g_autofree char *folder =
            cg_installed_path("share/cgrig/corpus/%s/%s", *kind, target->name);
        if (g_file_test(folder, G_FILE_TEST_IS_DIR))
            g_strv_builder_add(folders, folder);
    }
    return g_strv_builder_end(folders);
}

static bool add_input(const char *corpus, const char *bytes, size_t size, GError **error) {
    g_autofree char *name =
        g_compute_checksum_for_data(G_CHECKSUM_SHA1, (const guchar *)bytes, size);
    g_autofree char *path = g_build_filename(corpus, name, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    return cg_file_save(path, bytes, size, error);
}

bool cg_corpus_import(const char *corpus, const char *from, GError **error) {
    g_autoptr(GPtrArray) paths = cg_list_files(from);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *bytes = NULL;
        gsize size;
        if (!g_file_get_contents(paths->pdata[i], &bytes, &size, error))
            return false;
        if (size && !add_input(corpus, bytes, size, error))
            return false;
    }
    return true;
}

bool cg_corpus_seed(const char *corpus, const cg_target *target, GError **error) {
    g_autoptr(GPtrArray) seeds = cg_target_seeds(target);
    g_auto(GStrv) shipped = cg_corpus_shipped(target);
    bool added = true;
    for (guint i = 0; added && i < seeds->len; i++)
        added = add_input(corpus, ((GString *)seeds->pdata[i])->str,
                          ((GString *)seeds->pdata[i])->len, error);
    for (char **folder = shipped; added && *folder; folder++)
        added = cg_corpus_import(corpus, *folder, error);
    return added;
}
