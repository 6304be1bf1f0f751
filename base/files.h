/* Files that appear whole or not at all, and the folders that cgrig keeps and is installed in. */
#ifndef CG_BASE_FILES_H
#define CG_BASE_FILES_H

#include "base/scratch.h"

#include <stdio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

/* A file being written under a hidden name. Freeing it removes what was not published. */
typedef struct cg_draft {
    char *path, *hidden;
    FILE *stream;
    int lock;
} cg_draft;

/* Makes the folders on the way. */
cg_draft *cg_draft_open(const char *path, GError **error);
/* Closes the stream, and leaves the file under its hidden name. */
bool cg_draft_close(cg_draft *draft, GError **error);
/* Gives the file its name. A file already there must have the same content. */
bool cg_draft_publish(cg_draft *draft, GError **error);
/* Gives the file its name, in place of whatever is there, whose mode it takes. */
bool cg_draft_overwrite(cg_draft *draft, GError **error);
void cg_draft_free(cg_draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_draft, cg_draft_free)

/* Writes and publishes a draft. */
bool cg_file_save(const char *path, const void *data, size_t size, GError **error);

/* Whether `path` is free, empty, or an earlier output of ours, which has `mark` near its start. */
bool cg_file_is_ours(const char *path, const char *mark, GError **error);

/* A file in memory, which other processes can open by `path` for as long as this one lives. */
typedef struct cg_memory_file {
    int fd;
    char path[40];
} cg_memory_file;

bool cg_memory_file_open(cg_memory_file *file, GError **error);
bool cg_memory_file_with(cg_memory_file *file, const char *text, size_t size, GError **error);
void cg_memory_file_close(cg_memory_file *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cg_memory_file, cg_memory_file_close)

GBytes *cg_file_bytes(const char *path, GError **error);

/* Whether a text is among a file's bytes. It is not if the file cannot be read. */
bool cg_file_holds(const char *path, const char *text);

/* False if either cannot be read. */
bool cg_same_content(const char *a, const char *b);

/* Adds the paths that a shell's pattern matches in a folder, spelt as from that folder, and says
 * whether there were any. */
bool cg_add_matches(GStrvBuilder *paths, const char *folder, const char *pattern);

bool cg_make_folder(const char *path, GError **error);

/* The paths in a folder, hidden ones aside, in byte order. */
GPtrArray *cg_list_folder(const char *path, GError **error);

/* The paths of the files in a folder and below it, hidden ones aside. Links to folders are not
 * followed. A folder that cannot be read has none. */
GPtrArray *cg_list_files(const char *path);

/* Makes .cgrig/NAME under the current folder, unseen by git, and returns that relative path. */
char *cg_state_folder(const char *name, GError **error);
/* The same under `folder`. */
char *cg_state_folder_in(const char *folder, const char *name, GError **error);

/* A path under the prefix that this program is built or installed in, such as "bin/cgrig". */
char *cg_installed_path(const char *format, ...) G_GNUC_PRINTF(1, 2);

#endif
