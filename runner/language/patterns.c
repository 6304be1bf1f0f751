/* Fills in the {placeholders} of a language's settings. `values` maps their names to strings. */
#include "runner/language/languages.h"

#include <string.h>

#define OPENING "(?<!\\$)\\{"

bool cg_names_only(const char *text, const char *names) {
    g_autofree char *other = g_strdup_printf(OPENING "(?!(%s)\\})[a-z]+\\}", names);
    return !g_regex_match_simple(other, text, 0, 0);
}

typedef struct filling {
    GHashTable *values;
    bool quotes;
} filling;

static gboolean substitute(const GMatchInfo *match, GString *result, void *data) {
    const filling *f = data;
    g_autofree char *name = g_match_info_fetch(match, 1);
    const char *value = g_hash_table_lookup(f->values, name);
    g_autofree char *quoted =
        value && f->quotes && strcmp(name, "flags") != 0 ? g_shell_quote(value) : NULL;
    if (value)
        g_string_append(result, quoted ? quoted : value);
    else
        g_string_append_printf(result, "{%s}", name);
    return FALSE;
}

static char *fill(const char *pattern, filling f) {
    g_autoptr(GRegex) placeholder = g_regex_new(OPENING "([a-z]+)\\}", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_eval(placeholder, pattern, -1, 0, 0, substitute, &f, NULL);
}

char *cg_fill_text(const char *pattern, GHashTable *values) {
    return fill(pattern, (filling){.values = values});
}

char *cg_fill_script(const char *pattern, GHashTable *values) {
    return fill(pattern, (filling){.values = values, .quotes = true});
}

char **cg_fill_words(const char *pattern, GHashTable *values) {
    g_auto(GStrv) words = NULL;
    g_shell_parse_argv(pattern, NULL, &words, NULL);
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    for (char **word = words; *word; word++) {
        g_autofree char *filled = cg_fill_text(*word, values);
        g_auto(GStrv) several = NULL;
        if (strcmp(*word, "{memory}") != 0)
            g_strv_builder_add(argv, filled);
        else if (g_shell_parse_argv(filled, NULL, &several, NULL))
            g_strv_builder_addv(argv, (const char **)several);
    }
    return g_strv_builder_end(argv);
}
