#include "bench/revisions/export.h"

#include "base/files.h"
#include "bench/revisions/git.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* A command line is limited, commonly to 2 MiB. */
enum { BYTES_A_COMMAND = 100000 };

/* Times are kept, so that `make` can tell which of the files that git does not track are stale. */
static bool copy_files(const char *top, const GPtrArray *names, const char *to, GError **error) {
    for (guint next = 0; next < names->len;) {
        g_autoptr(GStrvBuilder) words = g_strv_builder_new();
        g_strv_builder_add_many(words, "cp", "-P", "--preserve=timestamps", "--parents", "-t", to,
                                "--", NULL);
        for (size_t size = 0; next < names->len && size < BYTES_A_COMMAND; next++) {
            g_strv_builder_add(words, names->pdata[next]);
            size += strlen(names->pdata[next]) + 1 + sizeof(char *);
        }
        g_auto(GStrv) argv = g_strv_builder_end(words);
        if (!cg_run_quietly((cg_command){.argv = (const char *const *)argv, .folder = top}, error))
            return false;
    }
    return true;
}

static bool export_work_tree(const char *top, const char *to, GError **error) {
    const char *const *list = CG_WORDS("git", "ls-files", "-z", "--cached", "--others",
                                       "--exclude-standard", "--deduplicate");
    g_autoptr(GString) listing = cg_run(cg_git_command(list, top), error);
    if (!listing)
        return false;
    if (!cg_make_folder(to, error))
        return false;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (char *name = listing->str; *name; name += strlen(name) + 1) {
        g_autofree char *path = g_build_filename(top, name, NULL);
        g_autofree char *inner_git = g_build_filename(path, ".git", NULL);
        g_autofree char *inner_to = g_build_filename(to, name, NULL);
        struct stat file;
        /* A deleted file is still in the index. CMake's cache would send a build to the original.
         */
        if (lstat(path, &file) != 0 || g_str_has_suffix(path, "/CMakeCache.txt"))
            continue;
        if (!S_ISDIR(file.st_mode))
            g_ptr_array_add(names, name);
        else if (g_file_test(inner_git, G_FILE_TEST_EXISTS) &&
                 !export_work_tree(path, inner_to, error))
            return false;
    }
    return copy_files(top, names, to, error);
}

/* Where a repository is: its work tree, which need not exist, and its git folder. */
typedef struct repository {
    const char *top, *git;
} repository;

/* Runs git on the repository with `to` as its work tree, and with an index of our own. */
static GString *run_git(repository from, const char *to, const char *index, const char *const *argv,
                        GError **error) {
    g_autofree char *git_setting = g_strconcat("GIT_DIR=", from.git, NULL);
    g_autofree char *tree_setting = g_strconcat("GIT_WORK_TREE=", to, NULL);
    g_autofree char *index_setting = g_strconcat("GIT_INDEX_FILE=", index, NULL);
    return cg_run((cg_command){.argv = argv,
                               .env = CG_WORDS(git_setting, tree_setting, index_setting),
                               .folder = to},
                  error);
}

static char *git_folder_of(const char *top, GError **error) {
    return cg_git(top, error, "rev-parse", "--absolute-git-dir");
}

static bool export_commit(repository from, const char *commit, const char *to, const char *index,
                          GError **error);

/* One that was never fetched stays empty, as it is in the work tree. */
static bool export_submodule(repository outer, const char *name, const char *commit,
                             const char *outer_to, const char *index, GError **error) {
    g_autofree char *top = g_build_filename(outer.top, name, NULL);
    g_autofree char *to = g_build_filename(outer_to, name, NULL);
    g_autofree char *link = g_build_filename(top, ".git", NULL);
    g_autofree char *git = g_file_test(link, G_FILE_TEST_EXISTS)
                               ? git_folder_of(top, error)
                               : g_build_filename(outer.git, "modules", name, NULL);
    if (!git)
        return false;
    if (!g_file_test(git, G_FILE_TEST_IS_DIR))
        return true;
    if (export_commit((repository){.top = top, .git = git}, commit, to, index, error))
        return true;
    g_prefix_error(error,
                   "cannot copy the submodule %s at %.10s, which may need a `git fetch`: ", name,
                   commit);
    return false;
}

