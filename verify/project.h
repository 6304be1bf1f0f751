/* A project's cgrig.ini. */
#ifndef CG_VERIFY_PROJECT_H
#define CG_VERIFY_PROJECT_H

#include "base/ini.h"

#define CG_PROJECT_FILE "cgrig.ini"

typedef enum cg_target_setting {
    CG_TARGET_SOURCES,
    CG_TARGET_CFLAGS,
    CG_TARGET_DICTIONARY,
    CG_TARGET_SEEDS,
    CG_TARGET_REGRESSIONS,
    CG_TARGET_MAX_LEN,
    CG_TARGET_SETTINGS
} cg_target_setting;

/* A [fuzz NAME] group. Its sources and cflags lead from the project's folder. */
typedef struct cg_fuzz_group {
    char *name;
    char *values[CG_TARGET_SETTINGS]; /* NULL for one that is not given */
    int lines[CG_TARGET_SETTINGS], line;
} cg_fuzz_group;

typedef enum cg_bench_setting {
    CG_BENCH_TARGET,
    CG_BENCH_BUILD,
    CG_BENCH_SETTINGS
} cg_bench_setting;

/* Its paths lead from the current folder. `bot`, `rules` and `cases` may be NULL, and so may `game`
 * in a file that has only other groups. */
typedef struct cg_project {
    char *file, *folder;
    char *game, *bot, *rules, *cases, *regressions;
    char *league, *players; /* numbers, or NULL */
    char **against;         /* NULL if no opponent is named */
    char *build; /* a shell command that makes the bot, as from the current folder; may be NULL */
    GPtrArray *languages;
    GPtrArray *fuzz_groups;
    char *bench[CG_BENCH_SETTINGS]; /* all NULL if there is no [bench] */
    int bench_lines[CG_BENCH_SETTINGS], bench_line;
} cg_project;

/* The path of the one in the current folder or the nearest above. NULL, with or without an error,
 * if there is none to use. */
char *cg_find_project(GError **error);

cg_project *cg_read_project(const char *file, GError **error);
void cg_project_free(cg_project *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_project, cg_project_free)

/* NULL if the project, which may be NULL too, has no group of that name. */
const cg_fuzz_group *cg_fuzz_group_named(const cg_project *project, const char *name);

/* The group's sources, with each pattern such as *.c filled in. It is an error, which names the
 * line, if one of them or another file that the group needs is not there. */
char **cg_fuzz_group_sources(const cg_project *project, const cg_fuzz_group *group, GError **error);

/* For cg_read_project: the group for such a heading, or one with no keys. */
cg_ini_group cg_fuzz_group_for(const char *heading, int line, cg_project *project);
/* Checks the groups once the file has been read, and makes their paths lead from the current
 * folder. */
bool cg_finish_fuzz_groups(const cg_project *project, GError **error);
void cg_fuzz_group_free(cg_fuzz_group *group);

/* Takes a path from the project's file, which may be NULL, and returns it from the current folder.
 */
char *cg_project_path(const cg_project *project, char *path);

#endif
