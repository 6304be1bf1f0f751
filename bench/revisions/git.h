/* Reads the repository round the current folder. Nothing here changes it, or its work tree. */
#ifndef CG_BENCH_REVISIONS_GIT_H
#define CG_BENCH_REVISIONS_GIT_H

#include "runner/process/tool.h"

/* The full id of the commit that a revision names. `folder` is as for cg_git_top. */
char *cg_git_commit(const char *folder, const char *revision, GError **error);

char *cg_git_subject(const char *commit, GError **error);

/* The commits of a range along first parents, oldest first. There is at least one. */
char **cg_git_range(const char *range, GError **error);

/* Whether the work tree is exactly HEAD, ignored files aside. */
bool cg_git_is_clean(void);

/* Whether a commit has a parent that this clone does not hold. */
bool cg_git_lacks_parent(const char *commit);

/* A git command that changes nothing in the repository. Borrows both. */
cg_command cg_git_command(const char *const *argv, const char *folder);

/* The top of the work tree round `folder`, or round the current folder if that is NULL. */
char *cg_git_top(const char *folder, GError **error);

/* How many commits lead up to this one along first parents, with itself. 0 if git cannot tell. */
long cg_git_depth(const char *commit);

/* The text with each path into the work tree `top` leading into `copy` instead. */
char *cg_move_into_copy(const char *text, const char *top, const char *copy);

/* What such a command prints, as for cg_run_text. */
#define cg_git(folder, error, ...)                                                                 \
    cg_run_text(cg_git_command(CG_WORDS("git", __VA_ARGS__), folder), error)

#endif
