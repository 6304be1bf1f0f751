#include "puzzle/own/case.h"

#include "base/text.h"
#include "core/alloc.h"
#include "runner/match/player.h"

#include <string.h>

enum { LARGE_BYTES = 1 << 16, SAVED_GAME_MIB = 16 };

typedef struct own_case {
    cg_case head;
    size_t input_size, expected_size;
    int size;
    bool has_expected;
    char texts[]; /* the input, the expected output and the path, each ended by a NUL */
} own_case;

cg_own_text cg_own_text_in(const GString *string) {
    return string ? (cg_own_text){.bytes = string->str, .size = string->len} : (cg_own_text){0};
}

size_t cg_own_case_limit_mib(const cg_game *game) {
    return game->kind == CG_IN_OUT    ? CG_MAX_IN_OUT_MIB
           : game->kind == CG_CONTEST ? SAVED_GAME_MIB
                                      : CG_MAX_TEXT >> 20;
}

/* NULL if it is no text of a case. */
static GString *plain_text(const cg_game *game, cg_own_text text, const char *name,
                           const char *what, GError **error) {
    if (text.size > cg_own_case_limit_mib(game) << 20) {
        cg_set_invalid(error, "%s: the %s is past the limit of %zu MiB", name, what,
                       cg_own_case_limit_mib(game));
        return NULL;
    }
    g_autoptr(GString) plain = cg_plain_text(text.bytes, text.size);
    long bad_line = cg_line_that_is_not_utf8(plain);
    if (strlen(plain->str) < plain->len)
        cg_set_invalid(error,
                       "%s: a NUL byte in the %s: it is binary or UTF-16, expected UTF-8 text",
                       name, what);
    else if (bad_line)
        cg_set_invalid(error, "%s: line %ld of the %s is not UTF-8", name, bad_line, what);
    return bad_line ? NULL : g_steal_pointer(&plain);
}

cg_case *cg_own_case_new(const cg_game *game, cg_own_parts parts, const char *name,
                         GError **error) {
    g_autoptr(GString) input = plain_text(game, parts.input, name, "input", error);
    g_autoptr(GString) expected =
        input ? plain_text(game, parts.expected, name, "expected output", error) : NULL;
    if (!expected)
        return NULL;
    /* The SDK drops the empty lines at the end of a test, and gives an empty test one empty line.
     */
    while (game->kind == CG_REFEREED && input->len && input->str[input->len - 1] == '\n')
        g_string_truncate(input, input->len - 1);
    if (input->len ? input->str[input->len - 1] != '\n' : game->kind == CG_REFEREED)
        g_string_append_c(input, '\n');
    const char *path = parts.path ? parts.path : "";
    size_t size = sizeof(own_case) + input->len + expected->len + strlen(path) + 3;
    own_case *made = memset(cg_alloc(size), 0, size);
    made->head = (cg_case){.game = game, .size = size};
    made->input_size = input->len;
    made->expected_size = expected->len;
    made->size = parts.size;
    made->has_expected = parts.expected.bytes != NULL;
    g_stpcpy(g_stpcpy(g_stpcpy(made->texts, input->str) + 1, expected->str) + 1, path);
    return &made->head;
}

cg_own_parts cg_own_case_parts(const cg_case *instance) {
    const own_case *own = (const own_case *)instance;
    const char *expected = own->texts + own->input_size + 1,
               *path = expected + own->expected_size + 1;
    return (cg_own_parts){
        .input = {.bytes = own->texts, .size = own->input_size},
        .expected = {.bytes = own->has_expected ? expected : NULL, .size = own->expected_size},
        .path = *path ? path : NULL,
        .size = own->size};
}

bool cg_own_case_is_large(const cg_case *instance) {
    cg_own_parts parts = cg_own_case_parts(instance);
    return instance->game->kind == CG_IN_OUT &&
           MAX(parts.input.size, parts.expected.size) > LARGE_BYTES;
}

char *cg_own_case_print(const cg_case *instance, cg_form form) {
    cg_own_text input = cg_own_case_parts(instance).input;
    size_t size = form == CG_FORM_SETUP ? 0 : input.size;
    char *text = memcpy(cg_alloc(size + 1), input.bytes, size);
    text[size] = '\0';
    return text;
}
