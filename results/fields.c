#include "results/fields.h"

#include "puzzle/own/kinds.h"
#include "puzzle/registry.h"

#include <string.h>

/* Returns NULL for a value that is not set. */
static json_t *value_at(const cg_field *field, const void *member) {
    switch (field->kind) {
    case CG_FIELD_TEXT: {
        const char *text = *(const char *const *)member;
        return text ? cg_json_text(text, -1) : NULL;
    }
    case CG_FIELD_TEXTS:
        return cg_json_texts(*(GPtrArray *const *)member);
    case CG_FIELD_WHOLE: {
        long whole = *(const long *)member;
        long unset = field->presence == CG_IF_SET ? 0 : CG_NO_NUMBER;
        return whole == unset && field->presence != CG_ALWAYS ? NULL : json_integer(whole);
    }
    case CG_FIELD_REAL:
        /* JSON has no infinity and no NaN, for which this gives NULL. */
        return json_real(*(const double *)member);
    case CG_FIELD_FLAG: {
        bool flag = *(const bool *)member;
        return flag || field->presence == CG_ALWAYS ? json_boolean(flag) : NULL;
    }
    case CG_FIELD_GAME:
        return cg_json_text((*(const cg_game *const *)member)->name, -1);
    default:
        return json_string(cg_change_names[*(const cg_change *)member]);
    }
}

/* `report` knows a user's puzzle only by what its records say of it. */
static void describe_game(const cg_game *game, json_t *object) {
    if (cg_kind_name(game))
        json_object_set_new(object, "puzzle", json_string(cg_kind_name(game)));
    if (game->lower_score_is_better)
        json_object_set_new(object, "better", json_string("lower"));
}

static const cg_game *described_game(const json_t *object, const char *name) {
    const char *kind = cg_text_of(object, "puzzle");
    return *kind ? cg_recorded_game(kind, name, strcmp(cg_text_of(object, "better"), "lower") == 0)
                 : cg_game_named(name);
}

void cg_fields_write(const cg_field *fields, const cg_record *record, json_t *object) {
    for (const cg_field *field = fields; field->key; field++) {
        if (field->when && !field->when(record))
            continue;
        json_t *value = value_at(field, (const char *)record + field->offset);
        if (!value && field->presence == CG_IF_SET)
            continue;
        if (field->parent && !json_object_get(object, field->parent))
            json_object_set_new(object, field->parent, json_object());
        json_t *holder = field->parent ? json_object_get(object, field->parent) : object;
        json_object_set_new_nocheck(holder, field->key, value ? value : json_null());
        if (field->kind == CG_FIELD_GAME)
            describe_game(
                *(const cg_game *const *)(const void *)((const char *)record + field->offset),
                object);
    }
}

static cg_change change_named(const char *name) {
    for (cg_change change = 0; cg_change_names[change]; change++) {
        if (strcmp(name, cg_change_names[change]) == 0)
            return change;
    }
    return CG_UNSURE;
}

static void read_value(const cg_field *field, const json_t *holder, cg_record *record) {
    void *member = (char *)record + field->offset;
    const json_t *value = json_object_get(holder, field->key);
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    bool always = field->presence == CG_ALWAYS;
    switch (field->kind) {
    case CG_FIELD_TEXT:
        *(const char **)member = *text || always ? text : NULL;
        break;
    case CG_FIELD_TEXTS:
        cg_read_texts(value, *(GPtrArray **)member = cg_record_strings(record));
        break;
    case CG_FIELD_WHOLE:
        *(long *)member = !json_is_number(value) && field->presence == CG_OR_NULL
                              ? CG_NO_NUMBER
                              : cg_int_in(value);
        break;
    case CG_FIELD_REAL:
        *(double *)member = json_is_number(value) || always ? json_number_value(value) : NAN;
        break;
    case CG_FIELD_FLAG:
        *(bool *)member = json_is_true(value);
        break;
    case CG_FIELD_GAME:
        *(const cg_game **)member = described_game(holder, text);
        break;
    default:
        *(cg_change *)member = change_named(text);
    }
}

void cg_fields_read(const cg_field *fields, const json_t *object, cg_record *record) {
    for (const cg_field *field = fields; field->key; field++)
        read_value(field, field->parent ? json_object_get(object, field->parent) : object, record);
}

void cg_fields_copy_texts(const cg_field *fields, cg_record *record) {
    for (const cg_field *field = fields; field->key; field++) {
        if (field->kind == CG_FIELD_TEXT) {
            const char **text = (const char **)(void *)((char *)record + field->offset);
            *text = cg_record_text(record, *text);
        }
    }
}
