#include "bench/contest/store.h"

#include "base/files.h"
#include "base/lines.h"
#include "bench/revisions/git.h"
#include "puzzle/own/puzzle.h"
#include "results/json.h"

#include <errno.h>
#include <sys/file.h>
#include <unistd.h>

struct cg_deal_store {
    char *path;
    FILE *file; /* NULL if another command is using it */
    cg_lines lines;
    long recalled_bytes;
    bool is_read, is_written;
};

static void add_text(GChecksum *sum, const char *text) {
    g_checksum_update(sum, (const guchar *)(text ? text : ""),
                      (gssize)(text ? strlen(text) + 1 : 1));
}

/* A player's version is that of its own file, and it may load others. A revision's bot does that in
 * the current folder too. */
static char *key_of(const cg_sides *sides, const char *run) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    add_text(sum, CG_VERSION);
    add_text(sum, run);
    cg_checksum_puzzle(sum, sides->settings[CG_NEW].game);
    for (int side = CG_BASE; side <= CG_NEW; side++) {
        g_autofree char *commit =
            sides->revisions[side] ? cg_git_commit(NULL, sides->revisions[side], NULL) : NULL;
        add_text(sum, commit);
        cg_checksum_program(sum, sides->settings[side].file);
    }
    for (char **file = sides->settings[CG_NEW].against; file && *file; file++)
        cg_checksum_program(sum, *file);
    return g_strndup(g_checksum_get_string(sum), 16);
}

cg_deal_store *cg_deal_store_open(const cg_sides *sides, const char *run, cg_sink sink,
                                  GError **error) {
    g_autofree char *folder = cg_state_folder("matches", error);
    if (!folder)
        return NULL;
    g_autofree char *key = key_of(sides, run);
    g_autoptr(cg_deal_store) store = g_new0(cg_deal_store, 1);
    store->path = g_strdup_printf("%s/%s.jsonl", folder, key);
    store->file = fopen(store->path, "a+e");
    store->lines = cg_lines_open(store->file, store->path, CG_RECORD_LIMIT_MIB);
    if (!store->file) {
        cg_set_errno(error, store->path);
        return NULL;
    }
    if (flock(fileno(store->file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        sink.warn(
            "warning: the same comparison is running already, so this one's games are not stored");
        g_clear_pointer(&store->file, fclose);
        store->is_read = true;
    }
    return g_steal_pointer(&store);
}

void cg_deal_store_close(cg_deal_store *store) {
    cg_lines_clear(&store->lines);
    g_clear_pointer(&store->file, fclose);
    g_free(store->path);
    g_free(store);
}

/* NULL at the end, or at a line that a kill has cut off. */
static cg_record *next_record(cg_deal_store *store) {
    cg_lines *lines = &store->lines;
    if (!cg_lines_next(lines, NULL) || !g_str_has_suffix(lines->text->str, "\n"))
        return NULL;
    g_autoptr(json_t) object =
        cg_json_parse(store->path, lines->number, lines->text->str, cg_lines_length(lines), NULL);
    const char *lacks;
    return object ? cg_record_from_json(object, &lacks) : NULL;
}

GPtrArray *cg_deal_store_recall(cg_deal_store *store, long index, const char *checksum) {
    g_autoptr(GPtrArray) records = cg_records_new();
    for (cg_record *record; !store->is_read && (record = next_record(store));) {
        g_ptr_array_add(records, record);
        if (record->type == CG_RECORD_MATCH_GAME)
            continue;
        if (record->type != CG_RECORD_DEAL || record->deal.index != index ||
            strcmp(record->deal.checksum, checksum) != 0)
            break;
        store->recalled_bytes = ftell(store->file);
        return g_steal_pointer(&records);
    }
    store->is_read = true;
    return NULL;
}

bool cg_deal_store_add(cg_deal_store *store, const GPtrArray *records, GError **error) {
    if (!store->file)
        return true;
    if (!store->is_written && (ftruncate(fileno(store->file), store->recalled_bytes) != 0 ||
                               fseek(store->file, 0, SEEK_END) != 0))
        return cg_throw_errno(error, store->path);
    store->is_written = true;
    for (guint i = 0; i < records->len; i++)
        cg_record_write(cg_record_at(records, i), store->file);
    return fflush(store->file) == 0 || cg_throw_errno(error, store->path);
}
