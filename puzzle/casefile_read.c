#include "puzzle/casefile.h"

#include "base/json.h"
#include "base/lines.h"

#include <string.h>

typedef struct walk {
    const char *file;
    const cg_game *named;
    cg_visitor visit;
    void *data;
    /* If the text is one JSON or YAML document: the rest of it, and the line on which that starts.
     */
    const char *document;
    long line;
    bool lacks_keys;
    long tests;              /* how many have been met in the current document or line */
    bool looks_like_no_case; /* nothing in the text is like a case */
} walk;

/* Takes the error. */
static bool visit_error(const walk *w, long line, GError *error) {
    bool more = w->visit(&(cg_entry){.name = w->file,
                                     .file = w->file,
                                     .line = line,
                                     .error = error,
                                     .looks_like_no_case = w->looks_like_no_case},
                         w->data);
    g_error_free(error);
    return more;
}

#define invalid(...) g_error_new(CG_ERROR, CG_ERROR_INVALID, __VA_ARGS__)

static bool resembles_a_case(const walk *w, cg_line line) {
    bool resembles = w->named && !w->named->resembles;
    for (const cg_game *const *game = cg_games; *game; game++)
        resembles = resembles || ((*game)->resembles && (*game)->resembles(line));
    return resembles;
}

/* Whether a text has lines, starts like no case, and has few lines that could be part of one. */
static bool is_foreign(const walk *w, cg_reader reader) {
    cg_reader start = reader;
    long lines = 0, resembling = 0;
    for (cg_line line; cg_next_line(&reader, &line); lines++)
        resembling += resembles_a_case(w, line);
    return 3 * resembling < lines && !cg_case_game(cg_any_game(w->named), &start);
}

static bool walk_own_text(const walk *w, const GString *text) {
    GError *error = NULL;
    g_autofree char *place = g_strconcat(w->file, ":1:1", NULL);

    g_autoptr(cg_case) instance =
        text->len ? cg_source_of(w->named)->read_text(w->named, text, place, &error) : NULL;
    if (!instance)
        return error ? visit_error(w, 1, error) : true;
    return w->visit(&(cg_entry){.name = w->file, .file = w->file, .line = 1, .instance = instance},
                    w->data);
}

static bool walk_text(walk *w, const GString *text) {
    if (cg_own_reader(w->named))
        return walk_own_text(w, text);
    cg_reader reader;
    cg_error error;
    bool readable = cg_reader_open(&reader, text->str, text->len, &error);
    for (int count = 0; readable; count++) {
        cg_reader start = reader, ahead = reader;
        cg_line first = {.number = 1};
        if (!cg_next_line(&ahead, &first) && count)
            return true;
        reader.warning = NULL;
        g_autoptr(cg_case) instance = cg_case_read(cg_any_game(w->named), &reader, &error);
        if (!instance) {
            w->looks_like_no_case = is_foreign(w, start);
            break;
        }
        g_autofree char *name =
            count ? g_strdup_printf("%s:%d", w->file, first.number) : g_strdup(w->file);
        if (!w->visit(&(cg_entry){.name = name,
                                  .file = w->file,
                                  .line = first.number,
                                  .instance = instance,
                                  .warning = reader.warning},
                      w->data))
            return false;
    }
    return visit_error(w, error.line,
                       invalid("%s:%d:%d: %s", w->file, error.line, error.column, error.message));
}

static bool has_type(const json_t *record, const char *type) {
    return strcmp(cg_text_of(record, "type"), type) == 0;
}

/* Moves on to the next line of the document that has this key. If there is none, it stays. */
static long next_line_with_key(walk *w, const char *key) {
    const char *found = w->document;
    while ((found = strstr(found, key))) {
        found += strlen(key);
        if (found[strspn(found, "\"' \t")] == ':')
            break;
    }
    for (; found && w->document < found; w->document++)
        w->line += *w->document == '\n' || (*w->document == '\r' && w->document[1] != '\n');
    w->lacks_keys = !found;
    return w->line;
}

static char *name_of(const walk *w, const json_t *record, long line, bool listed) {
    const char *own = cg_text_of(record, has_type(record, "case") ? "name" : "case");
    if (*own)
        return g_strdup(own);
    if (listed)
        return g_strdup_printf("%s:%ld#%ld", w->file, line, w->tests);
    return w->document ? g_strdup(w->file) : g_strdup_printf("%s:%ld", w->file, line);
}

