/* Finds the names that Java insists on, whatever a bot's file is called. */
#include "runner/language/build.h"

#include "base/files.h"
#include "runner/language/environment.h"
#include "runner/process/tool.h"

char *cg_java_unit(const char *source) {
    /* Comments and literals are matched too, so that nothing inside them is. */
    g_autoptr(GRegex) token =
        g_regex_new("//[^\\n]*|/\\*.*?\\*/"
                    "|\"\"\".*?\"\"\"|\"(?:\\\\.|[^\"\\\\]++)*+\"|'(?:\\\\.|[^'\\\\])*+'|[{}]|"
                    "\\bpublic\\s+(?:\\w+\\s+)*?@?(?:class|interface|enum|record)\\s+([\\w$]+)",
                    G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int depth = 0;
    for (g_regex_match(token, source, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *text = g_match_info_fetch(match, 0);
        depth += (*text == '{') - (*text == '}');
        if (*text == 'p' && depth == 0)
            return g_match_info_fetch(match, 1);
    }
    return NULL;
}

static void add_classes(GStrvBuilder *words, const char *folder) {
    g_autoptr(GPtrArray) paths = cg_list_files(folder);
    for (guint i = 0; i < paths->len; i++)
        g_strv_builder_add(words, paths->pdata[i]);
}

char *cg_java_main(const char *folder, GError **error) {
    g_autofree char *classes = g_build_filename(folder, "classes", NULL);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, "javap");
    add_classes(words, classes);
    g_auto(GStrv) argv = g_strv_builder_end(words);
    g_auto(GStrv) env = cg_bot_environment(NULL, false, NULL);
    g_autofree char *listing = argv[1] ? cg_run_text((cg_command){.argv = (const char *const *)argv,
                                                                  .env = (const char *const *)env},
                                                     error)
                                       : g_strdup("");
    if (!listing)
        return NULL;
    g_autoptr(GRegex) with_main =
        g_regex_new("^(?:\\w+ )*(?:class|interface) ([\\w.$]+)[^}]*?static (?:\\w+ )*void "
                    "main\\(java\\.lang\\.String",
                    G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    char *chosen = NULL;
    for (g_regex_match(with_main, listing, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        if (!chosen || g_regex_match_simple("(^|\\.)(Player|Solution)$", name, 0, 0)) {
            g_free(chosen);
            chosen = g_steal_pointer(&name);
        }
    }
    if (!chosen)
        cg_set_error(error, "no class has a method \"public static void main(String[])\"");
    return chosen;
}
