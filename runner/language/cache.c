/* Keeps builds under .cgrig/bots, and notices one that is damaged. */
#include "runner/language/build.h"

#include "base/files.h"

#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static void checksum_file(GChecksum *sum, const char *path, const char *name) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    gsize size = file ? g_mapped_file_get_length(file) : 0;
    g_autofree char *head =
        g_strdup_printf("%s %d %d %zu\n", name, file != NULL, access(path, X_OK), size);
    g_checksum_update(sum, (const guchar *)head, -1);
    if (size)
        g_checksum_update(sum, (const guchar *)g_mapped_file_get_contents(file), (gssize)size);
}

void cg_checksum_folder(GChecksum *sum, const char *folder) {
    g_autoptr(GPtrArray) paths = cg_list_files(folder);
    for (guint i = 0; i < paths->len; i++)
        checksum_file(sum, paths->pdata[i], (const char *)paths->pdata[i] + strlen(folder));
}

/* `bytes` are those of `path`, or NULL. A source is named without its extension by another in the
 * same language. */
static bool names(const char *path, GBytes *bytes, const char *other) {
    g_autofree char *name = g_path_get_basename(other);
    if (cg_language_of(other) && cg_language_of(other) == cg_language_of(path))
        *strrchr(name, '.') = '\0';
    gsize size = 0, length = strlen(name);
    const char *text = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    for (const char *at = text; at && (at = memmem(at, size - (gsize)(at - text), name, length));
         at++) {
        if ((at == text || !g_ascii_isalnum(at[-1])) &&
            (at + length == text + size || !g_ascii_isalnum(at[length])))
            return true;
    }
    return false;
}

static int compare_names(const void *one, const void *other) {
    return strcmp(*(char *const *)one, *(char *const *)other);
}

/* A shell keeps changing some variables, such as "_" and OLDPWD, and none of those tunes a bot. */
static void checksum_variables(GChecksum *sum, const char *path, GBytes *bytes) {
    g_auto(GStrv) all = g_listenv();
    qsort(all, g_strv_length(all), sizeof *all, compare_names);
    for (char **name = all; *name; name++) {
        if (!g_strv_contains((const char *[]){"_", "OLDPWD", "SHLVL", NULL}, *name) &&
            names(path, bytes, *name)) {
            g_autofree char *line = g_strdup_printf("%s=%s\n", *name, g_getenv(*name));
            g_checksum_update(sum, (const guchar *)line, -1);
        }
    }
}

/* `unnamed` has the files and folders that nothing has named so far. */
static void checksum_named(GChecksum *sum, const char *path, GPtrArray *unnamed) {
    checksum_file(sum, path, "");
    g_autoptr(GBytes) bytes = cg_file_bytes(path, NULL);
    checksum_variables(sum, path, bytes);
    for (guint i = 0; i < unnamed->len; i++) {
        if (!unnamed->pdata[i] || !(g_str_has_suffix(unnamed->pdata[i], "/__init__.py") ||
                                    names(path, bytes, unnamed->pdata[i])))
            continue;
        g_autofree char *named = g_steal_pointer(&unnamed->pdata[i]);
        GPtrArray *inside = cg_list_folder(named, NULL);
        if (inside)
            g_ptr_array_extend_and_steal(unnamed, inside);
        else if (cg_language_of(named) || g_str_has_suffix(named, ".jar") ||
                 g_file_test(named, G_FILE_TEST_IS_EXECUTABLE))
            checksum_named(sum, named, unnamed);
        else if (g_file_test(named, G_FILE_TEST_IS_REGULAR))
            checksum_file(sum, named, "");
    }
}

void cg_checksum_program(GChecksum *sum, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GPtrArray) unnamed = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *place =
             (const char *[]){folder, strcmp(folder, ".") != 0 ? "." : NULL, NULL};
         *place; place++) {
        GPtrArray *files = cg_list_folder(*place, NULL);
        if (files)
            g_ptr_array_extend_and_steal(unnamed, files);
    }
    checksum_named(sum, path, unnamed);
}

