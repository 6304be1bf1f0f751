#include "puzzle/own/case.h"

#include "core/alloc.h"
#include "runner/match/player.h"

#include <string.h>

enum { LARGE_BYTES = 1 << 16 };

typedef struct own_case {
    cg_case head;
    size_t input_size, expected_size;
    int size;
    bool has_expected;
    char texts[]; /* the input, the expected output and the path, each ended by a NUL */
} own_case;

size_t cg_own_case_limit_mib(const cg_game *game) {
    return game->kind == CG_IN_OUT ? CG_MAX_IN_OUT_MIB : CG_MAX_TEXT >> 20;
}

static bool is_text(const cg_game *game, cg_own_text text, const char *name, const char *what,
                    GError **error) {
    if (text.size > cg_own_case_limit_mib(game) << 20)
        return cg_throw_invalid(error, "%s: the %s is past the limit of %zu MiB", name, what,
                                cg_own_case_limit_mib(game));
    if (text.size && memchr(text.bytes, 0, text.size))
        return cg_throw_invalid(
            error, "%s: a NUL byte in the %s: it is binary or UTF-16, expected UTF-8 text", name,
            what);
    const char *bad;
    if (!text.size || g_utf8_validate_len(text.bytes, text.size, &bad))
        return true;
    long line = 1;
    for (const char *at = text.bytes; at < bad; at++)
        line += *at == '\n';
    return cg_throw_invalid(error, "%s: line %ld of the %s is not UTF-8", name, line, what);
}

/* Returns how many bytes it wrote. */
static size_t copy_clean(char *to, cg_own_text text) {
    size_t size = 0;
    for (size_t i = text.size >= 3 && memcmp(text.bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
         i < text.size; i++) {
        if (text.bytes[i] != '\r')
            to[size++] = text.bytes[i];
        else if (i + 1 == text.size || text.bytes[i + 1] != '\n')
            to[size++] = '\n';
    }
    return size;
}

cg_case *cg_own_case_new(const cg_game *game, cg_own_parts parts, const char *name,
                         GError **error) {
    if (!is_text(game, parts.input, name, "input", error))
        return NULL;
    if (!is_text(game, parts.expected, name, "expected output", error))
        return NULL;
    const char *path = parts.path ? parts.path : "";
    own_case *made = cg_alloc(sizeof *made + parts.input.size + parts.expected.size + strlen(path) +
                              sizeof "\n\0\0");
    memset(made, 0, sizeof *made);
    char *end = made->texts + copy_clean(made->texts, parts.input);
    if (end > made->texts && end[-1] != '\n')
        *end++ = '\n';
    /* The SDK drops the empty lines at the end of a test, and gives an empty test one empty line.
     */
    if (game->kind == CG_REFEREED) {
        while (end > made->texts && end[-1] == '\n')
            end--;
        *end++ = '\n';
    }
    made->input_size = (size_t)(end - made->texts);
    *end++ = '\0';
    made->expected_size = copy_clean(end, parts.expected);
    end += made->expected_size;
    *end++ = '\0';
    end = g_stpcpy(end, path) + 1;
    made->head = (cg_case){.game = game, .size = MAX((size_t)(end - (char *)made), sizeof *made)};
    made->size = parts.size;
    made->has_expected = parts.expected.bytes != NULL;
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
