#include "puzzle/own/pairs.h"

#include <stdbool.h>

/* In each pattern, the first group is the "in" or "out" that tells the two files apart. */
#define IN_FOLDER "(?:^|/)(?|(in)(?:puts?)?/(?!output)|(out)(?:puts?)?/)[^/]+$"
#define IN_EXTENSION "[^/]\\.(in|out|ans)$"
#define IN_LONG_EXTENSION "[^/]\\.(in|out)put$"
#define IN_NAME                                                                                    \
    "(?:^|/)(?|[^/]*?(in|out)put[^/]*\\.(?:txt|dat|in|out)|[^/.]*?(in|out)put[^/.]*|(?:[^/]*[-_. " \
    "])?(in|out)\\d*\\.txt)$"

/* The path with that word turned into its opposite, in the same case, or NULL if it does not match.
 * `*was_input` is set if it does. */
static char *swapped(const char *pattern, const char *path, const char *output_word,
                     bool *was_input) {
    static GHashTable *regexes;
    if (!regexes)
        regexes = g_hash_table_new(g_str_hash, g_str_equal);
    if (!g_hash_table_contains(regexes, pattern))
        g_hash_table_insert(regexes, (char *)pattern,
                            g_regex_new(pattern, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL));
    g_autoptr(GMatchInfo) match = NULL;
    int start, end;
    if (!g_regex_match(g_hash_table_lookup(regexes, pattern), path, 0, &match) ||
        !g_match_info_fetch_pos(match, 1, &start, &end))
        return NULL;
    *was_input = g_ascii_tolower(path[start]) == 'i';
    g_autofree char *word = g_strdup(*was_input ? output_word : "in");
    for (char *at = word; *at; at++) {
        if (g_ascii_isupper(path[start + (at > word)]))
            *at = g_ascii_toupper(*at);
    }
    return g_strdup_printf("%.*s%s%s", start, path, word, path + end);
}

cg_test_role cg_test_role_of(const char *path, char ***partners) {
    static const struct {
        const char *pattern, *output_word;
    } places[] = {{.pattern = IN_EXTENSION, .output_word = "ans"},
                  {.pattern = IN_EXTENSION, .output_word = "out"},
                  {.pattern = IN_LONG_EXTENSION, .output_word = "out"},
                  {.pattern = IN_FOLDER, .output_word = "out"},
                  {.pattern = IN_NAME, .output_word = "out"}};
    enum { FIRST_NOT_IN_EXTENSION = 3 };
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, g_strdup(path));
    cg_test_role role = CG_NO_ROLE;
    /* The first pattern that matches decides the role. Each later one that agrees is applied to all
     * the candidates so far, so in/1.in also gives out/1.out. But no partner keeps an extension
     * that decided the role: large_output.in is no answer to large_input.in. */
    guint first = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        first = i == FIRST_NOT_IN_EXTENSION ? role != CG_NO_ROLE : first;
        for (guint at = first, count = paths->len; at < count; at++) {
            bool was_input = false;
            g_autofree char *other =
                swapped(places[i].pattern, paths->pdata[at], places[i].output_word, &was_input);
            cg_test_role here = was_input ? CG_INPUT_FILE : CG_OUTPUT_FILE;
            if (other && (role == CG_NO_ROLE || role == here)) {
                role = here;
                g_ptr_array_add(paths, g_steal_pointer(&other));
            }
        }
    }
    g_ptr_array_add(paths, NULL);
    if (role != CG_NO_ROLE)
        *partners = g_strdupv((char **)paths->pdata + 1);
    return role;
}
