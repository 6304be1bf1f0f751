/* Makes compilers' messages and stack traces name the user's file, and not the copy that was built.
 */
#include "runner/language/languages.h"

GRegex *cg_copy_finder(const char *copy_name) {
    g_autofree char *current = g_get_current_dir();
    g_autofree char *folder = g_regex_escape_string(current, -1);
    g_autofree char *name = g_regex_escape_string(copy_name, -1);
    /* A cached build may have been made before the project's folder was moved, and Lua shortens a
     * path to "...". */
    g_autofree char *pattern = g_strdup_printf(
        "(?<![\\w./-])(?:file://)?(?:(?:%s/|(?:/|\\.{3})\\S{0,400}/)?(?:\\./)*\\.cgrig/bots/"
        "[\\w.-]+/)?(?:\\./)?%s(?![\\w/])",
        folder, name);
    return g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
}

char *cg_with_own_path(const GRegex *finder, const char *own_path, const char *text, gssize size) {
    g_autofree char *valid = g_utf8_make_valid(text, size);
    g_autofree char *replaced =
        finder ? g_regex_replace_literal(finder, valid, -1, 0, own_path, 0, NULL) : NULL;
    return replaced ? g_utf8_make_valid(replaced, -1) : g_steal_pointer(&valid);
}
