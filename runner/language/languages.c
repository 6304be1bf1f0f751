#include "runner/language/languages.h"

#include "base/files.h"

#include <string.h>

#define HEADING "language "

extern const char cg_embedded_languages_ini[];

static const char *const keys[CG_LANGUAGE_SETTINGS + 1] = {
    [CG_EXTENSIONS] = "extensions",
    [CG_SITE_VERSION] = "site-version",
    [CG_NEEDS] = "needs",
    [CG_PACKAGE] = "package",
    [CG_VERSION_COMMAND] = "version",
    [CG_FILE_NAME] = "file",
    [CG_BUILD] = "build",
    [CG_RUN] = "run",
    [CG_WARM_RUN] = "warm",
    [CG_WARM_SOURCE] = "warm-source",
    [CG_WARM_TRACES] = "warm-traces",
    [CG_LOCATE] = "locate",
    [CG_OUTPUT_KIND] = "output",
    [CG_ENVIRONMENT] = "environment",
    [CG_START_UP_MS] = "start-up-ms",
    [CG_MEMORY_LIMIT] = "memory-limit",
    [CG_NO_MEMORY_LIMIT] = "no-memory-limit",
    [CG_MEMORY_ENVIRONMENT] = "memory-environment",
    [CG_OUT_OF_MEMORY] = "out-of-memory",
    [CG_NATIVE] = "native",
    [CG_BUILDS_SCRIPTS] = "builds-scripts",
    [CG_OTHER_FILE] = "other-file",
    [CG_SEARCH_PATH] = "search-path",
    [CG_LIBRARIES] = "libraries",
    [CG_LIBRARY_PROBE] = "library-probe",
    [CG_LIBRARY_SIGN] = "library-sign",
    [CG_LIBRARY_NOTE] = "library-note",
    [CG_UNCAUGHT] = "uncaught",
    [CG_IN_PLACE] = "in-place",
    [CG_SLOW_START] = "slow-start",
    [CG_HELD_TO_SITE] = "held-to-site",
    [CG_SITE_ENVIRONMENT] = "site-environment",
    [CG_SITE_CHECK] = "site-check",
    [CG_CANNOT_START] = "cannot-start",
    [CG_HIT_LIMIT] = "hit-limit",
    [CG_LACKS_PART] = "lacks-part"};

void cg_language_free(cg_language *language) {
    for (int i = 0; i < CG_LANGUAGE_SETTINGS; i++)
        g_free(language->settings[i]);
    g_free(language->name);
    g_free(language->project);
    g_free(language);
}

cg_language *cg_language_copy(const cg_language *language) {
    cg_language *copy = g_memdup2(language, sizeof *language);
    for (int i = 0; i < CG_LANGUAGE_SETTINGS; i++)
        copy->settings[i] = g_strdup(language->settings[i]);
    copy->name = g_strdup(language->name);
    copy->project = g_strdup(language->project);
    return copy;
}

GPtrArray *cg_language_groups_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)cg_language_free);
}

static cg_language *find_named(const GPtrArray *languages, const char *name) {
    for (guint i = 0; i < languages->len; i++) {
        cg_language *language = languages->pdata[i];
        if (g_ascii_strcasecmp(language->name, name) == 0)
            return language;
    }
    return NULL;
}

static cg_language *find_or_add(GPtrArray *languages, const char *name, int line) {
    if (!find_named(languages, name))
        g_ptr_array_add(languages, g_memdup2(&(cg_language){.name = g_strdup(name), .line = line},
                                             sizeof(cg_language)));
    return find_named(languages, name);
}

cg_ini_group cg_language_group(const char *heading, int line, void *groups) {
    if (!g_str_has_prefix(heading, HEADING))
        return (cg_ini_group){0};
    g_autofree char *name = g_strstrip(g_strdup(heading + strlen(HEADING)));
    if (!*name)
        return (cg_ini_group){0};
    cg_language *language = find_or_add(groups, name, line);
    return (cg_ini_group){.keys = keys, .values = language->settings, .lines = language->lines};
}

static GPtrArray *read_shipped(void) {
    GPtrArray *languages = cg_language_groups_new();
    cg_ini ini = {.file = "languages.ini", .other_group = cg_language_group, .data = languages};
    GError *error = NULL;
    if (!cg_ini_parse(&ini, cg_embedded_languages_ini, strlen(cg_embedded_languages_ini), &error))
        g_error("%s", error->message);
    return languages;
}

static GPtrArray *table(void) {
    static GPtrArray *languages;
    return languages = languages ? languages : read_shipped();
}

