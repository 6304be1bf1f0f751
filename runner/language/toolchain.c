#include "runner/language/toolchain.h"

#include "base/text.h"
#include "runner/language/languages.h"
#include "runner/process/tool.h"

#include <string.h>

enum { MOST_SECONDS = 60 };

char **cg_needed_programs(const cg_language *language) {
    if (language->settings[CG_NEEDS])
        return g_regex_split_simple(" +", language->settings[CG_NEEDS], 0, 0);
    g_autoptr(GStrvBuilder) programs = g_strv_builder_new();
    for (cg_language_setting setting = CG_BUILD; setting <= CG_RUN; setting++) {
        const char *command = language->settings[setting];
        g_autofree char *first = command ? g_strndup(command, strcspn(command, " ")) : NULL;
        if (first && !strpbrk(first, "{=$'\"("))
            g_strv_builder_add(programs, first);
    }
    return g_strv_builder_end(programs);
}

bool cg_toolchain_is_there(const cg_language *language, GError **error) {
    g_auto(GStrv) programs = cg_needed_programs(language);
    for (char **program = programs; language->settings[CG_NEEDS] && *program; program++) {
        g_autofree char *path = cg_find_program(*program, language->settings[CG_PACKAGE], error);
        if (!path)
            return false;
    }
    return true;
}

/* What a command prints, or NULL if it fails. */
static char *output_of(const cg_language *language, const char *const *argv, bool merged) {
    g_auto(GStrv) env = cg_bot_environment(language, false, NULL);
    return cg_run_text((cg_command){.argv = argv,
                                    .env = (const char *const *)env,
                                    .merged = merged,
                                    .most_seconds = MOST_SECONDS},
                       NULL);
}

char *cg_toolchain_version(const cg_language *language) {
    const char *command = language->settings[CG_VERSION_COMMAND];
    g_autofree char *said = command && cg_toolchain_is_there(language, NULL)
                                ? output_of(language, CG_WORDS("/bin/sh", "-c", command), true)
                                : NULL;
    return said ? cg_first_match("\\d+(?:\\.\\d+)+", said) : NULL;
}

static guint64 rank_of(const char *version) {
    char *end;
    guint64 major = g_ascii_strtoull(version, &end, 10);
    return 10000 * major + (*end == '.' ? g_ascii_strtoull(end + 1, NULL, 10) : 0);
}

bool cg_is_older(const char *version, const char *site_version) {
    return version && site_version && rank_of(version) < rank_of(site_version);
}

enum { NAME, PACKAGE, SIGN };

/* Each library is an array of its NAME, its PACKAGE and perhaps its SIGN. */
static GPtrArray *libraries_of(const cg_language *language) {
    GPtrArray *libraries = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    const char *setting = language->settings[CG_LIBRARIES];
    g_auto(GStrv) entries = g_strsplit(setting ? setting : "", ";", -1);
    for (char **entry = entries; *entry; entry++)
        g_ptr_array_add(libraries, g_regex_split_simple(" +", g_strstrip(*entry), 0, 0));
    return libraries;
}

bool cg_site_has_library(const cg_language *language, const char *name) {
    g_autoptr(GPtrArray) libraries = libraries_of(language);
    for (guint i = 0; i < libraries->len; i++) {
        const char *known = ((char **)libraries->pdata[i])[NAME];
        if (g_str_has_prefix(name, known) && !g_ascii_isalnum(name[strlen(known)]))
            return true;
    }
    return false;
}

static char *with_library(char *(*fill)(const char *, GHashTable *), const char *pattern,
                          const char *library) {
    g_autoptr(GHashTable) values = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(values, (char *)"library", (char *)library);
    return fill(pattern, values);
}

static bool probe_finds(const cg_language *language, const char *name) {
    if (!language->settings[CG_LIBRARY_PROBE])
        return false;
    g_autofree char *script =
        with_library(cg_fill_script, language->settings[CG_LIBRARY_PROBE], name);
    g_autofree char *said = output_of(language, CG_WORDS("/bin/sh", "-c", script), true);
    return said != NULL;
}

void cg_add_missing_libraries(const cg_language *language, GPtrArray *packages) {
    g_autoptr(GPtrArray) libraries = libraries_of(language);
    for (guint i = 0; i < libraries->len; i++) {
        char **library = libraries->pdata[i];
        if (!probe_finds(language, library[NAME]))
            g_ptr_array_add(packages, g_strdup(library[PACKAGE]));
    }
}

char *cg_explain_missing_library(const cg_language *language, const char *messages, bool probes) {
    g_autoptr(GPtrArray) libraries = libraries_of(language);
    const char *note = language->settings[CG_LIBRARY_NOTE];
    for (guint i = 0; language->settings[CG_LIBRARY_SIGN] && i < libraries->len; i++) {
        char **library = libraries->pdata[i];
        g_autofree char *name = g_regex_escape_string(library[NAME], -1);
        g_autofree char *group = g_strdup_printf("(?:%s)", library[SIGN] ? library[SIGN] : name);
        g_autofree char *sign =
            with_library(cg_fill_text, language->settings[CG_LIBRARY_SIGN], group);
        g_autoptr(GRegex) regex = g_regex_new(sign, G_REGEX_RAW, 0, NULL);
        if (regex && g_regex_match(regex, messages, 0, NULL) &&
            !(probes && probe_finds(language, library[NAME])))
            return g_strdup_printf("it uses %s, which CodinGame has and this machine lacks: "
                                   "install the package %s.%s%s",
                                   library[NAME], library[PACKAGE], note ? " " : "",
                                   note ? note : "");
    }
    return NULL;
}

char *cg_real_interpreter(const cg_language *language, const char *program) {
    static GHashTable *asked;
    asked = asked ? asked : g_hash_table_new(g_str_hash, g_str_equal);
    g_auto(GStrv) words = NULL;
    const char *locate = language->settings[CG_LOCATE];
    if (!locate || !g_shell_parse_argv(locate, NULL, &words, NULL))
        return g_strdup(program);
    if (!g_hash_table_contains(asked, program)) {
        g_autoptr(GStrvBuilder) all = g_strv_builder_new();
        g_strv_builder_add(all, program);
        g_strv_builder_addv(all, (const char **)words);
        g_auto(GStrv) argv = g_strv_builder_end(all);
        g_hash_table_insert(asked, g_strdup(program),
                            output_of(language, (const char *const *)argv, false));
    }
    const char *path = g_hash_table_lookup(asked, program);
    return g_strdup(path && g_path_is_absolute(path) && g_file_test(path, G_FILE_TEST_IS_EXECUTABLE)
                        ? path
                        : program);
}
