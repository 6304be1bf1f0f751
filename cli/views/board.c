/* Draws a game in a terminal. */
#include "cli/views/views.h"

#include "cli/views/panel.h"

enum { LAST_TURNS = 12, ANSWERS_SHOWN = 16 };

static cli_text titled(const char *format, ...) G_GNUC_PRINTF(1, 2);
static cli_text titled(const char *format, ...) {
    cli_text title;
    va_list args;
    va_start(args, format);
    g_vsnprintf(title.text, sizeof title.text, format, args);
    va_end(args);
    return title;
}

/* The frame that is worth seeing: the one before the mistake, or else the last. */
static guint telling_frame(const cg_game_result *game) {
    guint last = game->replay.played->frames->len - 1;
    return game->why.mistake.turn ? MIN((guint)game->why.mistake.turn - 1, last) : last;
}

static void view_grids(const cg_game_result *game) {
    const cg_transcript *played = game->replay.played;
    guint frame = telling_frame(game);
    bool blamed = game->why.mistake.turn > 0;
    cli_panel panels[3];
    int count = 0;
    if (frame || !blamed)
        panels[count++] = (cli_panel){
            .title = titled("the start%s",
                            game->winnable == CG_NOT_WINNABLE ? ": it cannot be won" : ""),
            .transcript = played,
            .path_style = CLI_BOLD};
    panels[count++] =
        (cli_panel){.title = blamed ? titled("%sbefore turn %ld", frame ? "" : "the start, ",
                                             game->why.mistake.turn)
                                    : titled("after turn %ld", game->turns),
                    .transcript = played,
                    .first = frame - MIN(frame, LAST_TURNS),
                    .last = frame,
                    .shows_marks = blamed,
                    .path_style = cg_game_is_won(game) ? CLI_GOOD : CLI_BAD};
    const cg_transcript *win = blamed ? game->why.mistake.better : game->replay.solution;
    if (win && game->game->has_choices && win->first_cells->len == played->first_cells->len)
        panels[count++] = (cli_panel){.title = titled("a %swin%s", game->best > 0 ? "fastest " : "",
                                                      blamed ? " from there" : ""),
                                      .transcript = win,
                                      .first = blamed ? frame : 0,
                                      .last = win->frames->len - 1,
                                      .path_style = CLI_GOOD};
    cli_view_panels(&game->game->legend, panels, count, cg_string_at(played->texts, frame));
}

static void view_text_frame(const cg_game_result *game) {
    guint frame = telling_frame(game);
    g_autofree char *trimmed =
        g_strchomp(g_strdup(cg_string_at(game->replay.played->texts, frame)));
    g_auto(GStrv) lines = g_strsplit(trimmed, "\n", -1);
    if (*lines)
        cli_say(CLI_BOLD, "\n  your bot, after turn %ld\n",
                game->why.mistake.turn ? (long)frame : game->turns);
    for (char **line = lines; *line; line++)
        cli_say(CLI_PLAIN, "  | %s\n", *line);
}

/* The answers of the turns from `first` to `last`, which are counted from 1. */
static void view_answers(const GPtrArray *answers, long first, long last) {
    for (long turn = first; turn <= MIN(last, first + ANSWERS_SHOWN - 1); turn++)
        cli_say(CLI_PLAIN, "%s %.12s", turn > first ? "," : "",
                cli_one_line(answers->pdata[turn - 1]).text);
    if (last - first >= ANSWERS_SHOWN)
        cli_say(CLI_PLAIN, " ...");
}

static void view_own_answers(const cg_game_result *game) {
    const GPtrArray *answers = game->replay.played->answers;
    long blamed = game->why.mistake.turn ? game->why.mistake.turn : answers->len;
    bool loops = game->why.loop.turns && blamed >= game->why.loop.from &&
                 blamed + game->why.loop.turns <= answers->len;
    long first = MAX(blamed - ANSWERS_SHOWN / 2, 1);
    if (!answers->len)
        return;
    cli_say(CLI_PLAIN, "  your bot, from turn %ld:", first);
    view_answers(answers, first, loops ? blamed - 1 : answers->len);
    if (loops) {
        cli_say(CLI_PLAIN, "%s", blamed > first ? ", and then" : "");
        view_answers(answers, blamed, blamed + game->why.loop.turns - 1);
        cli_say(CLI_PLAIN, " again and again until turn %u", answers->len);
    }
    cli_say(CLI_PLAIN, "\n");
}

void cli_view_boards(const cg_game_result *game) {
    if (game->replay.played->first_cells->len)
        view_grids(game);
    else if (game->replay.played->frames->len)
        view_text_frame(game);
    view_own_answers(game);
    const cg_transcript *win =
        game->why.mistake.turn ? game->why.mistake.better : game->replay.solution;
    long first = MAX(game->why.mistake.turn, 1);
    if (win) {
        cli_say(CLI_PLAIN, "  a win, from turn %ld:   ", first);
        view_answers(win->answers, first, win->answers->len);
        cli_say(CLI_PLAIN, "\n");
    }
    cli_say(CLI_PLAIN, "\n");
}
