#include "base/ini.h"

#include <string.h>

enum { MOST_BYTES = 1 << 16 };

static bool take_setting(const cg_ini *ini, int line, const char *key, const char *value,
                         GError **error) {
    int at = 0;
    while (ini->keys[at] && strcmp(ini->keys[at], key) != 0)
        at++;
    if (!ini->keys[at]) {
        g_autofree char *all = g_strjoinv(", ", (char **)ini->keys);
        return cg_ini_refuse(ini, line, error, "there is no setting \"%.40s\": expected one of %s",
                             key, all);
    }
    if (ini->values[at])
        return cg_ini_refuse(ini, line, error, "%s was already given on line %d", key,
                             ini->lines[at]);
    if (!*value)
        return cg_ini_refuse(ini, line, error, "%s has no value", key);
    ini->values[at] = g_strdup(value);
    ini->lines[at] = line;
    return true;
}

/* GKeyFile tells no line's number, and lets a second value replace the first. So it gets one line
 * at a time. */
static bool take_line(const cg_ini *ini, int line, const char *content, GError **error) {
    g_autofree char *text = g_strconcat("[group]\n", content, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_auto(GStrv) names = NULL;
    if (g_key_file_load_from_data(file, text, strlen(text), G_KEY_FILE_KEEP_TRANSLATIONS, NULL))
        names = g_key_file_get_keys(file, "group", NULL, NULL);
    if (!names || !names[0])
        return cg_ini_refuse(ini, line, error, "found \"%.40s\", expected NAME = VALUE", content);
    g_autofree char *value = g_key_file_get_value(file, "group", names[0], NULL);
    return take_setting(ini, line, names[0], value, error);
}

bool cg_ini_parse(const cg_ini *ini, const char *text, size_t size, GError **error) {
    if (size > MOST_BYTES || memchr(text, 0, size))
        return cg_ini_refuse(ini, 1, error, "expected UTF-8 text of at most %d KiB",
                             MOST_BYTES >> 10);
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)size);
    g_auto(GStrv) lines = g_regex_split_simple(
        "\r\n?|\n", valid + (g_str_has_prefix(valid, "\xEF\xBB\xBF") ? 3 : 0), G_REGEX_RAW, 0);
    g_autofree char *heading = g_strdup_printf("[%s]", ini->group);
    bool in_group = false;
    for (int i = 0; lines[i]; i++) {
        const char *content = g_strstrip(lines[i]);
        if (!*content || *content == '#' || *content == ';')
            continue;
        if (strcmp(content, heading) == 0)
            in_group = true;
        else if (*content == '[' || !in_group)
            return cg_ini_refuse(ini, i + 1, error, "found \"%.40s\", expected %s", content,
                                 heading);
        else if (!take_line(ini, i + 1, content, error))
            return false;
    }
    return in_group ? true : cg_ini_refuse(ini, 1, error, "expected %s", heading);
}
