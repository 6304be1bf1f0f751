#include "cli/commands/commands.h"
#include "runner/language/toolchain.h"

/* What to install, or NULL if its programs are there. */
static char *missing_toolchain(const cg_language *language) {
    g_auto(GStrv) programs = cg_needed_programs(language);
    for (char **program = programs; *program; program++) {
        g_autofree char *path = g_find_program_in_path(*program);
        if (!path)
            return g_strdup(language->settings[CG_PACKAGE] ? language->settings[CG_PACKAGE]
                                                           : *program);
    }
    return NULL;
}

static cg_record *record_of(const cg_language *language) {
    char *toolchain = missing_toolchain(language);
    g_autofree char *version = toolchain ? NULL : cg_toolchain_version(language);
    cg_record *record =
        cg_record_new(&(cg_record){.type = CG_RECORD_LANGUAGE,
                                   .language = {.name = language->name,
                                                .site_version = language->settings[CG_SITE_VERSION],
                                                .version = version,
                                                .installed = !toolchain}});
    cg_language_result *result = &record->language;
    result->extensions = cg_record_strings(record);
    g_auto(GStrv) extensions = g_regex_split_simple(" +", language->settings[CG_EXTENSIONS], 0, 0);
    for (char **extension = extensions; *extension; extension++)
        g_ptr_array_add(result->extensions, g_strconcat(".", *extension, NULL));
    result->missing = cg_record_strings(record);
    if (toolchain)
        g_ptr_array_add(result->missing, toolchain);
    else
        cg_add_missing_libraries(language, result->missing);
    return record;
}

static void view_language(const cg_record *record) {
    const cg_language_result *language = &record->language;
    const char *here = language->version     ? language->version
                       : language->installed ? "found"
                                             : "none";
    bool older = cg_is_older(language->version, language->site_version);
    cli_say(CLI_PLAIN, "%-12s %-8s %-10s ", language->name,
            (const char *)language->extensions->pdata[0],
            language->site_version ? language->site_version : "-");
    cli_say(!language->installed ? CLI_FAINT
            : older              ? CLI_NOTE
                                 : CLI_GOOD,
            "%-8s %-5s", here, older ? "older" : "");
    for (guint i = 0; i < language->missing->len; i++)
        cli_say(CLI_PLAIN, " %s%s", i || !language->installed ? "" : "libraries: ",
                (const char *)language->missing->pdata[i]);
    cli_say(CLI_PLAIN, "\n");
}

int cli_languages(char **args) {
    cli_words words =
        cli_parse(&(cli_syntax){.summary = "List each language with CodinGame's version, the one "
                                           "found here, and the packages that are missing.",
                                .examples = "  cgrig languages",
                                .options = {cli_json_option, cli_project_option}},
                  args);
    cli_expect_operands(words.operands, 0, 0, "");
    cli_own_project();
    if (!cli_json)
        cli_say(CLI_BOLD, "%-12s %-8s %-10s %-14s %s\n", "language", "file", "CodinGame", "here",
                "to install");
    g_autoptr(GError) error = NULL;
    for (guint i = 0; i < cg_languages()->len; i++) {
        g_autoptr(cg_record) record = record_of(cg_languages()->pdata[i]);
        if (!cli_output_ok(&error) || !cli_emit(record, view_language, &error))
            return cli_fail(error);
        cli_flush();
    }
    if (!cli_json)
        cli_say(CLI_FAINT, "\nA package is Debian's unless it says otherwise: apt install PACKAGE. "
                           "For the others:\n"
                           "  micromamba create -n bots -c conda-forge PACKAGE, and activate it; "
                           "npm install -g PACKAGE\n");
    return CLI_OK;
}
