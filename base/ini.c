#include "base/ini.h"
#include "base/text.h"

#include <string.h>

enum { MOST_BYTES = 1 << 16 };

typedef struct reading {
    const cg_ini *ini;
    cg_ini_group group;
    int line;
    GError **error;
} reading;

#define refuse(r, ...) cg_ini_refuse((r)->ini->file, (r)->line, (r)->error, __VA_ARGS__)

static bool take_setting(const reading *r, const char *key, const char *value) {
    cg_ini_group group = r->group;
    int at = 0;
    while (group.keys[at] && strcmp(group.keys[at], key) != 0)
        at++;
    if (!group.keys[at]) {
        g_autofree char *all = g_strjoinv(", ", (char **)group.keys);
        return refuse(r, "there is no setting \"%.40s\": expected one of %s", key, all);
    }
    if (group.values[at])
        return refuse(r, "%s was already given on line %d", key, group.lines[at]);
    if (!*value)
        return refuse(r, "%s has no value", key);
    group.values[at] = g_strdup(value);
    group.lines[at] = r->line;
    return true;
}

size_t cg_ini_value_length(const char *value) {
    g_auto(GStrv) parts = g_regex_split_simple("[ \t]+[#;]([ \t]|$)", value, G_REGEX_RAW, 0);
    return parts[0] ? strlen(parts[0]) : 0;
}

/* GKeyFile tells no line's number, and lets a second value replace the first. So it gets one line
 * at a time. */
static bool take_line(const reading *r, const char *content) {
    g_autofree char *text = g_strconcat("[group]\n", content, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_auto(GStrv) names = NULL;
    if (g_key_file_load_from_data(file, text, strlen(text), G_KEY_FILE_KEEP_TRANSLATIONS, NULL))
        names = g_key_file_get_keys(file, "group", NULL, NULL);
    if (!names || !names[0])
        return refuse(r, "found \"%.40s\", expected NAME = VALUE", content);
    g_autofree char *value = g_key_file_get_value(file, "group", names[0], NULL);
    /* The other groups and `build` hold commands and patterns, in which # and ; have a meaning. */
    if (r->group.keys == r->ini->group.keys && strcmp(names[0], "build") != 0)
        value[cg_ini_value_length(value)] = '\0';
    return take_setting(r, names[0], value);
}

static bool take_heading(reading *r, const char *content) {
    const cg_ini *ini = r->ini;
    g_autofree char *name = *content == '[' && g_str_has_suffix(content, "]")
                                ? g_strndup(content + 1, strlen(content) - 2)
                                : NULL;
    r->group = (cg_ini_group){0};
    if (name && g_strcmp0(name, ini->name) == 0)
        r->group = ini->group;
    else if (name && ini->other_group)
        r->group = ini->other_group(name, r->line, ini->data);
    if (r->group.keys)
        return true;
    return refuse(r, "found \"%.40s\", expected [%s]%s%s", content, ini->name ? ini->name : "",
                  ini->other_heading ? ", " : "", ini->other_heading ? ini->other_heading : "");
}

bool cg_ini_parse(const cg_ini *ini, const char *text, size_t size, GError **error) {
    reading r = {.ini = ini, .line = 1, .error = error};
    if (size > MOST_BYTES || memchr(text, 0, size))
        return refuse(&r, "expected UTF-8 text of at most %d KiB", MOST_BYTES >> 10);
    g_autoptr(GString) plain = cg_plain_text(text, size);
    g_autofree char *valid = g_utf8_make_valid(plain->str, -1);
    g_auto(GStrv) lines = g_strsplit(valid, "\n", -1);
    for (int i = 0; lines[i]; i++) {
        const char *content = g_strstrip(lines[i]);
        r.line = i + 1;
        if (!*content || *content == '#' || *content == ';')
            continue;
        if (*content == '[' || !r.group.keys ? !take_heading(&r, content) : !take_line(&r, content))
            return false;
    }
    r.line = 1;
    return r.group.keys ? true : refuse(&r, "expected [%s]", ini->name ? ini->name : "");
}
