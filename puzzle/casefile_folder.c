#include "puzzle/casefile.h"

#include "base/files.h"

#include <string.h>
#include <sys/stat.h>

typedef struct folder_walk {
    const cg_game *named;
    cg_visitor visit;
    void *data;
    GHashTable *entered;  /* the folders, by device and inode: a link may lead to one again */
    const char *relative; /* the current file's path below the folder that was asked for */
    bool has_cases;       /* whether the current file has given one */
} folder_walk;

static bool matches(const char *pattern, const char *path) {
    return g_regex_match_simple(pattern, path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool cg_is_document_name(const char *path) {
    return matches("\\.(jsonl?|ya?ml)$", path);
}

static cg_file_kind kind_of_file(const cg_game *named, const char *path, const char **why) {
    *why = "it is not a file named .txt, .in, .json, .jsonl or .yaml";
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return CG_FILE_PASSED_OVER;
    if (cg_own_reader(named))
        return cg_source_of(named)->kind_of_file(named, path, why);
    return cg_is_document_name(path) || matches("\\.(txt|in)$", path) ? CG_FILE_DOCUMENT
                                                                      : CG_FILE_PASSED_OVER;
}

/* What a file is by its name, or NULL. The cases that cgrig saves start with their game's name, and
 * may go on with a verdict such as "wrong-answer". */
static const char *kind_by_name(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    if (matches("^[\\w-]+-([0-9a-f]{10}|\\d+-\\d{6,})\\.\\w+$", name))
        return NULL;
    if (matches("^(readme|licen[cs]e|stub|statement|requirements|cmakelists|tsconfig)(?![a-z])",
                name))
        return "its name says that it is no case";
    bool output = matches("(^|[^a-z])(outputs?|expected)(?![a-z])|(^|[^a-z])out\\d*\\.|"
                          "(^|/|\\d[-_. ]?|\\.)(answers?|solutions?)(?![a-z])",
                          path);
    return output && !matches("(^|[^a-z])in(put)?(?![a-z])", name)
               ? "its name says that it is an expected output"
               : NULL;
}

/* Turns the error of a file that is plainly no case into a note. */
static bool visit_in_folder(const cg_entry *entry, void *data) {
    folder_walk *w = data;
    w->has_cases = w->has_cases || entry->instance;
    const char *why = NULL;
    if (g_error_matches(entry->error, CG_ERROR, CG_ERROR_INVALID) && !w->has_cases)
        why = entry->looks_like_no_case ? "nothing in it is in the form of a case"
              : cg_own_reader(w->named) ? NULL
                                        : kind_by_name(w->relative);
    cg_entry note = {.name = entry->file, .file = entry->file, .passed_over = why};
    return w->visit(why ? &note : entry, w->data);
}

static bool visit_failure(const char *path, cg_visitor visit, void *data, GError *error) {
    bool more = visit(&(cg_entry){.name = path, .file = path, .line = 1, .error = error}, data);
    g_error_free(error);
    return more;
}

static bool walk_file(const char *path, const cg_game *named, cg_visitor visit, void *data) {
    g_autoptr(FILE) in = fopen(path, "re");
    if (in)
        return cg_walk_stream(in, path, named, visit, data);
    GError *error = NULL;
    cg_set_errno(&error, path);
    return visit_failure(path, visit, data, error);
}

static bool pass_over(const folder_walk *w, const char *path, const char *why) {
    return w->visit(&(cg_entry){.name = path, .file = path, .passed_over = why}, w->data);
}

static bool walk_own_text(const char *path, const cg_game *game, cg_visitor visit, void *data) {
    GError *error = NULL;
    g_autoptr(cg_case) instance = cg_source_of(game)->read_file(game, path, &error);
    if (!instance)
        return visit_failure(path, visit, data, error);
    return visit(&(cg_entry){.name = path, .file = path, .line = 1, .instance = instance}, data);
}

static bool walk_entry(folder_walk *w, const char *path) {
    const char *why = NULL;
    switch (kind_of_file(w->named, path, &why)) {
    case CG_FILE_TEXT:
        return walk_own_text(path, w->named, w->visit, w->data);
    case CG_FILE_DOCUMENT:
        return walk_file(path, w->named, visit_in_folder, w);
    case CG_FILE_PASSED_OVER:
        return pass_over(w, path, why);
    case CG_FILE_LONE_OUTPUT:
        return visit_failure(
            path, w->visit, w->data,
            g_error_new(CG_ERROR, CG_ERROR_INVALID, "%s:1:1: this output has no input", path));
    default:
        return true;
    }
}

/* Such a link may have led to a whole folder of cases. */
static bool is_broken_link(const char *path) {
    return !g_file_test(path, G_FILE_TEST_EXISTS) && !cg_language_of(path);
}

static bool walk_folder(folder_walk *w, const char *folder, size_t root_length) {
    struct stat identity = {0};
    stat(folder, &identity);
    if (!g_hash_table_add(w->entered, g_strdup_printf("%ju %ju", (uintmax_t)identity.st_dev,
                                                      (uintmax_t)identity.st_ino)))
        return pass_over(w, folder, "a link leads to this folder twice");
    GError *error = NULL;
    g_autoptr(GPtrArray) paths = cg_list_folder(folder, &error);
    if (!paths)
        return visit_failure(folder, w->visit, w->data, error);
    bool more = true;
    for (guint i = 0; more && i < paths->len; i++) {
        const char *path = paths->pdata[i];
        w->relative = path + root_length;
        w->has_cases = false;
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            more = walk_folder(w, path, root_length);
        else if (is_broken_link(path))
            more =
                visit_failure(path, w->visit, w->data,
                              g_error_new(CG_ERROR, CG_ERROR_FAILED,
                                          "%s: this link leads to nothing that can be read", path));
        else
            more = walk_entry(w, path);
    }
    return more;
}

bool cg_walk_path(const char *path, const cg_game *named, cg_visitor visit, void *data) {
    if (strcmp(path, "-") == 0)
        return cg_walk_stream(stdin, "<stdin>", named, visit, data);
    bool own_text = cg_own_reader(named) && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
                    !cg_is_document_name(path);
    cg_entry answer = {.name = path, .file = path, .passed_over = "it is a test's expected output"};
    if (own_text && kind_of_file(named, path, &answer.answer_to) == CG_FILE_ANSWER)
        return visit(&answer, data);
    if (own_text)
        return walk_own_text(path, named, visit, data);
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        return walk_file(path, named, visit, data);
    g_autoptr(GHashTable) entered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *inside = g_build_filename(path, "x", NULL);
    return walk_folder(
        &(folder_walk){.named = named, .visit = visit, .data = data, .entered = entered}, path,
        strlen(inside) - 1);
}

static bool is_no_case(const cg_entry *entry, void *damaged_counts) {
    return !entry->instance && !(entry->error && damaged_counts);
}

bool cg_holds_case(const char *path, const cg_game *named) {
    return !cg_walk_path(path, named, is_no_case, (void *)cg_own_reader(named));
}