/* `git archive` would leave out submodules, and what is marked export-ignore. */
static bool export_commit(repository from, const char *commit, const char *to, const char *index,
                          GError **error) {
    if (!cg_make_folder(to, error))
        return false;
    remove(index);
    const char *const *steps[] = {
        CG_WORDS("git", "-c", "core.splitIndex=false", "-c", "core.hooksPath=/dev/null", "-c",
                 "submodule.recurse=false", "read-tree", commit),
        CG_WORDS("git", "checkout-index", "--all"), CG_WORDS("git", "ls-files", "--stage", "-z")};
    g_autoptr(GString) listing = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        if (listing)
            g_string_free(listing, TRUE);
        listing = run_git(from, to, index, steps[i], error);
        if (!listing)
            return false;
    }
    /* An entry reads "MODE ID STAGE", a tab, and its name. */
    for (const char *entry = listing->str; *entry; entry += strlen(entry) + 1) {
        if (!g_str_has_prefix(entry, "160000 "))
            continue;
        const char *id = strchr(entry, ' ') + 1;
        g_autofree char *inner = g_strndup(id, strcspn(id, " "));
        if (!export_submodule(from, strchr(entry, '\t') + 1, inner, to, index, error))
            return false;
    }
    return true;
}

static bool export_from(const char *top, const char *commit, const char *to, GError **error) {
    g_autofree char *git = git_folder_of(top, error);
    if (!git)
        return false;
    g_autofree char *index = g_strconcat(to, ".index", NULL);
    return export_commit((repository){.top = top, .git = git}, commit, to, index, error);
}

bool cg_export_tree(const char *commit, const char *to, GError **error) {
    g_autofree char *top = cg_git_top(NULL, error);
    if (!top)
        return false;
    return commit ? export_from(top, commit, to, error) : export_work_tree(top, to, error);
}

/* The rest of `path` after `top`, or NULL if it is not inside. */
static const char *below(const char *top, const char *path) {
    size_t length = strlen(top);
    return strncmp(path, top, length) == 0 && (path[length] == '/' || !path[length]) ? path + length
                                                                                     : NULL;
}

/* The file's absolute path. Links inside the work tree stay, since a revision may have other ones.
 */
static char *path_in_tree(const char *file, const char *top, const char *here) {
    char *written = g_canonicalize_filename(file, here);
    if (below(top, written))
        return written;
    g_autofree char *home = g_path_get_dirname(written);
    g_autofree char *real_home = realpath(home, NULL);
    g_autofree char *name = g_path_get_basename(written);
    g_free(written);
    return g_build_filename(real_home ? real_home : home, name, NULL);
}

bool cg_export_file(const char *revision, const char *file, const char *scratch,
                    cg_exported_file *exported, GError **error) {
    g_autofree char *home = g_path_get_dirname(file);
    const char *top = exported->top =
        cg_git_top(g_file_test(home, G_FILE_TEST_IS_DIR) ? home : NULL, error);
    if (!top)
        return false;
    g_autofree char *commit = cg_git_commit(top, revision, error);
    if (!commit)
        return false;
    g_autofree char *real_scratch = realpath(scratch, NULL);
    g_autofree char *to = g_build_filename(real_scratch, commit, NULL);
    if (!g_file_test(to, G_FILE_TEST_IS_DIR) && !export_from(top, commit, to, error))
        return false;

    exported->copy = g_strdup(to);
    g_autofree char *here = realpath(".", NULL);
    g_autofree char *original = path_in_tree(file, top, here);
    exported->path = g_strconcat(to, below(top, original), NULL);
    exported->folder = below(top, here) ? g_strconcat(to, below(top, here), NULL) : NULL;
    return exported->folder ? cg_make_folder(exported->folder, error) : true;
}

bool cg_check_exported_file(const cg_exported_file *exported, const char *name, GError **error) {
    g_autofree char *target = realpath(exported->path, NULL);
    if (!target)
        return cg_throw_invalid(error, "%s does not exist, or links to a file that does not", name);
    if (!below(exported->copy, target))
        return cg_throw(error, "%s links to %s, which is not part of that revision", name, target);
    return true;
}

void cg_exported_file_clear(cg_exported_file *exported) {
    g_free(exported->path);
    g_free(exported->folder);
    g_free(exported->top);
    g_free(exported->copy);
}
