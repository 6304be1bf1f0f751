#include "verify/project.h"

#include "base/ini.h"
#include "puzzle/own/manifest.h"
#include "puzzle/registry.h"
#include "results/record.h"
#include "runner/language/languages.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { GAME, BOT, BUILD, RULES, CASES, REGRESSIONS, AGAINST, LEAGUE, PLAYERS, SETTINGS };

/* The file names commands to run, and anyone can leave one in a shared folder above. */
static bool is_own(const char *file, GError **error) {
    struct stat status;
    return lstat(file, &status) != 0 || status.st_uid == geteuid() || status.st_uid == 0 ||
           cg_throw(
               error,
               "%s belongs to another user: run cgrig in that folder to use it, or give --no-ini",
               file);
}

char *cg_find_project(GError **error) {
    g_autofree char *current = realpath(".", NULL);
    g_autoptr(GString) up = g_string_new("");
    /* One step for each folder of that path, and one for the root. */
    for (const char *slash = current; slash; slash = *slash ? strchrnul(slash + 1, '/') : NULL) {
        g_string_append(up, CG_PROJECT_FILE);
        if (slash != current && !is_own(up->str, error))
            return NULL;
        if (g_file_test(up->str, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
            return g_strdup(up->str);
        g_string_append(g_string_truncate(up, up->len - strlen(CG_PROJECT_FILE)), "../");
    }
    return NULL;
}

char *cg_project_path(const cg_project *project, char *path) {
    if (!path || g_path_is_absolute(path) || strcmp(project->folder, ".") == 0)
        return path;
    g_autofree char *relative = path;
    return g_build_filename(project->folder, relative, NULL);
}

static bool check_contest(const cg_ini *ini, cg_project *project, const char *files,
                          GError **error) {
    const int most[SETTINGS] = {[LEAGUE] = CG_MOST_LEAGUES, [PLAYERS] = CG_MAX_SEATS};
    for (int i = LEAGUE; i <= PLAYERS; i++) {
        const char *value = ini->group.values[i];
        if (value && !g_ascii_string_to_unsigned(value, 10, 1, (guint64)most[i], NULL, NULL))
            return cg_ini_refuse(ini->file, ini->group.lines[i], error,
                                 "%s is \"%.40s\", expected a whole number from 1 to %d",
                                 ini->group.keys[i], value, most[i]);
    }

    if (files && !g_shell_parse_argv(files, NULL, &project->against, NULL))
        return cg_ini_refuse(ini->file, ini->group.lines[AGAINST], error,
                             "against is \"%.40s\", expected files with blanks between them",
                             files);
    for (char **file = project->against; file && *file; file++) {
        *file = cg_project_path(project, *file);
        if (!g_file_test(*file, G_FILE_TEST_EXISTS))
            return cg_ini_refuse(ini->file, ini->group.lines[AGAINST], error,
                                 "against has \"%s\", which does not exist", *file);
    }
    return true;
}

static bool check_project(const cg_ini *ini, const cg_project *project, GError **error) {
    if (!cg_check_languages(project->languages, ini->file, error))
        return false;
    if (!cg_finish_fuzz_groups(project, error))
        return false;
    if (project->bench_line && !project->bench[CG_BENCH_TARGET])
        return cg_ini_refuse(ini->file, project->bench_line, error,
                             "[bench] needs a line such as %s", "target = my_bench");
    bool has_other_groups =
        project->languages->len || project->fuzz_groups->len || project->bench_line;
    if (!project->game && has_other_groups && !project->bot && !project->rules && !project->cases)
        return true;
    if (!project->game)
        return cg_ini_refuse(ini->file, 1, error, "expected a line such as %s", "game = chase");
    const cg_game *game = cg_game_named(project->game);
    const char *const paths[SETTINGS] = {[GAME] = game ? NULL : project->game,
                                         [BOT] = project->build ? NULL : project->bot,
                                         [CASES] = project->cases};
    for (int i = 0; i < SETTINGS; i++) {
        if (paths[i] && !g_file_test(paths[i], G_FILE_TEST_EXISTS))
            return cg_ini_refuse(
                ini->file, ini->group.lines[i], error, "%s is \"%s\", which %s", ini->group.keys[i],
                paths[i], i == GAME ? "is neither a built-in game nor a path" : "does not exist");
    }
    if (project->rules && strcmp(project->rules, CG_BOTH_RULES) != 0 &&
        (!game || cg_rules_named(game->rule_sets, project->rules) < 0))
        return cg_ini_refuse(ini->file, ini->group.lines[RULES], error,
                             "rules is \"%.40s\", expected %s", project->rules,
                             game && game->rule_sets ? "statement, referee or both"
                                                     : "none, as this game has no rule sets");
    return true;
}

static cg_ini_group other_group(const char *heading, int line, void *data) {
    static const char *const bench_keys[CG_BENCH_SETTINGS + 1] = {
        [CG_BENCH_TARGET] = "target", [CG_BENCH_BUILD] = "build"};
    cg_project *project = data;
    if (strcmp(heading, "bench") == 0) {
        project->bench_line = line;
        return (cg_ini_group){
            .keys = bench_keys, .values = project->bench, .lines = project->bench_lines};
    }
    cg_ini_group group = cg_fuzz_group_for(heading, line, project);
    return group.keys ? group : cg_language_group(heading, line, project->languages);
}

cg_project *cg_read_project(const char *file, GError **error) {
    static const char *const keys[SETTINGS + 1] = {
        [GAME] = "game",       [BOT] = "bot",       [BUILD] = "build",
        [RULES] = "rules",     [CASES] = "cases",   [REGRESSIONS] = "regressions",
        [AGAINST] = "against", [LEAGUE] = "league", [PLAYERS] = "players"};
    g_autofree char *text = NULL;
    gsize size;
    if (!g_file_get_contents(file, &text, &size, error))
        return NULL;
    char *values[SETTINGS] = {0};
    int lines[SETTINGS] = {0};
    g_autoptr(cg_project) project = g_new0(cg_project, 1);
    project->languages = cg_language_groups_new();
    project->fuzz_groups = g_ptr_array_new_with_free_func((GDestroyNotify)cg_fuzz_group_free);
    cg_ini ini = {.file = file,
                  .name = "project",
                  .group = {.keys = keys, .values = values, .lines = lines},
                  .other_group = other_group,
                  .other_heading = "[fuzz NAME], [bench] or [language NAME]",
                  .data = project};
    bool parsed = cg_ini_parse(&ini, text, size, error);
    project->file = g_strdup(file);
    project->folder = g_path_get_dirname(file);
    project->game = values[GAME] && cg_game_named(values[GAME])
                        ? values[GAME]
                        : cg_project_path(project, values[GAME]);
    project->bot = cg_project_path(project, values[BOT]);
    project->rules = values[RULES];
    project->league = values[LEAGUE];
    project->players = values[PLAYERS];
    g_autofree char *against = values[AGAINST];
    g_autofree char *build = values[BUILD];
    /* The folder is only "..", "../.." and so on, which needs no quotes. */
    project->build = build && strcmp(project->folder, ".") != 0
                         ? g_strdup_printf("cd %s && %s", project->folder, build)
                         : g_strdup(build);
    char *target = project->bench[CG_BENCH_TARGET];
    if (target)
        target[cg_ini_value_length(target)] = '\0';
    project->cases = cg_project_path(project, values[CASES]);
    project->regressions = cg_project_path(project, values[REGRESSIONS] ? values[REGRESSIONS]
                                                                        : g_strdup("regressions"));
    if (!parsed || !check_project(&ini, project, error) ||
        !check_contest(&ini, project, against, error))
        return NULL;
    return g_steal_pointer(&project);
}

void cg_project_free(cg_project *project) {
    char *parts[] = {project->file,
                     project->folder,
                     project->game,
                     project->bot,
                     project->build,
                     project->rules,
                     project->cases,
                     project->regressions,
                     project->league,
                     project->players,
                     project->bench[CG_BENCH_TARGET],
                     project->bench[CG_BENCH_BUILD]};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        g_free(parts[i]);
    g_strfreev(project->against);
    g_ptr_array_unref(project->languages);
    g_ptr_array_unref(project->fuzz_groups);
    g_free(project);
}
