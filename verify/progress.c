#include "verify/progress.h"

#include "puzzle/casefile.h"

#define GROUP "lost"

typedef struct standing {
    char *checksum, *name;
    bool was_lost, lost, is_in_doubt;
} standing;

struct cg_progress {
    char *path;
    GKeyFile *before;
    GPtrArray *cases;        /* standing, in the order of play */
    GHashTable *by_checksum; /* the same */
};

static void free_standing(void *data) {
    standing *old = data;
    g_free(old->checksum);
    g_free(old->name);
    g_free(old);
}

cg_progress *cg_progress_open(const char *path, const char *earlier_path) {
    cg_progress *progress = g_new(cg_progress, 1);
    *progress = (cg_progress){.path = g_strdup(path),
                              .before = g_key_file_new(),
                              .cases = g_ptr_array_new_with_free_func(free_standing),
                              .by_checksum = g_hash_table_new(g_str_hash, g_str_equal)};
    g_key_file_load_from_file(progress->before,
                              g_file_test(path, G_FILE_TEST_EXISTS) ? path : earlier_path,
                              G_KEY_FILE_NONE, NULL);
    return progress;
}

/* A file of format 1 knows a case by a 32-bit hash of its text, which may be NULL here. */
static bool recall(const cg_progress *progress, const char *checksum, const char *text,
                   bool if_unknown) {
    g_autofree char *short_hash = text ? g_strdup_printf("%08x", g_str_hash(text)) : NULL;
    for (const char *const *key = (const char *[]){checksum, short_hash, NULL}; *key; key++) {
        if (g_key_file_has_key(progress->before, GROUP, *key, NULL))
            return g_key_file_get_boolean(progress->before, GROUP, *key, NULL);
    }
    return if_unknown;
}

bool cg_progress_was_lost(const cg_progress *progress, const cg_case *instance,
                          bool is_regression) {
    g_autofree char *text = cg_case_print(instance, CG_FORM_CASE);
    return recall(progress, cg_case_checksum(instance).text, text, is_regression);
}

void cg_progress_add(cg_progress *progress, const cg_game_result *game, const cg_case *instance,
                     const char *file, bool is_regression) {
    standing *one = g_hash_table_lookup(progress->by_checksum, game->checksum);
    if (!one) {
        one = g_new(standing, 1);
        *one = (standing){.checksum = g_strdup(game->checksum),
                          .name = !file || g_str_has_prefix(game->case_name, file)
                                      ? g_strdup(game->case_name)
                                      : g_strdup_printf("%s in %s", game->case_name, file)};
        g_ptr_array_add(progress->cases, one);
        g_hash_table_insert(progress->by_checksum, one->checksum, one);
    }
    one->was_lost =
        one->was_lost || (instance ? cg_progress_was_lost(progress, instance, is_regression)
                                   : recall(progress, game->checksum, game->replay.text, false));
    one->lost = one->lost || cg_game_is_finding(game);
    one->is_in_doubt |= game->is_saved_game && game->why.undecided;
}

bool cg_progress_finish(const cg_progress *progress, cg_record *record, GError **error) {
    cg_verify_result *result = &record->verify;
    result->fixed = cg_record_strings(record);
    result->still_failing = cg_record_strings(record);
    result->new_losses = cg_record_strings(record);
    result->still_failing_checksums = cg_record_strings(record);
    result->new_checksums = cg_record_strings(record);
    g_autoptr(GKeyFile) now = g_key_file_new();
    for (guint i = 0; i < progress->cases->len; i++) {
        const standing *one = progress->cases->pdata[i];
        if (one->lost) {
            g_ptr_array_add(one->was_lost ? result->still_failing : result->new_losses,
                            g_strdup(one->name));
            g_ptr_array_add(one->was_lost ? result->still_failing_checksums : result->new_checksums,
                            g_strdup(one->checksum));
        } else if (one->was_lost && !one->is_in_doubt) {
            g_ptr_array_add(result->fixed, g_strdup(one->name));
        }
        g_key_file_set_boolean(now, GROUP, one->checksum, one->lost || one->is_in_doubt);
    }
    return g_key_file_save_to_file(now, progress->path, error);
}

void cg_progress_free(cg_progress *progress) {
    g_hash_table_unref(progress->by_checksum);
    g_ptr_array_unref(progress->cases);
    g_key_file_unref(progress->before);
    g_free(progress->path);
    g_free(progress);
}
