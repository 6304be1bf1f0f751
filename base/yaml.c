/* Reads YAML as the JSON that says the same. */
#include "base/json.h"

#include <yaml.h>

enum { MOST_DEPTH = 64 };

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_parser_t, yaml_parser_delete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_event_t, yaml_event_delete)

/* Takes keys and values in turn, and returns them as an object. */
static json_t *pair_up(const json_t *items) {
    json_t *object = json_object();
    for (size_t i = 0; i + 1 < json_array_size(items); i += 2) {
        const char *key = json_string_value(json_array_get(items, i));
        json_object_set(object, key ? key : "", json_array_get(items, i + 1));
    }
    return object;
}

/* Returns the values up to the end of the sequence, mapping or stream, or NULL on an error. */
static json_t *read_items(yaml_parser_t *parser, json_t *anchors, int depth) {
    g_autoptr(json_t) items = json_array();
    for (;;) {
        g_auto(yaml_event_t) event = {0};
        if (depth > MOST_DEPTH || !yaml_parser_parse(parser, &event))
            return NULL;
        bool mapping = event.type == YAML_MAPPING_START_EVENT;
        if (mapping || event.type == YAML_SEQUENCE_START_EVENT) {
            g_autoptr(json_t) inner = read_items(parser, anchors, depth + 1);
            if (!inner)
                return NULL;
            json_array_append_new(items, mapping ? pair_up(inner) : json_incref(inner));
        } else if (event.type == YAML_SCALAR_EVENT) {
            json_t *text = cg_json_text((const char *)event.data.scalar.value,
                                        (gssize)event.data.scalar.length);
            json_array_append_new(items, text);
            if (event.data.scalar.anchor)
                json_object_set(anchors, (const char *)event.data.scalar.anchor, text);
        } else if (event.type == YAML_ALIAS_EVENT) {
            /* Aliases of lists can make a short file stand for an enormous one. */
            json_t *text = json_object_get(anchors, (const char *)event.data.alias.anchor);
            if (!text) {
                parser->problem = "this alias does not stand for a text: write it out";
                parser->problem_mark = event.start_mark;
                return NULL;
            }
            json_array_append(items, text);
        } else if (event.type == YAML_MAPPING_END_EVENT || event.type == YAML_SEQUENCE_END_EVENT ||
                   event.type == YAML_STREAM_END_EVENT) {
            return g_steal_pointer(&items);
        }
    }
}

/* libyaml gives only an offset for a bad byte, and may give a line past the end of the text. */
static size_t line_of_problem(const yaml_parser_t *parser, const char *text, size_t size) {
    bool bad_byte = parser->error == YAML_READER_ERROR;
    size_t lines = 1;
    for (size_t i = 0; i < (bad_byte ? MIN(parser->problem_offset, size) : size); i++)
        lines += text[i] == '\r' || (text[i] == '\n' && (!i || text[i - 1] != '\r'));
    return bad_byte ? lines : MIN(parser->problem_mark.line + 1, lines);
}

json_t *cg_yaml_parse(const char *name, const char *text, size_t size, GError **error) {
    g_auto(yaml_parser_t) parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, size);
    g_autoptr(json_t) anchors = json_object();
    json_t *documents = read_items(&parser, anchors, 0);
    if (!documents)
        cg_set_invalid(error, "%s:%zu:%zu: bad YAML: %s", name,
                       line_of_problem(&parser, text, size), parser.problem_mark.column + 1,
                       parser.problem ? parser.problem : "it is nested too deeply");
    return documents;
}
