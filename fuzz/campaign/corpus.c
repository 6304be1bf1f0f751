#include "fuzz/campaign/corpus.h"

#include "base/files.h"

#include <string.h>
#include <sys/stat.h>

#define ASIDE "failing"

char *cg_campaign_folder(const cg_campaign *campaign, const char *part,
                         const cg_fuzz_target *target) {
    g_autofree char *path = g_build_filename(campaign->folder, part, target->name, NULL);
    return g_canonicalize_filename(path, NULL);
}

bool cg_is_named_by_checksum(const char *path) {
    return g_regex_match_simple("/[0-9a-f]{40}$", path, G_REGEX_RAW, 0);
}

static char *path_for(const char *corpus, const char *bytes, size_t size) {
    g_autofree char *name =
        g_compute_checksum_for_data(G_CHECKSUM_SHA1, (const guchar *)bytes, size);
    return g_build_filename(corpus, name, NULL);
}

bool cg_corpus_add(const char *corpus, const char *bytes, size_t size, GError **error) {
    g_autofree char *path = path_for(corpus, bytes, size);
    if (!size || g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    return cg_file_save(path, bytes, size, error);
}

bool cg_corpus_add_file(const char *corpus, const char *path, GError **error) {
    g_autofree char *bytes = NULL;
    gsize size;
    if (g_file_get_contents(path, &bytes, &size, error))
        return cg_corpus_add(corpus, bytes, size, error);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return false;
    g_clear_error(error);
    return true;
}

bool cg_corpus_import(const char *corpus, const char *from, GError **error) {
    g_autoptr(GPtrArray) paths = cg_list_files(from);
    for (guint i = 0; i < paths->len; i++) {
        if (!cg_corpus_add_file(corpus, paths->pdata[i], error))
            return false;
    }
    return true;
}

size_t cg_largest_input(const char *folder) {
    g_autoptr(GPtrArray) paths = cg_list_files(folder);
    size_t largest = 0;
    for (guint i = 0; i < paths->len; i++) {
        struct stat file = {0};
        stat(paths->pdata[i], &file);
        largest = MAX(largest, (size_t)file.st_size);
    }
    return largest;
}

bool cg_corpus_seed(const char *corpus, const cg_fuzz_target *target, GError **error) {
    if (!cg_make_folder(corpus, error))
        return false;
    for (char **folder = target->seeds; folder && *folder; folder++) {
        if (!cg_corpus_import(corpus, *folder, error))
            return false;
    }
    return target->kind->seed ? target->kind->seed(target, corpus, error) : true;
}

bool cg_corpus_set_aside(const cg_campaign *campaign, const cg_fuzz_target *target,
                         const char *failure) {
    g_autofree char *bytes = NULL;
    gsize size;
    if (!g_file_get_contents(failure, &bytes, &size, NULL))
        return false;
    g_autofree char *corpus = cg_campaign_folder(campaign, "corpus", target);
    g_autofree char *aside = cg_campaign_folder(campaign, ASIDE, target);
    g_autofree char *from = path_for(corpus, bytes, size);
    g_autofree char *to = path_for(aside, bytes, size);
    if (!cg_make_folder(aside, NULL))
        return false;
    /* Another job may have met the same input first. */
    return rename(from, to) == 0 || g_file_test(to, G_FILE_TEST_EXISTS);
}

bool cg_corpus_restore(const cg_campaign *campaign, const cg_fuzz_target *target, GError **error) {
    g_autofree char *corpus = cg_campaign_folder(campaign, "corpus", target);
    g_autofree char *aside = cg_campaign_folder(campaign, ASIDE, target);
    if (!cg_corpus_import(corpus, aside, error))
        return false;
    cg_remove_tree(aside);
    *strrchr(aside, '/') = '\0';
    remove(aside);
    return true;
}

char *cg_ready_corpus(const cg_campaign *campaign, const cg_fuzz_target *target, GError **error) {
    g_autofree char *corpus = cg_campaign_folder(campaign, "corpus", target);
    if (!cg_corpus_restore(campaign, target, error) || !cg_corpus_seed(corpus, target, error))
        return NULL;
    g_autoptr(GPtrArray) inputs = cg_list_files(corpus);
    if (inputs->len)
        return g_steal_pointer(&corpus);
    cg_set_error(error, "the corpus of %s is empty: give --time to fuzz it first", target->name);
    return NULL;
}
