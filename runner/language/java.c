/* Finds the names that Java insists on, whatever a bot's file is called. */
#include "runner/language/build.h"

#include "base/files.h"
#include "base/text.h"
#include "runner/language/languages.h"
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

char *cg_java_main(const char *folder, GError **error) {
    g_autofree char *classes = g_build_filename(folder, "classes", NULL);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, "javap");
    g_autoptr(GPtrArray) paths = cg_list_files(classes);
    for (guint i = 0; i < paths->len; i++)
        g_strv_builder_add(words, paths->pdata[i]);
    g_auto(GStrv) argv = g_strv_builder_end(words);
    g_auto(GStrv) env = cg_bot_environment(NULL, false, NULL);
    g_autofree char *listing = argv[1] ? cg_run_text((cg_command){.argv = (const char *const *)argv,
                                                                  .env = (const char *const *)env},
                                                     error)
                                       : g_strdup("");
    if (!listing)
        return NULL;
    g_auto(GStrv) names = cg_matches("(?m)^(?:\\w+ )*(?:class|interface) ([^ <]+)[^}]*?static "
                                     "(?:\\w+ )*void main\\(java\\.lang\\.String",
                                     listing);
    const char *chosen = NULL;
    for (char **name = names; *name; name++) {
        if (!chosen || g_regex_match_simple("(^|\\.)(Player|Solution)$", *name, G_REGEX_RAW, 0))
            chosen = *name;
    }
    if (!chosen)
        cg_set_error(error, "no class has a method \"public static void main(String[])\"");
    return g_strdup(chosen);
}
