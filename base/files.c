#include "base/files.h"

#include <fcntl.h>
#include <glob.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

bool cg_make_folder(const char *path, GError **error) {
    if (g_mkdir_with_parents(path, 0777) != 0)
        return cg_throw_errno(error, path);
    return true;
}

cg_draft *cg_draft_open(const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (!cg_make_folder(folder, error))
        return NULL;
    int lock;
    char *hidden = cg_hidden_new(folder, false, &lock, error);
    if (!hidden)
        return NULL;
    g_autoptr(cg_draft) draft = g_new(cg_draft, 1);
    *draft = (cg_draft){
        .path = g_strdup(path), .hidden = hidden, .stream = fopen(hidden, "r+e"), .lock = lock};
    if (draft->stream)
        return g_steal_pointer(&draft);
    cg_set_errno(error, path);
    return NULL;
}

GBytes *cg_file_bytes(const char *path, GError **error) {
    char *bytes;
    gsize size;
    return g_file_get_contents(path, &bytes, &size, error) ? g_bytes_new_take(bytes, size) : NULL;
}

bool cg_file_holds(const char *path, const char *text) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    size_t size = file ? g_mapped_file_get_length(file) : 0;
    return size && memmem(g_mapped_file_get_contents(file), size, text, strlen(text));
}

bool cg_same_content(const char *a, const char *b) {
    if (!g_file_test(b, G_FILE_TEST_IS_REGULAR))
        return false;
    g_autoptr(GMappedFile) first = g_mapped_file_new(a, FALSE, NULL);
    g_autoptr(GMappedFile) second = g_mapped_file_new(b, FALSE, NULL);
    if (!first || !second)
        return false;
    g_autoptr(GBytes) first_bytes = g_mapped_file_get_bytes(first);
    g_autoptr(GBytes) second_bytes = g_mapped_file_get_bytes(second);
    return g_bytes_equal(first_bytes, second_bytes);
}

bool cg_draft_close(cg_draft *draft, GError **error) {
    bool failed = ferror(draft->stream);
    if (fclose(g_steal_pointer(&draft->stream)) != 0 || failed)
        return cg_throw_errno(error, draft->path);
    return true;
}

bool cg_draft_overwrite(cg_draft *draft, GError **error) {
    if (!cg_draft_close(draft, error))
        return false;
    struct stat old;
    if (stat(draft->path, &old) == 0)
        chmod(draft->hidden, old.st_mode & ACCESSPERMS);
    if (rename(draft->hidden, draft->path) != 0)
        return cg_throw_errno(error, draft->path);
    return true;
}

/* Fails with EEXIST if `to` is there, even if it has only just come. */
static int rename_unless_taken(const char *from, const char *to) {
    int result = renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE);
    /* NFS has no such rename, and a hard link fails in the same way. */
    return result != 0 && errno == EINVAL ? link(from, to) : result;
}

bool cg_draft_publish(cg_draft *draft, GError **error) {
    if (!cg_draft_close(draft, error))
        return false;
    if (rename_unless_taken(draft->hidden, draft->path) == 0)
        return true;
    if (errno != EEXIST)
        return cg_throw_errno(error, draft->path);
    if (!cg_same_content(draft->hidden, draft->path))
        return cg_throw(error,
                        "%s exists with other content, and is left as it is: move it away first",
                        draft->path);
    return true;
}

void cg_draft_free(cg_draft *draft) {
    if (draft->stream)
        fclose(draft->stream);
    unlink(draft->hidden);
    close(draft->lock);
    g_free(draft->hidden);
    g_free(draft->path);
    g_free(draft);
}

bool cg_file_save(const char *path, const void *data, size_t size, GError **error) {
    g_autoptr(cg_draft) draft = cg_draft_open(path, error);
    if (!draft)
        return false;
    fwrite(data, 1, size, draft->stream);
    return cg_draft_publish(draft, error);
}

bool cg_file_is_ours(const char *path, const char *mark, GError **error) {
    struct stat there;
    if (lstat(path, &there) != 0)
        return errno == ENOENT ? true : cg_throw_errno(error, path);
    if (!S_ISREG(there.st_mode))
        return cg_throw(error, "%s is not a regular file", path);
    g_autoptr(FILE) file = fopen(path, "re");
    if (!file)
        return cg_throw_errno(error, path);
    char start[512];
    size_t size = fread(start, 1, sizeof start, file);
    if (size == 0 || g_strstr_len(start, (gssize)size, mark))
        return true;
    return cg_throw(
        error, "%s exists and cgrig did not write it: move it away, or choose another name", path);
}

bool cg_memory_file_open(cg_memory_file *file, GError **error) {
    int fd = memfd_create("cgrig", MFD_CLOEXEC);
    if (fd < 0)
        return cg_throw_errno(error, "cannot make a file in memory");
    file->fd = fd;
    snprintf(file->path, sizeof file->path, "/proc/%d/fd/%d", getpid(), fd);
    return true;
}

bool cg_memory_file_with(cg_memory_file *file, const char *text, size_t size, GError **error) {
    if (!cg_memory_file_open(file, error))
        return false;
    if (write(file->fd, text, size) != (ssize_t)size)
        return cg_throw_errno(error, "cannot keep a file in memory");
    return true;
}

void cg_memory_file_close(cg_memory_file *file) {
    if (file->path[0])
        close(file->fd);
}

bool cg_add_matches(GStrvBuilder *paths, const char *folder, const char *pattern) {
    g_autofree char *path =
        g_path_is_absolute(pattern) ? g_strdup(pattern) : g_strconcat(folder, "/", pattern, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_strv_builder_add(paths, pattern);
        return true;
    }
    glob_t found;
    if (glob(path, 0, NULL, &found) != 0)
        return false;
    for (size_t i = 0; i < found.gl_pathc; i++)
        g_strv_builder_add(paths, found.gl_pathv[i] + strlen(path) - strlen(pattern));
    globfree(&found);
    return true;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *cg_list_folder(const char *path, GError **error) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, error);
    if (!folder)
        return NULL;
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(folder));) {
        if (name[0] != '.')
            g_ptr_array_add(paths, g_build_filename(path, name, NULL));
    }
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

static void add_files_below(const char *folder, GPtrArray *files) {
    g_autoptr(GPtrArray) paths = cg_list_folder(folder, NULL);
    for (guint i = 0; paths && i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(files, g_strdup(path));
        else if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            add_files_below(path, files);
    }
}

GPtrArray *cg_list_files(const char *path) {
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    add_files_below(path, files);
    return files;
}

char *cg_state_folder(const char *name, GError **error) {
    return cg_state_folder_in("", name, error);
}

char *cg_state_folder_in(const char *folder, const char *name, GError **error) {
    g_autofree char *ignore = g_build_filename(folder, ".cgrig", ".gitignore", NULL);
    g_autofree char *path = g_build_filename(folder, ".cgrig", name, NULL);
    if (!cg_make_folder(path, error))
        return NULL;
    cg_hidden_sweep(path);
    if (!g_file_test(ignore, G_FILE_TEST_EXISTS) && !cg_file_save(ignore, "*\n", 2, error))
        return NULL;
    return g_steal_pointer(&path);
}

char *cg_installed_path(const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *relative = g_strdup_vprintf(format, args);
    va_end(args);
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *path = g_build_filename(program ? program : "", "..", "..", relative, NULL);
    return g_canonicalize_filename(path, NULL);
}
