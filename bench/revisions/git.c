#include "bench/revisions/git.h"

#include <stdlib.h>
#include <string.h>

cg_command cg_git_command(const char *const *argv, const char *folder) {
    /* Without this setting, `git status` would refresh the index. */
    static const char *const env[] = {"GIT_OPTIONAL_LOCKS=0", NULL};
    return (cg_command){.argv = argv, .env = env, .folder = folder, .package = "git"};
}

static char *verify(const char *folder, const char *revision, GError **error) {
    return cg_git(folder, error, "rev-parse", "--verify", "--end-of-options", revision);
}

static const char *shallow_hint(const char *folder) {
    g_autofree char *answer = cg_git(folder, NULL, "rev-parse", "--is-shallow-repository");
    return g_strcmp0(answer, "true") == 0 ? " (the clone is shallow: run `git fetch --unshallow`)"
                                          : "";
}

char *cg_git_commit(const char *folder, const char *revision, GError **error) {
    /* This takes two steps, because in ":/text" a suffix would be part of the text. */
    g_autofree char *object = verify(folder, revision, error);
    g_autofree char *peeled = object ? g_strconcat(object, "^{commit}", NULL) : NULL;
    char *commit = peeled ? verify(folder, peeled, error) : NULL;
    if (!commit)
        g_prefix_error(error, "cannot find the revision \"%s\"%s: ", revision,
                       shallow_hint(folder));
    return commit;
}

char *cg_git_subject(const char *commit, GError **error) {
    return cg_git(NULL, error, "log", "-1", "--no-show-signature", "--format=%s", commit, "--");
}

long cg_git_depth(const char *commit) {
    g_autofree char *count =
        cg_git(NULL, NULL, "rev-list", "--count", "--first-parent", commit, "--");
    return count ? (long)g_ascii_strtoll(count, NULL, 10) : 0;
}

char **cg_git_range(const char *range, GError **error) {
    g_autofree char *listing = cg_git(NULL, error, "rev-list", "--reverse", "--first-parent",
                                      "--end-of-options", range, "--");
    if (!listing) {
        g_prefix_error(error, "cannot list the range \"%s\"%s: ", range, shallow_hint(NULL));
        return NULL;
    }
    if (*listing)
        return g_strsplit(listing, "\n", -1);
    cg_set_error(error, "the range \"%s\" holds no commit", range);
    return NULL;
}

bool cg_git_is_clean(void) {
    g_autofree char *changes = cg_git(NULL, NULL, "status", "--porcelain",
                                      "--untracked-files=normal", "--ignore-submodules=none");
    /* git does not look at a file that is marked assume-unchanged or skip-worktree. */
    g_autofree char *files = cg_git(NULL, NULL, "ls-files", "-v", ":/");
    return changes && !*changes && files &&
           !g_regex_match_simple("^[a-zS] ", files, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

/* A path may reach the work tree through a link or the home folder, so each is resolved, from its
 * shortest start on. */
static gboolean move_path(const GMatchInfo *match, GString *moved, void *top_and_copy) {
    const char *const *trees = top_and_copy;
    g_autofree char *whole = g_match_info_fetch(match, 0);
    g_autofree char *home = g_match_info_fetch(match, 1);
    const char *path = whole + strlen(home);
    for (const char *end = path; *end;) {
        end = strchrnul(end + 1, '/');
        g_autofree char *start =
            g_strdup_printf("%s%.*s", *home ? g_get_home_dir() : "", (int)(end - path), path);
        g_autofree char *real = realpath(start, NULL);
        size_t length = strlen(trees[0]);
        if (real && strncmp(real, trees[0], length) == 0 &&
            (!real[length] || real[length] == '/')) {
            g_string_append_printf(moved, "%s%s%s", trees[1], real + length, end);
            return FALSE;
        }
    }
    g_string_append(moved, whole);
    return FALSE;
}

char *cg_move_into_copy(const char *text, const char *top, const char *copy) {
    /* The work tree's own path may hold a space, where any other ends at one. */
    g_autofree char *escaped = g_regex_escape_string(top, -1);
    g_autofree char *pattern =
        g_strdup_printf("(?:(?<![\\w./}-])|(?<=-[IL]))(~|\\$HOME|\\$\\{HOME\\}|\"\\$HOME\"|)(?=/"
                        ")(?:%s)?[^\\s'\":;,|&<>()]*",
                        escaped);
    g_autoptr(GRegex) path = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return g_regex_replace_eval(path, text, -1, 0, 0, move_path, (const char *[]){top, copy}, NULL);
}

bool cg_git_lacks_parent(const char *commit) {
    g_autofree char *raw = cg_git(NULL, NULL, "cat-file", "commit", commit);
    g_autofree char *before = g_strconcat(commit, "^", NULL);
    g_autofree char *parent = cg_git_commit(NULL, before, NULL);
    return !parent && raw && g_regex_match_simple("^tree \\w+\\nparent ", raw, G_REGEX_RAW, 0);
}

char *cg_git_top(const char *folder, GError **error) {
    return cg_git(folder, error, "rev-parse", "--show-toplevel");
}
