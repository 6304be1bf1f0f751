/* The variables that a bot and its compiler get, whatever the user's shell has. */
#include "runner/language/languages.h"

#include "base/files.h"

/* docs/reference/languages.md has this list too. */
// clang-format off
static const char *const changes[] = {
    /* On a capable terminal, runtimes colour their output or send it escape codes. */
    "TERM=dumb", "NO_COLOR=1", "COLORTERM", "FORCE_COLOR", "CLICOLOR_FORCE", "COLUMNS", "LINES",
    "LC_*", "LANGUAGE", "LANG=C.UTF-8", "LC_ALL=C.UTF-8",
    "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS", "JAVA_OPTS", "NODE_OPTIONS",
    "PYTHONUNBUFFERED", "PYTHONINSPECT", "PYTHONIOENCODING", "PYTHONOPTIMIZE", "PYTHONWARNINGS", "PYTHONDEVMODE",
    "PYTHONINTMAXSTRDIGITS", "RUBYOPT", "PERL5OPT", "PERL_UNICODE", "PERLIO", "PHPRC", "LUA_INIT*",
    "BASH_ENV", "BASHOPTS", "SHELLOPTS", "GOFLAGS", "GODEBUG", "GOGC", "GOMEMLIMIT", "GOOS", "GOARCH",
    "RUSTFLAGS", "GHCRTS", "OCAMLRUNPARAM", "DART_VM_OPTIONS",
    "DOTNET_GC*", "DOTNET_gc*", "DOTNET_Tiered*", "DOTNET_STARTUP_HOOKS", "COMPlus_*", "CGRIG_WARM", "CGRIG_COUNTERS",
    "CGRIG_SOURCE", "CGRIG_MAJOR", NULL};
// clang-format on

static void add_words(GStrvBuilder *all, const char *setting) {
    g_auto(GStrv) words = NULL;
    if (setting && g_shell_parse_argv(setting, NULL, &words, NULL))
        g_strv_builder_addv(all, (const char **)words);
}

char **cg_bot_environment(const cg_language *language, bool limits_memory,
                          const char *const *more) {
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    g_strv_builder_addv(all, (const char **)changes);
    if (language && limits_memory)
        add_words(all, language->settings[CG_MEMORY_ENVIRONMENT]);
    if (language)
        add_words(all, language->settings[CG_ENVIRONMENT]);
    if (more)
        g_strv_builder_addv(all, (const char **)more);
    return g_strv_builder_end(all);
}

char **cg_site_environment(const cg_language *language) {
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    g_strv_builder_add_many(all, "PWD", "OLDPWD", "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
                            language->settings[CG_SEARCH_PATH], NULL);
    const char *setting = language->settings[CG_SITE_ENVIRONMENT];
    g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_hash_table_insert(values, (char *)"tools", cg_installed_path("share/cgrig/languages"));
    g_auto(GStrv) words = setting ? cg_fill_words(setting, values) : NULL;
    if (words)
        g_strv_builder_addv(all, (const char **)words);
    return g_strv_builder_end(all);
}
