#include "results/json.h"

#include "results/fields.h"

#include <string.h>

static cg_record_type type_named(const char *name) {
    for (cg_record_type type = 0; type < CG_RECORD_TYPES; type++) {
        if (strcmp(name, cg_schemas[type].type) == 0)
            return type;
    }
    return CG_RECORD_OTHER;
}

static cg_record *read_fields(cg_record_type type, json_t *object) {
    /* Only a static one has all of its union zero. */
    static const cg_record empty;
    cg_record *record = cg_record_new(&empty);
    record->type = type;
    record->source = json_incref(object);
    cg_fields_read(cg_schemas[type].fields, object, record);
    return record;
}

cg_record *cg_game_from_cut_line(const char *text) {
    const char *end = strstr(text, ",\"index\":");
    g_autofree char *closed = g_strdup_printf("%.*s}", end ? (int)(end - text) : 0, text);
    g_autoptr(json_t) object = json_loads(closed, 0, NULL);
    g_autoptr(cg_record) record = read_fields(CG_RECORD_GAME, object);
    return record->game.game ? g_steal_pointer(&record) : NULL;
}

cg_record *cg_record_from_json(json_t *object, const char **lacks) {
    const char *type = cg_text_of(object, "type");
    if (!*type) {
        *lacks = "a \"type\"";
        return NULL;
    }
    g_autoptr(cg_record) record = read_fields(type_named(type), object);
    const cg_schema *schema = &cg_schemas[record->type];
    *lacks = schema->read_more ? schema->read_more(object, record) : NULL;
    return *lacks ? NULL : g_steal_pointer(&record);
}

json_t *cg_record_fields_to_json(const cg_record *record) {
    const cg_schema *schema = &cg_schemas[record->type];
    json_t *object = cg_json_record(schema->type);
    cg_fields_write(schema->fields, record, object);
    if (schema->write_more)
        schema->write_more(record, object);
    return object;
}

json_t *cg_record_to_json(const cg_record *record) {
    return record->source ? json_incref(record->source) : cg_record_fields_to_json(record);
}

bool cg_record_write(const cg_record *record, FILE *out) {
    g_autoptr(json_t) object = cg_record_to_json(record);
    return cg_json_write(object, out);
}

void cg_game_set_shard(cg_record *record, const char *shard) {
    if (!record->game.shard)
        return;
    record->game.shard = shard;
    if (record->source)
        json_object_set_new(record->source, "shard", json_string(shard));
}
