/* The lists of a `profile` record, as JSON. */
#include "results/extras.h"

static json_t *function_json(cg_profiled_function function, bool has_base) {
    json_t *object = json_pack("{s:o, s:I, s:I}", "name", cg_json_text(function.name, -1), "self",
                               (json_int_t)function.self, "total", (json_int_t)function.total);
    if (has_base)
        json_object_set_new(object, "base_self", json_integer(function.base_self));
    if (function.file) {
        json_object_set_new(object, "file", cg_json_text(function.file, -1));
        json_object_set_new(object, "line", json_integer(function.line));
    }
    if (function.is_own)
        json_object_set_new(object, "own", json_true());
    return object;
}

void cg_write_profile_extras(const cg_record *record, json_t *object) {
    const cg_profile_result *profile = &record->profile;
    json_t *functions = json_array(), *flame = json_array();
    for (guint i = 0; i < profile->functions->len; i++)
        json_array_append_new(
            functions, function_json(g_array_index(profile->functions, cg_profiled_function, i),
                                     profile->base));
    for (guint i = 0; i < profile->flame->len; i++) {
        cg_flame_box box = g_array_index(profile->flame, cg_flame_box, i);
        json_array_append_new(
            flame, json_pack("{s:o, s:I, s:I}", "name", cg_json_text(box.name, -1), "depth",
                             (json_int_t)box.depth, "total", (json_int_t)box.total));
    }
    json_object_set_new(object, "functions", functions);
    json_object_set_new(object, "flame", flame);
}

/* Only the page draws the flame graph, and it has the JSON. */
const char *cg_read_profile_extras(const json_t *object, cg_record *record) {
    const json_t *functions = json_object_get(object, "functions"), *each;
    record->profile.functions = cg_record_array(record, sizeof(cg_profiled_function));
    record->profile.flame = cg_record_array(record, sizeof(cg_flame_box));
    size_t i;
    json_array_foreach (functions, i, each) {
        cg_profiled_function function = {.name = cg_text_of(each, "name"),
                                         .file = json_string_value(json_object_get(each, "file")),
                                         .line = cg_int_of(each, "line"),
                                         .self = cg_int_of(each, "self"),
                                         .total = cg_int_of(each, "total"),
                                         .base_self = cg_int_of(each, "base_self"),
                                         .is_own = json_is_true(json_object_get(each, "own"))};
        g_array_append_val(record->profile.functions, function);
    }
    return json_is_array(functions) ? NULL : "a list in \"functions\"";
}
