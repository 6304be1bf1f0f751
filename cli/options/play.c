#include "cli/options/play.h"

#include "base/escape.h"
#include "puzzle/own/puzzle.h"

/* A sanitized bot is slower, and takes a while to print its report. */
enum { SANITIZED_MS = 10000, MOST_MS = 86400000 };

typedef struct flag {
    const char *name;
    size_t offset;           /* in cli_play */
    const char *placeholder; /* NULL if it takes no value */
    const char *help;
    /* Whether it changes nothing that could help a bot. If this is NULL, it always may. */
    bool (*is_as_strict)(const cli_play *play, const cg_game *game);
} flag;

/* A referee gives its limits turn by turn, so any other may be longer. */
static bool first_turn_is_as_strict(const cli_play *play, const cg_game *game) {
    return game->kind != CG_REFEREED &&
           cli_play_shown_limits(play, game).first_turn_ms <= game->first_turn_ms;
}

static bool later_turns_are_as_strict(const cli_play *play, const cg_game *game) {
    return game->kind == CG_IN_OUT ||
           (game->kind != CG_REFEREED &&
            cli_play_shown_limits(play, game).later_turn_ms <= game->later_turn_ms);
}

static bool compares_no_output(G_GNUC_UNUSED const cli_play *play, const cg_game *game) {
    return game->kind != CG_IN_OUT || cg_own_puzzle_of(game)->programs[CG_CHECKER];
}

static bool always(G_GNUC_UNUSED const cli_play *play, G_GNUC_UNUSED const cg_game *game) {
    return true;
}

#define FLAG(word, field) .name = (word), .offset = offsetof(cli_play, field)
static const flag flags[] = {
    {FLAG("first-turn-ms", first_turn_ms), .placeholder = "MS",
     .help = "The first turn's limit (default: CodinGame's)",
     .is_as_strict = first_turn_is_as_strict},
    {FLAG("turn-ms", turn_ms), .placeholder = "MS",
     .help = "A later turn's limit (default: CodinGame's)",
     .is_as_strict = later_turns_are_as_strict},
    {FLAG("no-limits", no_limits), .help = "No limit on time or memory, for a debugger"},
    {FLAG("grace", grace),
     .help = "Let two turns of a game overrun by up to 50 ms, as the SDK does"},
    {FLAG("lenient", lenient), .help = "In/out tests: ignore blanks at the ends of lines",
     .is_as_strict = compares_no_output},
    {FLAG("empty-folder", empty_folder),
     .help = "Play a source as verify does: in an empty folder, with CodinGame's libraries only",
     .is_as_strict = always},
    {FLAG("sanitize", sanitize),
     .help = "Build C or C++ with ASan and UBSan, and allow 10 s a turn"},
    {FLAG("cflags", cflags), .placeholder = "FLAGS",
     .help = "More flags for a C or C++ source (CodinGame passes no -O)"},
};

static cli_play asked;
static char **all_cflags;

const GOptionEntry *cli_play_options(void) {
    static GOptionEntry entries[G_N_ELEMENTS(flags) + 1];
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        const flag *one = &flags[i];
        void *field = G_STRUCT_MEMBER_P(&asked, one->offset);
        if (field == &asked.cflags)
            entries[i] =
                (GOptionEntry)CLI_VALUES(one->name, &all_cflags, one->placeholder, one->help);
        else if (one->placeholder)
            entries[i] = (GOptionEntry)CLI_VALUE(one->name, field, one->placeholder, one->help);
        else
            entries[i] = (GOptionEntry)CLI_FLAG(one->name, field, one->help);
    }
    return entries;
}

bool cli_cflags_pair_up(guint bots) {
    return bots > 1 && all_cflags && all_cflags[1];
}

cli_play cli_play_asked(guint nth, guint bots) {
    cli_play play = asked;
    if (!all_cflags)
        return play;
    if (cli_cflags_pair_up(bots) && g_strv_length(all_cflags) != bots)
        cli_usage_error("give --cflags once for all the bots, or once for each --bot");
    g_autofree char *cflags =
        cli_cflags_pair_up(bots) ? g_strdup(all_cflags[nth]) : g_strjoinv(" ", all_cflags);
    play.cflags = *g_strstrip(cflags) ? g_intern_string(cflags) : NULL;
    return play;
}

static cg_limits overridden(const cli_play *play, cg_limits limits) {
    limits.first_turn_ms = (int)cli_integer("first-turn-ms", play->first_turn_ms, 1, MOST_MS,
                                            (guint64)limits.first_turn_ms);
    limits.later_turn_ms =
        (int)cli_integer("turn-ms", play->turn_ms, 1, MOST_MS, (guint64)limits.later_turn_ms);
    limits.first_is_chosen = play->first_turn_ms || play->sanitize;
    limits.later_is_chosen = play->turn_ms || play->sanitize;
    limits.grace = play->grace;
    return limits;
}

cg_limits cli_play_shown_limits(const cli_play *play, const cg_game *game) {
    return overridden(play, cg_limits_of(game));
}

cg_limits cli_play_limits(const cli_play *play, const cg_game *game) {
    if (game->kind == CG_IN_OUT)
        cli_ignore_options(cli_play_options(), CG_WORDS("turn-ms"),
                           "an in/out puzzle, whose limit is --first-turn-ms");
    if (compares_no_output(play, game))
        cli_ignore_options(cli_play_options(), CG_WORDS("lenient"),
                           "a game whose outputs are not compared");
    if (play->no_limits && (play->first_turn_ms || play->turn_ms))
        cli_usage_error("--no-limits leaves no limit to set");
    if (play->no_limits)
        return (cg_limits){.first_is_chosen = true, .later_is_chosen = true};
    if (play->sanitize)
        return overridden(
            play, (cg_limits){.first_turn_ms = SANITIZED_MS, .later_turn_ms = SANITIZED_MS});
    return overridden(play, cg_limits_of(game));
}

/* Appends nothing, and returns false, if the flag was not given. */
static bool append_flag(const cli_play *play, const flag *one, GString *command) {
    const char *value = one->placeholder ? G_STRUCT_MEMBER(const char *, play, one->offset) : NULL;
    if (one->placeholder ? !value : !G_STRUCT_MEMBER(gboolean, play, one->offset))
        return false;
    g_autofree char *word = g_strconcat("--", one->name, NULL);
    cg_append_word(command, word);
    if (value)
        cg_append_word(command, value);
    return true;
}

void cli_play_repeat(const cli_play *play, GString *command) {
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        append_flag(play, &flags[i], command);
}

void cli_play_differences(const cli_play *play, const cg_game *game, GPtrArray *sentences) {
    for (const flag *one = flags; one < flags + G_N_ELEMENTS(flags); one++) {
        g_autoptr(GString) words = g_string_new("");
        if (append_flag(play, one, words) && !(one->is_as_strict && one->is_as_strict(play, game)))
            g_ptr_array_add(
                sentences,
                g_strdup_printf("it played with %s, which CodinGame does not allow", words->str));
    }
}
