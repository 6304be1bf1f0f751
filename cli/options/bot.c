/* Reads the bot that a command line names, and the flags that say how it is played. */
#include "cli/options/options.h"

enum { MOST_FLAGS = 32 };

static char **files;
static char *filled[2]; /* the project's bot, as a list */
static const char *filled_build;

/* What GLib has read for each of cg_play_flags. */
static union {
    gboolean is_on;
    char *text;
    char **texts;
} given[MOST_FLAGS];

const GOptionEntry *cli_bot_options(void) {
    static GOptionEntry entries[MOST_FLAGS + 2] = {CLI_VALUES(
        "bot", &files, "FILE", "The bot: a source as you would paste it, or an executable")};
    for (int i = 0; cg_play_flags[i].name; i++) {
        const cg_play_flag *flag = &cg_play_flags[i];
        const GOptionEntry by_type[] = {
            [CG_SWITCH] = CLI_FLAG(flag->name, &given[i], flag->help),
            [CG_NUMBER] = CLI_VALUE(flag->name, &given[i], flag->placeholder, flag->help),
            [CG_LIST] = CLI_VALUES(flag->name, &given[i], flag->placeholder, flag->help),
            [CG_WORDS_FOR_BOT] = CLI_VALUES(flag->name, &given[i], flag->placeholder, flag->help)};
        entries[i + 1] = by_type[flag->type];
    }
    return entries;
}

char **cli_bot_files(void) {
    static char *none[] = {NULL};
    return files ? files : none;
}

bool cli_fill_in_bot(char *file, const char *build) {
    filled[0] = file;
    filled_build = build;
    if (files)
        return false;
    files = filled;
    return true;
}

static bool is_filled_bot(const char *file) {
    g_autofree char *named = file ? g_canonicalize_filename(file, NULL) : NULL;
    g_autofree char *own = filled[0] ? g_canonicalize_filename(filled[0], NULL) : NULL;
    return g_strcmp0(named, own) == 0;
}

/* Given once for each of several bots, they pair up in order. Otherwise they add up. */
static const char *words_for_bot(const char *name, char **texts, guint nth) {
    guint bots = g_strv_length(cli_bot_files());
    bool pair_up = bots > 1 && texts && texts[1];
    if (pair_up && g_strv_length(texts) != bots)
        cli_usage_error("give --%s once for all the bots, or once for each --bot", name);
    g_autofree char *words = pair_up ? g_strdup(texts[nth]) : texts ? g_strjoinv(" ", texts) : NULL;
    return words && *g_strstrip(words) ? g_intern_string(words) : NULL;
}

static int flag_named(const char *name) {
    int i = 0;
    while (g_strcmp0(cg_play_flags[i].name, name) != 0)
        i++;
    return i;
}

static char ***texts_of(const char *name) {
    return &given[flag_named(name)].texts;
}

bool cli_fill_in_flag(const char *name, char **values) {
    int i = flag_named(name);
    if (given[i].text)
        return false;
    if (cg_play_flags[i].type == CG_LIST)
        given[i].texts = values;
    else
        given[i].text = values[0];
    return true;
}

const GOptionEntry *cli_contest_options(void) {
    static GOptionEntry entries[4];
    const char *const *names = CG_WORDS("against", "players", "league");
    for (int i = 0; names[i]; i++)
        entries[i] = cli_bot_options()[flag_named(names[i]) + 1];
    return entries;
}

const GOptionEntry *cli_league_option(void) {
    static GOptionEntry entries[2];
    entries[0] = cli_bot_options()[flag_named("league") + 1];
    return entries;
}

/* One empty word stands for a list with nothing in it. */
static char **list_of(char **texts) {
    return texts && !*texts[0] && !texts[1] ? texts + 1 : texts;
}

const GOptionEntry *cli_build_option(void) {
    static GOptionEntry entries[2];
    entries[0] = (GOptionEntry)CLI_VALUES("build", texts_of("build"), "COMMAND",
                                          "A shell command that builds it, in place of CMake");
    return entries;
}

const char *cli_cflags(void) {
    return words_for_bot("cflags", *texts_of("cflags"), 0);
}

const char *cli_build_command(void) {
    return words_for_bot("build", *texts_of("build"), 0);
}

const char *cli_take_build_command(void) {
    const char *command = cli_build_command();
    g_clear_pointer(texts_of("build"), g_strfreev);
    return command;
}

cg_settings cli_settings(const cg_game *game, guint nth) {
    cg_settings settings = {.program = cli_program,
                            .game = game,
                            .file = cli_bot_files()[nth],
                            .rules = cli_rules(game),
                            .rules_are_given = cli_any_given(cli_rules_option),
                            .both_rules = cli_both_rules(),
                            .ignores_project = cli_any_given(cli_project_option)};
    for (int i = 0; cg_play_flags[i].name; i++) {
        const cg_play_flag *flag = &cg_play_flags[i];
        void *field = G_STRUCT_MEMBER_P(&settings, flag->offset);
        if (flag->type == CG_WORDS_FOR_BOT)
            *(const char **)field = words_for_bot(flag->name, given[i].texts, nth);
        else if (flag->type == CG_LIST)
            *(char ***)field = list_of(given[i].texts);
        else if (flag->type == CG_NUMBER)
            *(int *)field = (int)cli_integer(flag->name, given[i].text, 1, (guint64)flag->most, 0);
        else
            *(gboolean *)field = given[i].is_on;
    }
    if (!*texts_of("build") && is_filled_bot(settings.file))
        settings.build = filled_build;
    if (settings.no_limits && (settings.first_turn_ms || settings.turn_ms))
        cli_usage_error("--no-limits leaves no limit to set");
    if (!nth)
        cg_warn_of_ignored_flags(&settings, cli_warn);
    cli_be_lenient(settings.lenient);
    cli_choose(&settings);
    return settings;
}

cg_settings cli_settings_for_one(cli_words words) {
    for (char **word = words.operands; !files && !words.command && *word; word++) {
        if (cg_language_of(*word) && !g_file_test(*word, G_FILE_TEST_IS_DIR))
            cli_usage_error("if %s is your bot, put --bot before it", *word);
    }
    if (g_strv_length(cli_bot_files()) + (words.command != NULL) > 1)
        cli_usage_error("give one bot: either --bot FILE or -- COMMAND");
    cg_settings settings = cli_settings(cli_game(words.operands[0]), 0);
    if (!files && (settings.cflags || settings.sanitize))
        cli_usage_error("--cflags and --sanitize need --bot with a C or C++ source");
    settings.command = words.command;
    return settings;
}
