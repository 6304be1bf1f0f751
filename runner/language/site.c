#include "runner/language/site.h"

#include "base/files.h"
#include "base/text.h"
#include "runner/language/languages.h"
#include "runner/language/toolchain.h"
#include "runner/process/tool.h"

#include <string.h>

enum { MOST_CHARACTERS = 100000, MOST_FILES_NAMED = 5 };

cg_site_report cg_site_report_new(void) {
    return (cg_site_report){.refusals = g_ptr_array_new_with_free_func(g_free),
                            .differences = g_ptr_array_new_with_free_func(g_free),
                            .notes = g_ptr_array_new_with_free_func(g_free)};
}

void cg_site_report_clear(cg_site_report *report) {
    g_ptr_array_unref(report->refusals);
    g_ptr_array_unref(report->differences);
    g_ptr_array_unref(report->notes);
}

/* Takes the sentence, which may be NULL. */
static void add(GPtrArray *list, char *sentence) {
    if (sentence)
        g_ptr_array_add(list, sentence);
}

char *cg_describe_excess_length(const char *text) {
    long characters = g_utf8_strlen(text, -1);
    if (characters <= MOST_CHARACTERS)
        return NULL;
    return g_strdup_printf("it has %ld characters, past CodinGame's limit of 100,000", characters);
}

char *cg_describe_versions(const cg_built *built) {
    const char *site = built->language->settings[CG_SITE_VERSION];
    if (!cg_is_older(built->version, site) && !cg_is_older(site, built->version))
        return NULL;
    return g_strdup_printf("the %s toolchain here is %s, and CodinGame's is %s",
                           built->language->name, built->version, site);
}

/* Runs the language's `site-check` beside the copy of the source. */
static bool check_libraries(cg_site_report *report, const cg_built *built, GError **error) {
    const cg_language *language = built->language;
    if (!language->settings[CG_SITE_CHECK])
        return true;
    g_autofree char *tools = cg_installed_path("share/cgrig/languages");
    g_autoptr(GHashTable) values = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(values, (char *)"tools", tools);
    g_hash_table_insert(values, (char *)"file", built->copy_name);
    g_autofree char *script = cg_fill_script(language->settings[CG_SITE_CHECK], values);
    g_auto(GStrv) hidden = cg_site_environment(language);
    g_auto(GStrv) env = cg_bot_environment(language, false, (const char *const *)hidden);
    g_autofree char *listed = cg_run_text((cg_command){.argv = CG_WORDS("/bin/sh", "-c", script),
                                                       .env = (const char *const *)env,
                                                       .folder = built->folder,
                                                       .name = "the check of its libraries"},
                                          error);
    g_auto(GStrv) names = listed ? g_strsplit(listed, "\n", -1) : NULL;
    for (char **name = names; name && *name; name++) {
        if (**name && !cg_site_has_library(language, *name))
            add(report->refusals,
                g_strdup_printf("it uses %s, which CodinGame does not have", *name));
    }
    return listed != NULL;
}

/* The site builds the source alone, with its own command and none of the user's flags. */
static bool check_plain_build(cg_site_report *report, const char *path, const cg_language *shipped,
                              GError **error) {
    g_autoptr(GError) failure = NULL;
    g_autoptr(cg_built) plain = cg_build_bot(
        path, (cg_build_options){.language = shipped, .as_on_site = true, .is_quiet = true},
        &failure);
    if (plain)
        return check_libraries(report, plain, error);
    if (!g_error_matches(failure, CG_ERROR, CG_ERROR_EXIT)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    add(report->refusals,
        g_strconcat("alone and with no flags, as on CodinGame, ", failure->message, NULL));
    return true;
}

static bool is_users_file(const char *name, const char *folder) {
    g_autofree char *beside = g_canonicalize_filename(name, folder);
    return (strchr(name, '.') || strchr(name, '/')) &&
           !g_regex_match_simple("^/(dev|proc|sys|usr|bin|etc)/", name, G_REGEX_RAW, 0) &&
           (g_file_test(name, G_FILE_TEST_IS_REGULAR) ||
            g_file_test(beside, G_FILE_TEST_IS_REGULAR));
}

/* A bot may read such a file only when it is debugged, so this is no refusal. If it does need the
 * file, it loses in the empty folder where it plays, and this note says why. */
static void note_named_files(cg_site_report *report, const char *path, const char *text) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    g_auto(GStrv) quoted = cg_matches("[\"']([^\"'\\n]{3,200})[\"']", text);
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **name = quoted; *name && g_hash_table_size(named) < MOST_FILES_NAMED; name++) {
        if (is_users_file(*name, folder) && g_hash_table_add(named, *name))
            add(report->notes,
                g_strdup_printf("it names the file %s, which CodinGame does not have", *name));
    }
}

bool cg_check_for_site(cg_site_report *report, const char *path, const cg_built *built,
                       bool with_flags, GError **error) {
    const cg_language *language = built->language, *shipped = cg_language_as_shipped(language);
    add(report->refusals, cg_describe_excess_length(built->source.text));
    add(report->differences, g_strdup(built->warning));
    add(report->notes, cg_describe_versions(built));
    note_named_files(report, path, built->source.text);
    if (built->source.files)
        add(report->notes,
            g_strdup_printf("it has %u files, so paste what `cgrig bundle --bot %s` prints",
                            g_strv_length(built->source.files), path));
    if (built->other_file_line)
        add(report->notes,
            g_strdup_printf("line %d seems to load another file, which CodinGame does not have",
                            built->other_file_line));
    if (!shipped) {
        add(report->notes, g_strdup_printf("cgrig does not know how CodinGame builds and runs %s",
                                           language->name));
        return true;
    }
    bool own_build = g_strcmp0(language->settings[CG_BUILD], shipped->settings[CG_BUILD]) != 0;
    if (own_build || g_strcmp0(language->settings[CG_RUN], shipped->settings[CG_RUN]) != 0 ||
        g_strcmp0(language->settings[CG_ENVIRONMENT], shipped->settings[CG_ENVIRONMENT]) != 0)
        add(report->differences,
            g_strdup_printf(
                "it played with your own build, run or environment for %s, and not CodinGame's",
                language->name));
    if (!cg_toolchain_is_there(shipped, NULL))
        return true;
    return with_flags || own_build ? check_plain_build(report, path, shipped, error)
                                   : check_libraries(report, built, error);
}