static bool walk_own_test(const walk *w, long line, const json_t *record, bool listed) {
    const char *game = cg_text_of(record, "game");
    cg_entry entry = {.name = w->file, .file = w->file, .line = line, .record = record};
    if (*game && strcmp(game, w->named->name) != 0) {
        entry.passed_over = "it has a case of another game";
        return w->visit(&entry, w->data);
    }
    GError *error = NULL;
    g_autofree char *place = g_strdup_printf("%s:%ld:1", w->file, line);
    g_autoptr(cg_case) instance =
        cg_source_of(w->named)->read_record(w->named, record, w->file, place, &error);
    if (!instance)
        return visit_error(w, line, error);
    g_autofree char *name = name_of(w, record, line, listed);
    const char *title = listed ? cg_text_of(record, "title") : "";
    g_autofree char *titled = *title ? g_strdup_printf("%s (%.60s)", name, title) : NULL;
    entry.name = titled ? titled : name;
    entry.instance = instance;
    return w->visit(&entry, w->data);
}

/* `listed` is true for an element of a list of tests. */
static bool walk_test(walk *w, long line, const json_t *record, bool listed) {
    const char *key = json_object_get(record, "testIn") ? "testIn" : "text";
    const json_t *text = json_object_get(record, key);
    w->tests++;
    if (w->document && text)
        line = w->lacks_keys ? w->line : next_line_with_key(w, key);
    if (cg_own_reader(w->named))
        return walk_own_test(w, line, record, listed);
    if (!json_is_string(text))
        return visit_error(
            w, line, invalid("%s:%ld:1: expected a string \"text\" or \"testIn\"", w->file, line));
    const char *game = cg_text_of(record, "game");
    cg_reader reader;
    cg_error error;
    g_autoptr(cg_case) instance = NULL;
    if (cg_reader_open(&reader, json_string_value(text), json_string_length(text), &error))
        instance =
            cg_case_read_last(cg_any_game(*game ? cg_game_named(game) : w->named), &reader, &error);
    if (!instance)
        return visit_error(w, line,
                           invalid("%s:%ld:1: in \"%s\" at line %d, column %d: %s", w->file, line,
                                   key, error.line, error.column, error.message));
    if (*game && strcmp(game, instance->game->name) != 0)
        return visit_error(w, line,
                           invalid("%s:%ld:1: \"game\" is \"%.24s\", but the text is a %s case",
                                   w->file, line, game, instance->game->name));
    const char *rules = has_type(record, "game") ? cg_text_of(record, "rules") : "";
    if (*rules && cg_rules_named(instance->game->rule_sets, rules) < 0)
        return visit_error(w, line,
                           invalid("%s:%ld:1: %s has no \"%.24s\" rules", w->file, line,
                                   instance->game->name, rules));
    g_autofree char *name = name_of(w, record, line, listed);
    return w->visit(&(cg_entry){.name = name,
                                .file = w->file,
                                .line = line,
                                .instance = instance,
                                .record = record,
                                .rules = *rules ? rules : NULL,
                                .warning = reader.warning},
                    w->data);
}

/* The tests of a contribution to CodinGame, or NULL. */
static const json_t *tests_in(const json_t *value) {
    const json_t *tests = json_object_get(value, "testCases");
    return tests ? tests
                 : json_object_get(json_object_get(json_object_get(value, "lastVersion"), "data"),
                                   "testCases");
}

static bool holds_test(const json_t *value) {
    bool holds = json_object_get(value, "testIn");
    for (size_t i = 0; i < json_array_size(value) && !holds; i++)
        holds = holds_test(json_array_get(value, i));
    const char *key;
    const json_t *inner;
    json_object_foreach ((json_t *)value, key, inner)
        holds = holds || holds_test(inner);
    return holds;
}

static bool walk_value(walk *w, long line, const json_t *value, bool listed) {
    const json_t *list = json_is_array(value) ? value : tests_in(value);
    if (json_array_size(list)) {
        for (size_t i = 0; i < json_array_size(list); i++) {
            if (!walk_value(w, line, json_array_get(list, i), true))
                return false;
        }
        return true;
    }
    bool is_cgrig_record = !list && *cg_text_of(value, "type") &&
                           json_is_number(json_object_get(value, "version")) && !holds_test(value);
    GError *error = NULL;
    if (!list && !json_object_get(value, "testIn") &&
        !cg_json_version_is_known(value, w->file, line, &error))
        return visit_error(w, line, error);
    /* Of saved results, only the games that carry their text are cases. */
    bool large_test =
        cg_own_reader(w->named) && has_type(value, "game") && json_object_get(value, "cause");
    if (is_cgrig_record && !has_type(value, "case") && !json_object_get(value, "text") &&
        !large_test)
        return true;
    return walk_test(w, line, value, listed);
}

static bool mentions_a_case(const char *text) {
    return g_regex_match_simple("\\b(testIn|testCases|isTest|isValidator)\\b|\"text\"|\"case\"",
                                text, G_REGEX_RAW, 0);
}

