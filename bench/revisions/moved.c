/* Makes the settings that lead into the work tree lead into a revision's copy of it. Otherwise an
 * old commit would be built and run with today's headers and modules. */
#include "bench/revisions/export.h"

#include "base/escape.h"
#include "bench/revisions/git.h"

const char *const cg_search_path_names[] = {"PYTHONPATH",   "NODE_PATH",       "RUBYLIB",
                                            "PERL5LIB",     "LUA_PATH",        "CLASSPATH",
                                            "CPATH",        "C_INCLUDE_PATH",  "CPLUS_INCLUDE_PATH",
                                            "LIBRARY_PATH", "LD_LIBRARY_PATH", NULL};

char **cg_moved_search_paths(const cg_exported_file *exported) {
    g_autoptr(GStrvBuilder) settings = g_strv_builder_new();
    for (const char *const *name = cg_search_path_names; *name; name++) {
        const char *value = g_getenv(*name);
        g_autofree char *moved =
            value ? cg_move_into_copy(value, exported->top, exported->copy) : NULL;
        g_autofree char *setting = g_strconcat(*name, "=", moved, NULL);
        if (g_strcmp0(moved, value) != 0)
            g_strv_builder_add(settings, setting);
    }
    return g_strv_builder_end(settings);
}

static void move_text(char **text, const cg_exported_file *exported) {
    g_autofree char *old = *text;
    *text = old ? cg_move_into_copy(old, exported->top, exported->copy) : NULL;
}

cg_language *cg_moved_language(const cg_language *language, const cg_exported_file *exported) {
    cg_language *moved = cg_language_copy(language);
    move_text(&moved->project, exported);
    for (int setting = 0; moved->project && setting < CG_LANGUAGE_SETTINGS; setting++)
        move_text(&moved->settings[setting], exported);
    g_auto(GStrv) paths = cg_moved_search_paths(exported);
    if (!paths[0])
        return moved;
    g_autofree char *own = moved->settings[CG_ENVIRONMENT];
    GString *environment = g_string_new(own);
    for (char **path = paths; *path; path++)
        cg_append_word(environment, *path);
    moved->settings[CG_ENVIRONMENT] = g_string_free(environment, FALSE);
    return moved;
}
