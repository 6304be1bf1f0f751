#include "runner/match/bot_files.h"

#include <sys/stat.h>
#include <unistd.h>

typedef struct watched {
    char *path;
    struct stat was;
} watched;

struct cg_bot_files {
    GArray *watched;
    watched program; /* its path is NULL if there is no snapshot */
    FILE *snapshot;
    cg_draft *copy;
    cg_scratch *kept;
};

static watched watch(const char *path) {
    watched file = {.path = g_strdup(path)};
    stat(path, &file.was);
    return file;
}

static bool has_changed(const watched *file) {
    struct stat now = {0};
    stat(file->path, &now);
    return now.st_ino != file->was.st_ino || now.st_size != file->was.st_size ||
           now.st_mode != file->was.st_mode || now.st_mtim.tv_sec != file->was.st_mtim.tv_sec ||
           now.st_mtim.tv_nsec != file->was.st_mtim.tv_nsec;
}

static void clear_watched(void *file) {
    g_free(((watched *)file)->path);
}

cg_bot_files *cg_bot_files_new(void) {
    cg_bot_files *files = g_new0(cg_bot_files, 1);
    files->watched = g_array_new(FALSE, FALSE, sizeof(watched));
    g_array_set_clear_func(files->watched, clear_watched);
    return files;
}

void cg_bot_files_free(cg_bot_files *files) {
    g_array_unref(files->watched);
    clear_watched(&files->program);
    g_clear_pointer(&files->snapshot, fclose);
    g_clear_pointer(&files->copy, cg_draft_free);
    g_clear_pointer(&files->kept, cg_scratch_free);
    g_free(files);
}

static bool copy_stream(FILE *from, FILE *to) {
    char block[1 << 16];
    rewind(from);
    for (size_t size; (size = fread(block, 1, sizeof block, from));)
        fwrite(block, 1, size, to);
    return !ferror(from) && fflush(to) == 0 && !ferror(to);
}

bool cg_bot_files_snapshot(cg_bot_files *files, const char *program, GError **error) {
    files->program = watch(program);
    g_autoptr(FILE) original = fopen(program, "re");
    if (!original)
        return cg_throw_errno(error, program);
    files->snapshot = tmpfile();
    if (!files->snapshot || !copy_stream(original, files->snapshot))
        return cg_throw_errno(error, "cannot keep a temporary copy of the bot");
    if (has_changed(&files->program))
        return cg_throw(error, "%s is still being written", program);
    return true;
}

void cg_bot_files_watch(cg_bot_files *files, const char *path) {
    watched file = watch(path);
    g_array_append_val(files->watched, file);
}

void cg_bot_files_keep(cg_bot_files *files, cg_scratch *folder) {
    files->kept = folder;
}

bool cg_bot_files_are_temporary(const cg_bot_files *files) {
    return files->kept != NULL;
}

static bool write_copy(cg_bot_files *files, GError **error) {
    g_autoptr(cg_draft) copy = cg_draft_open(files->program.path, error);
    if (!copy)
        return false;
    if (!copy_stream(files->snapshot, copy->stream) || chmod(copy->hidden, S_IRWXU) != 0)
        return cg_throw_errno(error, copy->hidden);
    if (!cg_draft_close(copy, error))
        return false;
    files->copy = g_steal_pointer(&copy);
    cg_bot_files_watch(files, files->copy->hidden);
    return true;
}

const char *cg_bot_files_program(cg_bot_files *files, const char *program, GError **error) {
    if (!files->copy && files->snapshot && has_changed(&files->program) &&
        !write_copy(files, error)) {
        g_prefix_error(error, "%s changed during the run, and cannot be put back: ", program);
        return NULL;
    }
    return files->copy ? files->copy->hidden : program;
}

bool cg_bot_files_replaced(const cg_bot_files *files) {
    return files->copy != NULL;
}

bool cg_bot_files_unchanged(const cg_bot_files *files, GError **error) {
    for (guint i = 0; i < files->watched->len; i++) {
        const watched *file = &g_array_index(files->watched, watched, i);
        if (has_changed(file))
            return cg_throw(
                error, "%s changed during the run, so the games since then say nothing of the bot",
                file->path);
    }
    return true;
}
