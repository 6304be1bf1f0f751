/* Reads a dictionary of the words that an engine puts into inputs. */
#include "base/ini.h"
#include "base/text.h"
#include "fuzz/clients/clients.h"

#include <string.h>
#include <sys/stat.h>

enum { MOST_MIB = 16 };

/* Neither engine takes a byte that is not printable, and AFL++ takes only some names. So a name is
 * left out, and every byte is spelt out. */
static bool add_entry(GString *entries, const char *line) {
    const char *open = strchr(line, '"'), *close = line + strlen(line) - 1;
    if (!open || open == close || *close != '"')
        return false;
    g_autoptr(GString) word = g_string_new("");
    for (const char *at = open + 1; at < close; at++) {
        bool is_hex =
            at[0] == '\\' && at[1] == 'x' && g_ascii_isxdigit(at[2]) && g_ascii_isxdigit(at[3]);
        if (is_hex) {
            g_string_append_len(word, at, 4);
            at += 3;
            continue;
        }
        if (*at == '\\' && (++at == close || (*at != '\\' && *at != '"')))
            return false;
        g_string_append_printf(word, "\\x%02x", (unsigned char)*at);
    }
    if (word->len)
        g_string_append_printf(entries, "\"%s\"\n", word->str);
    return true;
}

static bool add_entries(GString *entries, const char *path, GError **error) {
    struct stat file;
    if (stat(path, &file) != 0)
        return cg_throw_errno(error, path);
    if (file.st_size > MOST_MIB << 20)
        return cg_ini_refuse(path, 1, error, "larger than the limit of %d MiB", MOST_MIB);
    g_autofree char *bytes = NULL;
    gsize size;
    if (!g_file_get_contents(path, &bytes, &size, error))
        return false;
    if (memchr(bytes, 0, size))
        return cg_ini_refuse(path, 1, error, "this is binary or UTF-16, expected %s", "UTF-8 text");
    g_autoptr(GString) text = cg_plain_text(bytes, size);
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    for (int i = 0; lines[i]; i++) {
        const char *line = g_strstrip(lines[i]);
        if (*line && *line != '#' && !add_entry(entries, line))
            return cg_ini_refuse(path, i + 1, error,
                                 "expected a word in quotes, such as %s, whose only escapes are %s",
                                 "name=\"GIF8\"", "\\\\, \\\" and \\xNN");
    }
    return true;
}

char *cg_read_dictionary(const char *path, GError **error) {
    GString *entries = g_string_new("");
    return g_string_free(entries, !add_entries(entries, path, error));
}
