/* A project's [fuzz NAME] groups. */
#include "base/files.h"
#include "verify/project.h"

#include <string.h>

enum { MOST_INPUT_BYTES = 1 << 20 };

static const char *const keys[CG_TARGET_SETTINGS + 1] = {
    [CG_TARGET_SOURCES] = "sources",         [CG_TARGET_CFLAGS] = "cflags",
    [CG_TARGET_DICTIONARY] = "dictionary",   [CG_TARGET_SEEDS] = "seeds",
    [CG_TARGET_REGRESSIONS] = "regressions", [CG_TARGET_MAX_LEN] = "max-len"};

void cg_fuzz_group_free(cg_fuzz_group *group) {
    for (int i = 0; i < CG_TARGET_SETTINGS; i++)
        g_free(group->values[i]);
    g_free(group->name);
    g_free(group);
}

const cg_fuzz_group *cg_fuzz_group_named(const cg_project *project, const char *name) {
    for (guint i = 0; project && i < project->fuzz_groups->len; i++) {
        const cg_fuzz_group *group = project->fuzz_groups->pdata[i];
        if (strcmp(group->name, name) == 0)
            return group;
    }
    return NULL;
}

cg_ini_group cg_fuzz_group_for(const char *heading, int line, cg_project *project) {
    if (!g_str_has_prefix(heading, "fuzz "))
        return (cg_ini_group){0};
    cg_fuzz_group *group = g_new(cg_fuzz_group, 1);
    *group = (cg_fuzz_group){.name = g_strstrip(g_strdup(strchr(heading, ' '))), .line = line};
    g_ptr_array_add(project->fuzz_groups, group);
    return (cg_ini_group){.keys = keys, .values = group->values, .lines = group->lines};
}

static bool check_group(const cg_project *project, const cg_fuzz_group *group, GError **error) {
    const cg_fuzz_group *first = cg_fuzz_group_named(project, group->name);
    const char *most = group->values[CG_TARGET_MAX_LEN];
    if (!g_regex_match_simple("^[A-Za-z0-9_][A-Za-z0-9_-]{0,59}$", group->name, G_REGEX_RAW, 0))
        return cg_ini_refuse(project->file, group->line, error,
                             "the name is \"%.70s\", expected at most 60 letters, digits, _ and -",
                             group->name);
    if (first != group)
        return cg_ini_refuse(project->file, group->line, error,
                             "[fuzz %s] was already given on line %d", group->name, first->line);
    if (!group->values[CG_TARGET_SOURCES])
        return cg_ini_refuse(project->file, group->line, error,
                             "[fuzz %s] needs a line such as sources = fuzz/%s.c", group->name,
                             group->name);
    if (most && !g_ascii_string_to_unsigned(most, 10, 1, MOST_INPUT_BYTES, NULL, NULL))
        return cg_ini_refuse(project->file, group->lines[CG_TARGET_MAX_LEN], error,
                             "max-len is \"%.40s\", expected 1 to %d", most, MOST_INPUT_BYTES);
    for (int i = CG_TARGET_SOURCES; i <= CG_TARGET_CFLAGS; i++) {
        if (group->values[i] && !g_shell_parse_argv(group->values[i], NULL, NULL, NULL))
            return cg_ini_refuse(project->file, group->lines[i], error,
                                 "%s has a quote that is not closed, or no word", keys[i]);
    }
    return true;
}

bool cg_finish_fuzz_groups(const cg_project *project, GError **error) {
    for (guint i = 0; i < project->fuzz_groups->len; i++) {
        cg_fuzz_group *group = project->fuzz_groups->pdata[i];
        for (int setting = 0; setting < CG_TARGET_SETTINGS; setting++) {
            char **value = &group->values[setting];
            if (*value)
                (*value)[cg_ini_value_length(*value)] = '\0';
            if (setting >= CG_TARGET_DICTIONARY && setting <= CG_TARGET_REGRESSIONS)
                *value = cg_project_path(project, *value);
        }
        if (!check_group(project, group, error))
            return false;
    }
    return true;
}

static bool list_sources(const cg_project *project, const cg_fuzz_group *group, GStrvBuilder *files,
                         GError **error) {
    g_autofree char *folder = g_path_get_dirname(project->file);
    g_auto(GStrv) patterns = NULL;
    g_shell_parse_argv(group->values[CG_TARGET_SOURCES], NULL, &patterns, NULL);
    for (char **pattern = patterns; *pattern; pattern++) {
        if (!cg_add_matches(files, folder, *pattern))
            return cg_ini_refuse(project->file, group->lines[CG_TARGET_SOURCES], error,
                                 "sources has \"%s\", which does not exist", *pattern);
    }
    for (int i = CG_TARGET_DICTIONARY; i <= CG_TARGET_SEEDS; i++) {
        if (group->values[i] && !g_file_test(group->values[i], G_FILE_TEST_EXISTS))
            return cg_ini_refuse(project->file, group->lines[i], error,
                                 "%s is \"%s\", which does not exist", keys[i], group->values[i]);
    }
    return true;
}

char **cg_fuzz_group_sources(const cg_project *project, const cg_fuzz_group *group,
                             GError **error) {
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    return list_sources(project, group, files, error) ? g_strv_builder_end(files) : NULL;
}