const cg_language *cg_language_as_shipped(const cg_language *language) {
    static GPtrArray *shipped;
    shipped = shipped ? shipped : read_shipped();
    return find_named(shipped, language->name);
}

const GPtrArray *cg_languages(void) {
    return table();
}

static bool matches(const char *pattern, const char *value) {
    return g_regex_match_simple(pattern, value, 0, 0);
}

static bool is_regex(const char *value) {
    g_autoptr(GRegex) regex = g_regex_new(value, G_REGEX_RAW, 0, NULL);
    return regex != NULL;
}

/* What a setting should have been, or NULL if it is usable. */
static const char *expectation(cg_language_setting setting, const char *value) {
    switch (setting) {
    case CG_EXTENSIONS:
        return matches("^[^./]+$", value) ? NULL : "extensions with no dot, separated by spaces";
    case CG_FILE_NAME:
        return matches("^([^-./{][^/{]*|\\{(stem|unit)\\}[^/{]*)$", value)
                   ? NULL
                   : "a file's name, such as Answer.x or {stem}.x";
    case CG_BUILD:
        return cg_names_only(value, "file|stem|flags|tools|cache|project")
                   ? NULL
                   : "no placeholders but {file}, {stem}, {flags}, {tools}, {cache} and {project}";
    case CG_RUN:
        return cg_names_only(value, "dir|file|stem|main|memory|tools|project") &&
                       g_shell_parse_argv(value, NULL, NULL, NULL)
                   ? NULL
                   : "a command, with no placeholders but {dir}, {file}, {stem}, {main}, {memory}, "
                     "{tools} and {project}";
    case CG_WARM_RUN:
        return cg_names_only(value, "dir|file|stem|main|memory|tools|project|host") &&
                       g_shell_parse_argv(value, NULL, NULL, NULL)
                   ? NULL
                   : "preload, none, or a command with the placeholders of run, and {host}";
    case CG_LOCATE:
    case CG_MEMORY_LIMIT:
    case CG_NO_MEMORY_LIMIT:
        return g_shell_parse_argv(value, NULL, NULL, NULL) ? NULL : "words, quoted as for a shell";
    case CG_ENVIRONMENT:
    case CG_SITE_ENVIRONMENT:
    case CG_MEMORY_ENVIRONMENT:
        return matches("^\\w+=", value) && g_shell_parse_argv(value, NULL, NULL, NULL)
                   ? NULL
                   : "NAME=VALUE words, quoted as for a shell";
    case CG_OUTPUT_KIND:
        return matches("^(terminal|pipe)$", value) ? NULL : "terminal or pipe";
    case CG_IN_PLACE:
        return matches("^(yes|if-clean|no)$", value) ? NULL : "yes, if-clean or no";
    case CG_START_UP_MS:
        return matches("^\\d{1,5}$", value) ? NULL : "a number of milliseconds below 100,000";
    case CG_WARM_TRACES:
    case CG_NATIVE:
    case CG_SLOW_START:
    case CG_HELD_TO_SITE:
    case CG_BUILDS_SCRIPTS:
        return matches("^(yes|no)$", value) ? NULL : "yes or no";
    case CG_OUT_OF_MEMORY:
    case CG_OTHER_FILE:
    case CG_UNCAUGHT:
    case CG_CANNOT_START:
    case CG_HIT_LIMIT:
    case CG_LACKS_PART:
    case CG_LIBRARY_SIGN:
        return is_regex(value) ? NULL : "a regular expression";
    case CG_LIBRARIES:
        return matches("^(?<one>[^;\\s]+ +[^;\\s]+( +[^;\\s]+)?)(; *(?&one))*$", value)
                   ? NULL
                   : "NAME PACKAGE; NAME PACKAGE...";
    default:
        return NULL;
    }
}

bool cg_check_languages(const GPtrArray *groups, const char *file, GError **error) {
    for (guint i = 0; i < groups->len; i++) {
        const cg_language *group = groups->pdata[i];
        for (cg_language_setting setting = 0; setting < CG_LANGUAGE_SETTINGS; setting++) {
            const char *value = group->settings[setting];
            if (value && expectation(setting, value))
                return cg_ini_refuse(file, group->lines[setting], error,
                                     "%s is \"%.60s\", expected %s", keys[setting], value,
                                     expectation(setting, value));
        }
        if (!find_named(table(), group->name) &&
            !(group->settings[CG_EXTENSIONS] && group->settings[CG_RUN]))
            return cg_ini_refuse(
                file, group->line, error,
                "cgrig does not know the language %.40s, so it needs extensions and run",
                group->name);
    }
    return true;
}

