#include "base/reads.h"

#include <sys/inotify.h>
#include <unistd.h>

struct cg_reads {
    int fd;
    GHashTable *watches; /* a folder's path -> its watch, which is negative if it has none */
    GHashTable *read;    /* "WATCH/NAME" */
    bool has_lost_count;
};

cg_reads *cg_reads_new(void) {
    cg_reads *reads = g_new(cg_reads, 1);
    *reads = (cg_reads){.fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC),
                        .watches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                        .read = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return reads;
}

void cg_reads_listen(cg_reads *reads, const char *file) {
    g_autofree char *folder = g_path_get_dirname(file);
    if (g_hash_table_contains(reads->watches, folder))
        return;
    int watch = inotify_add_watch(reads->fd, folder, IN_CLOSE_NOWRITE);
    g_hash_table_insert(reads->watches, g_steal_pointer(&folder), GINT_TO_POINTER(watch));
}

void cg_reads_collect(cg_reads *reads) {
    _Alignas(struct inotify_event) char events[1 << 14];
    for (ssize_t size; (size = read(reads->fd, events, sizeof events)) > 0;) {
        for (const char *at = events; at < events + size;) {
            const struct inotify_event *event = (const void *)at;
            reads->has_lost_count = reads->has_lost_count || (event->mask & IN_Q_OVERFLOW);
            if (event->len)
                g_hash_table_add(reads->read, g_strdup_printf("%d/%s", event->wd, event->name));
            at += sizeof *event + event->len;
        }
    }
}

bool cg_was_read(const cg_reads *reads, const char *file) {
    g_autofree char *folder = g_path_get_dirname(file);
    g_autofree char *name = g_path_get_basename(file);
    int watch = GPOINTER_TO_INT(g_hash_table_lookup(reads->watches, folder));
    g_autofree char *key = g_strdup_printf("%d/%s", watch, name);
    return watch < 0 || reads->has_lost_count || g_hash_table_contains(reads->read, key) ||
           g_file_test(file, G_FILE_TEST_IS_SYMLINK);
}

void cg_reads_free(cg_reads *reads) {
    close(reads->fd);
    g_hash_table_unref(reads->watches);
    g_hash_table_unref(reads->read);
    g_free(reads);
}