/* Starts with the current line, or with `error`, which it takes, if that line was too long. */
static bool walk_json_lines(walk *w, cg_lines *lines, GError *error) {
    do {
        g_autoptr(json_t) value = NULL;
        if (!error && cg_lines_content(lines))
            value = cg_json_parse_any(w->file, lines->number, lines->text->str,
                                      cg_lines_length(lines), &error);
        w->tests = 0;
        w->looks_like_no_case = value && !json_object_get(value, "text") &&
                                !json_object_get(value, "testIn") &&
                                !mentions_a_case(lines->text->str);
        if (value && !walk_value(w, lines->number, value, false))
            return false;
        if (error && !visit_error(w, lines->number, g_steal_pointer(&error)))
            return false;
    } while (cg_lines_next(lines, &error) || lines->overlong);
    w->looks_like_no_case = false;
    return error ? visit_error(w, lines->number, error) : true;
}

/* The SDK reads a referee's testN.json leniently, so some published ones are not quite JSON. */
static bool is_sdk_test(const walk *w) {
    return w->named && w->named->kind == CG_REFEREED &&
           g_regex_match_simple("(^|/)test\\d+\\.json$", w->file, G_REGEX_RAW, 0);
}

static bool walk_document(walk *w, const GString *text, bool yaml) {
    GError *error = NULL;
    g_autoptr(json_t) value = yaml ? cg_yaml_parse(w->file, text->str, text->len, &error)
                              : is_sdk_test(w)
                                  ? cg_json_parse_lenient(w->file, text->str, text->len, &error)
                                  : cg_json_parse_any(w->file, 1, text->str, text->len, &error);
    if (!value)
        return visit_error(w, 1, error);
    w->document = text->str;
    w->line = 1;
    w->looks_like_no_case = !mentions_a_case(text->str);
    const json_t *whole = yaml && json_array_size(value) == 1 ? json_array_get(value, 0) : value;
    /* A file that holds no test gets one error, and not one for each thing in it. */
    return w->looks_like_no_case && !json_is_object(whole) ? walk_test(w, 1, whole, false)
                                                           : walk_value(w, 1, whole, false);
}

/* An object that ends on the line where it starts is one of many; any other is a whole document. */
static bool starts_json_lines(const walk *w, const cg_lines *lines) {
    if (*cg_lines_content(lines) == '[' || is_sdk_test(w))
        return false;
    if (g_str_has_suffix(w->file, ".jsonl"))
        return true;
    json_error_t cause;
    g_autoptr(json_t) value = json_loadb(lines->text->str, lines->text->len, 0, &cause);
    return value || json_error_code(&cause) != json_error_premature_end_of_input;
}

static bool is_yaml(const char *name, const GString *text) {
    return g_regex_match_simple("\\.ya?ml$", name, G_REGEX_RAW | G_REGEX_CASELESS, 0) ||
           g_regex_match_simple("^testIn:", text->str, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

/* The forms are tried in this order: JSON Lines, a JSON document, YAML, and plain text. */
bool cg_walk_stream(FILE *in, const char *name, const cg_game *named, cg_visitor visit,
                    void *data) {
    walk w = {.file = name, .named = named, .visit = visit, .data = data};
    /* A test in JSON has two texts, which grow as they are escaped. */
    size_t limit_mib = cg_own_reader(named) ? 4 * cg_source_of(named)->most_mib : CG_MAX_TEXT >> 20;
    g_auto(cg_lines) lines = cg_lines_open(in, name, limit_mib);
    /* A saved game carries its replay as well as its case. */
    lines.mark = "\"checksum\"";
    lines.marked_limit_mib = MAX(limit_mib, CG_RECORD_LIMIT_MIB);
    g_autoptr(GString) whole = g_string_new("");
    GError *error = NULL;
    bool started = false, json = false;
    while (cg_lines_next(&lines, &error)) {
        const char *content = cg_lines_content(&lines);
        if (content && !started) {
            started = true;
            json = *content == '{' || *content == '[';
            if (json && starts_json_lines(&w, &lines))
                return walk_json_lines(&w, &lines, NULL);
        }
        g_string_append_len(whole, lines.text->str, (gssize)lines.text->len);
        if (whole->len > limit_mib << 20) {
            w.looks_like_no_case = json && !mentions_a_case(whole->str);
            return visit_error(&w, lines.number,
                               invalid("%s:%ld:1: past the limit of %zu MiB for a case file; JSON "
                                       "Lines hold any number of cases",
                                       name, lines.number, limit_mib));
        }
    }
    if (lines.overlong && !started && lines.text->str[0] == '{')
        return walk_json_lines(&w, &lines, error);
    if (error)
        return visit_error(&w, lines.number, error);
    /* Any text can be a case of a user's puzzle, so a damaged document must not pass for one. */
    if (cg_own_reader(named) && cg_is_document_name(name) && !is_yaml(name, whole))
        json = true;
    return json || is_yaml(name, whole) ? walk_document(&w, whole, !json) : walk_text(&w, whole);
}