void cg_add_languages(const GPtrArray *groups, const char *file) {
    g_autofree char *folder = g_path_get_dirname(file);
    for (guint i = 0; i < groups->len; i++) {
        const cg_language *group = groups->pdata[i];
        cg_language *language = find_or_add(table(), group->name, 0);
        /* Other commands may need other programs, from another package and of another version. */
        for (int setting = CG_NEEDS; setting <= CG_VERSION_COMMAND &&
                                     (group->settings[CG_BUILD] || group->settings[CG_RUN]);
             setting++)
            g_clear_pointer(&language->settings[setting], g_free);
        /* The warm runtime is one for the built-in commands. */
        for (int setting = CG_WARM_RUN;
             setting <= CG_WARM_TRACES &&
             (group->settings[CG_BUILD] || group->settings[CG_RUN] || group->settings[CG_WARM_RUN]);
             setting++)
            g_clear_pointer(&language->settings[setting], g_free);
        for (int setting = 0; setting < CG_LANGUAGE_SETTINGS; setting++) {
            if (group->settings[setting]) {
                g_free(language->settings[setting]);
                language->settings[setting] = g_strdup(group->settings[setting]);
            }
        }
        g_free(language->project);
        language->project = g_canonicalize_filename(folder, NULL);
    }
}

/* A user's language comes before a built-in one with the same extension. */
static const cg_language *language_with(const char *extension) {
    const cg_language *found = NULL;
    for (guint i = 0; *extension && i < table()->len; i++) {
        const cg_language *language = table()->pdata[i];
        g_auto(GStrv) extensions = g_strsplit(language->settings[CG_EXTENSIONS], " ", -1);
        if (g_strv_contains((const char *const *)extensions, extension) &&
            (!found || language->project))
            found = language;
    }
    return found;
}

typedef struct first_line {
    char text[256];
} first_line;

/* Empty unless the file is executable. */
static first_line start_of_program(const char *path) {
    first_line start = {0};
    g_autoptr(FILE) file =
        g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) && g_file_test(path, G_FILE_TEST_IS_REGULAR)
            ? fopen(path, "re")
            : NULL;
    return file && fgets(start.text, sizeof start.text, file) ? start : (first_line){0};
}

bool cg_is_machine_code(const char *path) {
    return g_str_has_prefix(start_of_program(path).text, "\177ELF");
}

const cg_language *cg_language_of(const char *path) {
    const char *dot = strrchr(path, '.');
    if (!dot)
        return NULL;
    const cg_language *language = language_with(dot + 1);
    if (language && cg_language_is(language, CG_BUILDS_SCRIPTS))
        return language;
    g_autofree char *lowercase = g_ascii_strdown(dot + 1, -1);
    language = language ? language : language_with(lowercase);
    return !language || g_str_has_prefix(start_of_program(path).text, "#!") ||
                   cg_is_machine_code(path)
               ? NULL
               : language;
}

static const cg_language *language_starting(const char *program) {
    g_autofree char *name = g_path_get_basename(program);
    g_autofree char *word = g_strconcat(name, " ", NULL);
    for (guint i = 0; i < table()->len; i++) {
        const cg_language *language = table()->pdata[i];
        if (g_str_has_prefix(language->settings[CG_RUN], word))
            return language;
    }
    return NULL;
}

const cg_language *cg_language_run_by(const char *program) {
    const cg_language *language = language_starting(program);
    first_line start = start_of_program(program);
    g_auto(GStrv) words =
        g_strsplit_set(g_str_has_prefix(start.text, "#!") ? start.text + 2 : "", " \t\n", -1);
    for (char **word = words; !language && *word; word++)
        language = language_starting(*word);
    return language;
}

bool cg_language_is(const cg_language *language, cg_language_setting setting) {
    return g_strcmp0(language->settings[setting], "yes") == 0;
}

bool cg_language_sees(const cg_language *language, cg_language_setting sign, const char *messages) {
    const cg_language *c = cg_language_of("/source.c"); /* every runtime rests on its library */
    const char *pattern = language ? language->settings[sign] : NULL;
    if (pattern && g_regex_match_simple(pattern, messages, G_REGEX_RAW | G_REGEX_MULTILINE, 0))
        return true;
    return language != c && cg_language_sees(c, sign, messages);
}

bool cg_language_takes_flags(const cg_language *language) {
    return language && language->settings[CG_BUILD] &&
           strstr(language->settings[CG_BUILD], "{flags}");
}
