#include "cli/options/options.h"

#include "results/record.h"

#include <string.h>

enum { MOST_JOBS = 256, MOST_SECONDS = 10000000 };

static const char *subcommand = "";
static char *rules_text, *jobs_text;
static bool takes_both_rules, both_rules;
static const cg_game *filled_game;
static cg_rules filled_rules;

const GOptionEntry cli_json_option[] = {
    CLI_FLAG("json", &cli_json, "Print the results as JSON Lines, which report reads"),
    G_OPTION_ENTRY_NULL};
const GOptionEntry cli_rules_option[] = {
    CLI_VALUE("rules", &rules_text, "statement|referee|both",
              "The chase's statement (default) and its published referee differ: which to follow. "
              "Only judge, stress, fuzz, verify and init take both"),
    G_OPTION_ENTRY_NULL};
const GOptionEntry cli_jobs_option[] = {
    CLI_VALUE("jobs", &jobs_text, "N", "Run N games or engines at a time"), G_OPTION_ENTRY_NULL};

void cli_usage_error(const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *message = g_strdup_vprintf(format, args);
    va_end(args);
    cli_leave(cli_fail_with(
        message, g_strdup_printf("\nSee: cgrig %s%s--help", subcommand, *subcommand ? " " : "")));
}

/* The value that `word` gives to the option, or NULL if it is about something else. */
static const char *value_given(const GOptionEntry *option, char **word) {
    if (!g_str_has_prefix(*word, "--") || !g_str_has_prefix(*word + 2, option->long_name))
        return NULL;
    const char *rest = *word + 2 + strlen(option->long_name);
    return *rest == '=' ? rest + 1 : *rest ? NULL : word[1];
}

/* GLib keeps the last value of an option that takes one, and says nothing. */
static void warn_of_dropped_values(const GOptionEntry *options, char **args, guint count) {
    for (const GOptionEntry *option = options; option->long_name; option++) {
        const char *kept = option->arg == G_OPTION_ARG_FILENAME ? *(char **)option->arg_data : NULL;
        for (guint i = 0; kept && i < count; i++) {
            const char *value = value_given(option, args + i);
            if (value && strcmp(value, kept) != 0)
                cli_warn("warning: --%s %s is ignored, as --%s %s follows it", option->long_name,
                         value, option->long_name, kept);
        }
    }
}

static void add_options(GOptionContext *context, GPtrArray *all, const GOptionEntry *options) {
    g_option_context_add_main_entries(context, options, NULL);
    for (; options->long_name; options++)
        g_ptr_array_add(all, (void *)options);
}

cli_words cli_parse(const cli_syntax *syntax, char **args) {
    static char **rest;
    subcommand = args[0];
    guint before = 0;
    bool json = false;
    for (; args[before] && strcmp(args[before], "--") != 0; before++)
        json = json || strcmp(args[before], "--json") == 0;
    char **after = args[before] ? args + before + 1 : NULL;

    gboolean help = FALSE;
    const GOptionEntry help_option[] = {{.long_name = "help",
                                         .short_name = 'h',
                                         .arg = G_OPTION_ARG_NONE,
                                         .arg_data = &help,
                                         .description = "Show this help"},
                                        G_OPTION_ENTRY_NULL};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_autoptr(GPtrArray) options = g_ptr_array_new();
    g_option_context_set_help_enabled(context, FALSE);
    for (size_t i = 0; i < G_N_ELEMENTS(syntax->options) && syntax->options[i]; i++)
        add_options(context, options, syntax->options[i]);
    add_options(context, options, help_option);

    rest = g_new0(char *, g_strv_length(args) + 1);
    memcpy(rest, args, before * sizeof *args);
    int count = (int)before;
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &count, &rest, &error)) {
        cli_json = json; /* GLib takes back all that it has read. */
        cli_usage_error("%s", error->message);
    }
    if (help) {
        cli_print_help(subcommand, syntax, options);
        cli_leave(CLI_OK);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(syntax->options) && syntax->options[i]; i++)
        warn_of_dropped_values(syntax->options[i], args, before);
    takes_both_rules = syntax->takes_both_rules;
    both_rules = takes_both_rules && g_strcmp0(rules_text, CG_BOTH_RULES) == 0;
    if (syntax->takes_command && after && !after[0])
        cli_usage_error("a command must follow --");
    for (; !syntax->takes_command && after && *after; after++)
        rest[count++] = *after;
    rest[count] = NULL;
    return (cli_words){.operands = rest + 1, .command = syntax->takes_command ? after : NULL};
}

