#include "base/scratch.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define PREFIX ".scratch-cgrig-"

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *walk) {
    remove(path);
    return 0;
}

void cg_remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static int open_to_lock(const char *path) {
    return open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
}

static void remove_if_abandoned(const char *path) {
    int fd = open_to_lock(path);
    if (fd < 0)
        return;
    struct stat file;
    if (fstat(fd, &file) == 0 && file.st_uid == geteuid() && flock(fd, LOCK_EX | LOCK_NB) == 0)
        cg_remove_tree(path);
    close(fd);
}

void cg_hidden_sweep(const char *parent) {
    static GHashTable *swept;
    if (!swept)
        swept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!g_hash_table_add(swept, g_strdup(parent)))
        return;
    g_autoptr(GDir) folder = g_dir_open(parent, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (g_str_has_prefix(name, PREFIX) && strlen(name) == strlen(PREFIX "XXXXXX")) {
            g_autofree char *path = g_build_filename(parent, name, NULL);
            remove_if_abandoned(path);
        }
    }
}

static bool make_hidden(char *pattern, bool folder) {
    if (folder)
        return g_mkdtemp_full(pattern, 0777) != NULL;
    int fd = g_mkstemp_full(pattern, O_WRONLY | O_CLOEXEC, 0666);
    return fd >= 0 && close(fd) == 0;
}

char *cg_hidden_new(const char *parent, bool folder, int *lock, GError **error) {
    cg_hidden_sweep(parent);
    /* Another process's sweep may remove it before it is locked. Then a new one is made. */
    for (;;) {
        g_autofree char *path = g_build_filename(parent, PREFIX "XXXXXX", NULL);
        if (!make_hidden(path, folder))
            break;
        *lock = open_to_lock(path);
        if (*lock < 0 && errno != ENOENT)
            break;
        /* Where there are no locks this fails, and so does every sweep. */
        flock(*lock, LOCK_SH);
        if (access(path, F_OK) == 0)
            return g_steal_pointer(&path);
        close(*lock);
    }
    cg_set_errno(error, parent);
    return NULL;
}

/* A cg_scratch points at `path` in this block, so that it can be used as a string. */
typedef struct scratch_block {
    int lock;
    char path[];
} scratch_block;

cg_scratch *cg_scratch_new(const char *parent, GError **error) {
    int lock;
    g_autofree char *made = cg_hidden_new(parent, true, &lock, error);
    if (!made)
        return NULL;
    g_autofree char *path = g_canonicalize_filename(made, NULL);
    scratch_block *block = g_malloc(sizeof *block + strlen(path) + 1);
    block->lock = lock;
    return memcpy(block->path, path, strlen(path) + 1);
}

bool cg_scratch_publish(const cg_scratch *scratch, const char *path, GError **error) {
    if (rename(scratch, path) == 0 || errno == ENOTEMPTY || errno == EEXIST)
        return true;
    return cg_throw_errno(error, path);
}

void cg_scratch_free(cg_scratch *scratch) {
    scratch_block *block = (scratch_block *)(void *)(scratch - offsetof(scratch_block, path));
    cg_remove_tree(scratch);
    close(block->lock);
    g_free(block);
}
