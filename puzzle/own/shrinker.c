/* Shrinks the text of a user's case. Its candidates may be invalid, and have no expected output. */
#include "puzzle/own/puzzle.h"

#include "puzzle/blind/edits.h"
#include "puzzle/own/case.h"

static char simplest_of(const cg_case *instance) {
    const char *given = cg_own_puzzle_of(instance->game)->manifest.values[CG_SIMPLEST];
    return (char)(given ? *given : 0);
}

/* A shrink asks about one case many times over, so the last one's edits are kept. */
static struct {
    char *text;
    cg_layout layout;
    GArray *edits;
} last;

static const GArray *edits_of(const cg_case *instance) {
    const char *text = cg_own_case_parts(instance).input.bytes;
    if (g_strcmp0(text, last.text) != 0) {
        g_free(last.text);
        cg_layout_clear(&last.layout);
        g_clear_pointer(&last.edits, g_array_unref);
        last.text = g_strdup(text);
        last.layout = cg_layout_of(text, simplest_of(instance));
        last.edits = cg_list_edits(&last.layout);
    }
    return last.edits;
}

static int size(const cg_case *instance) {
    return (int)cg_own_case_parts(instance).input.size;
}

static int simplifications(const cg_case *instance) {
    return size(instance) > CG_MOST_SHRUNK_BYTES ? 0 : (int)edits_of(instance)->len;
}

static cg_case *simplify(const cg_case *instance, G_GNUC_UNUSED const cg_lost_game *lost,
                         int step) {
    const cg_edit *edit = &g_array_index(edits_of(instance), cg_edit, step);
    g_autofree char *text = cg_apply_edit(&last.layout, edit);
    cg_own_parts parts = {.input = {.bytes = text, .size = strlen(text)}};
    return *text ? cg_own_case_new(instance->game, parts, "", NULL) : NULL;
}

static long weight(const cg_case *instance) {
    if (size(instance) > CG_MOST_SHRUNK_BYTES)
        return G_MAXLONG / 2 + size(instance);
    g_auto(cg_layout) layout =
        cg_layout_of(cg_own_case_parts(instance).input.bytes, simplest_of(instance));
    return cg_layout_weight(&layout);
}

const cg_shrinker cg_text_shrinker = {.simplifications = simplifications,
                                      .simplify = simplify,
                                      .weight = weight,
                                      .size = size,
                                      .size_unit = "bytes"};