/* In a rule for make, a backslash quotes as it does in a shell. */
char **cg_words_of_rule(const char *path) {
    g_autofree char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    g_autoptr(GString) rule = g_string_new(text);
    g_string_replace(rule, "$$", "$", 0);
    g_string_replace(rule, "'", "\\'", 0);
    g_string_replace(rule, "\"", "\\\"", 0);
    char **words = NULL;
    return g_shell_parse_argv(rule->str, NULL, &words, NULL) ? words : g_new0(char *, 1);
}

void cg_append_to_rule(GString *rule, const char *path) {
    g_string_append_c(rule, ' ');
    for (const char *at = path; *at; at++) {
        if (strchr("$\\# \t", *at))
            g_string_append_c(rule, *at == '$' ? '$' : '\\');
        g_string_append_c(rule, *at);
    }
}

void cg_checksum_dependencies(GChecksum *sum, const char *folder) {
    g_autofree char *path = g_build_filename(folder, ".deps", NULL);
    g_auto(GStrv) words = cg_words_of_rule(path);
    for (char **word = words; *word; word++) {
        if (g_path_is_absolute(*word))
            checksum_file(sum, *word, "");
    }
}

void cg_append_program_stamp(GString *text, const char *program) {
    g_autofree char *path = g_find_program_in_path(program);
    struct stat file = {0};
    if (path && stat(path, &file) == 0)
        g_string_append_printf(text, "%s %ld %ld\n", path, (long)file.st_mtime, (long)file.st_size);
}

static char *checksum_of_build(const char *folder) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    g_autofree char *main = g_build_filename(folder, ".main", NULL);
    cg_checksum_folder(sum, folder);
    checksum_file(sum, main, ".main");
    cg_checksum_dependencies(sum, folder);
    return g_strdup(g_checksum_get_string(sum));
}

static bool is_intact(const char *folder) {
    g_autofree char *path = g_build_filename(folder, ".checksum", NULL);
    g_autofree char *stored = NULL;
    g_autofree char *found = checksum_of_build(folder);
    return g_file_get_contents(path, &stored, NULL, NULL) && strcmp(stored, found) == 0;
}

static bool build_for_cache(const char *cache, const char *folder, cg_builder_of_bot build,
                            const void *data, GError **error) {
    /* Shards that start together take turns here, or one could remove what another has built. */
    g_autofree char *lock_path = g_strdup_printf("%s/.lock-%s", cache, strrchr(folder, '/') + 1);
    g_autoptr(FILE) lock = fopen(lock_path, "ae");
    if (lock)
        flock(fileno(lock), LOCK_EX);
    if (is_intact(folder))
        return true;
    g_autoptr(cg_scratch) scratch = cg_scratch_new(cache, error);
    if (!scratch)
        return false;
    if (!build(scratch, data, error))
        return false;
    g_autofree char *checksum = checksum_of_build(scratch);
    g_autofree char *path = g_build_filename(scratch, ".checksum", NULL);
    if (!cg_file_save(path, checksum, strlen(checksum), error))
        return false;
    cg_remove_tree(folder);
    return cg_scratch_publish(scratch, folder, error);
}

char *cg_cached_build(const char *key, cg_builder_of_bot build, const void *data,
                      cg_scratch **uncached, GError **error) {
    g_autofree char *cache = cg_state_folder("bots", error);
    if (!cache)
        return NULL;
    if (key) {
        g_autofree char *folder = g_build_filename(cache, key, NULL);
        return build_for_cache(cache, folder, build, data, error) ? g_steal_pointer(&folder) : NULL;
    }
    *uncached = cg_scratch_new(cache, error);
    if (!*uncached || !build(*uncached, data, error))
        return NULL;
    return g_strconcat(cache, strrchr(*uncached, '/'), NULL);
}
