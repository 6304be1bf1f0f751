#include "runner/language/c_code.h"

#include "base/text.h"

#include <string.h>

/* Strings and characters are matched only so that what is inside them starts no comment. */
char *cg_c_code_in(const char *text) {
    g_autoptr(GRegex) token =
        g_regex_new("(//(?:[^\\\\\\n]++|\\\\.)*+|/\\*.*?\\*/|R\"([^(\\s]{0,16})\\(.*?\\)\\2\")|"
                    "\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|(?<![0-9a-fA-F])'(?:[^'\\\\\\n]|\\\\.){1,8}'",
                    G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    char *code = g_strdup(text);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(token, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start = 0, end = 0;
        g_match_info_fetch_pos(match, 1, &start, &end);
        for (int i = start; i < end; i++)
            code[i] = code[i] == '\n' ? '\n' : ' ';
    }
    return code;
}

bool cg_c_has_guard(const char *code) {
    if (!g_regex_match_simple("\\A\\s*(?:#\\s*pragma\\s+once\\s*)?#\\s*(?:ifndef\\s+|if\\s*!\\s*"
                              "defined[\\s(]+)(\\w+)[\\s)]*#\\s*define\\s+\\1\\b",
                              code, G_REGEX_RAW, 0) ||
        !g_regex_match_simple("#\\s*endif\\s*\\z", code, G_REGEX_RAW, 0))
        return false;
    g_auto(GStrv) words = cg_matches("(?m)^[ \\t]*#[ \\t]*(if|el|endif)", code);
    int depth = 0;
    for (char **word = words; word[1]; word++) {
        depth += (strcmp(*word, "if") == 0) - (strcmp(*word, "endif") == 0);
        if (!depth || (depth == 1 && strcmp(*word, "el") == 0))
            return false;
    }
    return true;
}

bool cg_c_has_pragma_once(const char *code) {
    return g_regex_match_simple("(?m)^[ \\t]*#[ \\t]*pragma[ \\t]+once\\b", code, G_REGEX_RAW, 0);
}

bool cg_c_is_program(const char *code) {
    return g_regex_match_simple("(?m)^[\\w \\t]*\\bmain\\s*\\([^\")]*\\)[\\w\\s>-]*\\{", code,
                                G_REGEX_RAW, 0);
}

char **cg_c_macros(const char *code) {
    return cg_matches("(?m)^[ \\t]*#[ \\t]*define[ \\t]+(\\w+)", code);
}

/* Those inside functions are indented. A declaration is read up to its first initialiser. */
char **cg_c_statics(const char *code) {
    g_auto(GStrv) declarations = cg_matches("(?m)^static\\b[^(){};=]*[;=]", code);
    g_autofree char *all = g_strjoinv("", declarations);
    return cg_matches("(\\w+)\\s*(?:\\[[^;=,]*\\])?\\s*[,;=]", all);
}