void cli_expect_operands(char **operands, guint min, guint max, const char *what) {
    if (g_strv_length(operands) < min)
        cli_usage_error("expected %s", what);
    if (g_strv_length(operands) > max)
        cli_usage_error("unexpected argument \"%s\"", operands[max]);
}

static bool was_given(const GOptionEntry *option) {
    return option->arg == G_OPTION_ARG_NONE ? *(gboolean *)option->arg_data
                                            : *(void **)option->arg_data != NULL;
}

bool cli_any_given(const GOptionEntry *options) {
    while (options->long_name && !was_given(options))
        options++;
    return options->long_name != NULL;
}

void cli_refuse_options(const GOptionEntry *options, const char *needs) {
    for (; options->long_name; options++) {
        if (was_given(options))
            cli_usage_error("--%s needs %s", options->long_name, needs);
    }
}

void cli_ignore_options(const GOptionEntry *options, const char *const *names, const char *with) {
    for (; options->long_name; options++) {
        if (was_given(options) && g_strv_contains(names, options->long_name))
            cli_warn("warning: --%s is ignored with %s", options->long_name, with);
    }
}

guint64 cli_integer(const char *name, const char *text, guint64 min, guint64 max,
                    guint64 fallback) {
    guint64 value = fallback;
    if (text && !g_ascii_string_to_unsigned(text, 10, min, max, &value, NULL))
        cli_usage_error("--%s is \"%s\", expected a whole number from %" G_GUINT64_FORMAT
                        " to %" G_GUINT64_FORMAT,
                        name, text, min, max);
    return value;
}

double cli_real(const char *name, const char *text, double min, double max, double fallback) {
    if (!text)
        return fallback;
    char *end;
    double value = g_ascii_strtod(text, &end);
    if (end == text || *end || !(value >= min && value <= max))
        cli_usage_error("--%s is \"%s\", expected a number from %g to %.0f", name, text, min, max);
    return value;
}

int cli_choice(const char *name, const char *text, const char *const *choices, int fallback) {
    if (!text)
        return fallback;
    for (int i = 0; choices[i]; i++) {
        if (strcmp(text, choices[i]) == 0)
            return i;
    }
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    cli_usage_error("--%s is \"%s\", expected one of %s", name, text, list);
}

bool cli_fill_in_rules(const cg_game *game, const char *text) {
    if (rules_text)
        return false;
    if (strcmp(text, CG_BOTH_RULES) == 0) {
        both_rules = takes_both_rules;
        return both_rules;
    }
    filled_game = game;
    filled_rules = cg_rules_named(game->rule_sets, text);
    return true;
}

bool cli_both_rules(void) {
    return both_rules;
}

cg_rules cli_rules(const cg_game *game) {
    if (!rules_text || both_rules)
        return game == filled_game ? filled_rules : 0;
    cg_rules rules = cg_rules_named(game->rule_sets, rules_text);
    if (rules < 0)
        cli_usage_error("--rules is \"%s\", expected %s", rules_text, cg_rule_set_names(game));
    return rules;
}

cg_rules cli_rules_of_case(const cg_game *game, const char *recorded) {
    return recorded && !rules_text ? cg_rules_named(game->rule_sets, recorded)
                                   : cli_rules_if_any(game);
}

cg_rules cli_rules_if_any(const cg_game *game) {
    for (const cg_game *const *other = cg_games; rules_text && *other; other++) {
        if (cg_rules_named((*other)->rule_sets, rules_text) >= 0)
            return MAX(cg_rules_named(game->rule_sets, rules_text), 0);
    }
    return cli_rules(game);
}

int cli_jobs(int fallback) {
    return (int)cli_integer("jobs", jobs_text, 1, MOST_JOBS, (guint64)MIN(fallback, MOST_JOBS));
}

double cli_seconds(const char *text, double fallback) {
    return cli_real("time", text, 0.01, MOST_SECONDS, fallback);
}

guint64 cli_seed(const char *text, guint64 fallback) {
    return cli_integer("seed", text, 0, G_MAXUINT64, fallback);
}
