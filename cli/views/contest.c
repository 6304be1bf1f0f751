/* Shows one game of a contest in a terminal, with all its seats. */
#include "cli/views/views.h"

enum { SOME_LINES = 24, STDERR_LINES = 12, LAST_TURNS = 2 };

static const cg_seat_result *seat_at(const cg_game_result *game, long seat) {
    return &g_array_index(game->seats, cg_seat_result, seat);
}

cli_text cli_place(const cg_game_result *game) {
    cli_text place = {0};
    if (game->seats)
        g_snprintf(place.text, sizeof place.text, ", seat %ld against %s", game->seat,
                   game->plays_itself ? "itself"
                                      : cli_one_line(seat_at(game, !game->seat)->bot).text);
    return place;
}

void cli_view_rival_faults(const cg_game_result *game, bool in_full) {
    for (long at = 0; game->seats && at < game->seats->len; at++) {
        const cg_seat_result *seat = seat_at(game, at);
        if (at == game->seat || !seat->fault)
            continue;
        cli_say(CLI_PLAIN, "%s, seat %ld: ", game->case_name, at);
        cli_say(game->plays_itself ? CLI_BAD : CLI_NOTE, "%s on turn %ld of %s%s\n",
                cli_one_line(seat->fault).text, seat->turns,
                game->plays_itself ? "the bot's own copy" : "the opponent ",
                game->plays_itself ? "" : cli_one_line(seat->bot).text);
        if (in_full) {
            cli_view_block(CLI_PLAIN, "cause", seat->cause, STDERR_LINES);
            cli_view_block(CLI_PLAIN, "stderr", cli_last_lines(seat->errors, STDERR_LINES),
                           STDERR_LINES);
        }
        if (seat->replay_command)
            cli_say(CLI_FAINT, "    %s\n", seat->replay_command);
    }
}

/* What the seat was told and answered, or NULL if that is not known. */
static const cg_game_result *part_of(const cg_game_result *game, long seat) {
    return seat == game->seat          ? game
           : seat_at(game, seat)->game ? &seat_at(game, seat)->game->game
                                       : NULL;
}

/* A turn with no answer has the number of the one after it. */
static long order_of(const cg_game_result *game, long seat, long turn) {
    const GArray *order = seat_at(game, seat)->order;
    return 2 * (order ? g_array_index(order, long, turn) : turn) +
           (turn < part_of(game, seat)->replay.played->answers->len);
}

/* Whose turn comes next, after `played` turns of each seat; or -1. */
static long next_seat(const cg_game_result *game, const long *played) {
    long next = -1;
    for (long seat = 0; seat < game->seats->len; seat++) {
        if (part_of(game, seat) && played[seat] < part_of(game, seat)->latency_us->len &&
            (next < 0 || order_of(game, seat, played[seat]) < order_of(game, next, played[next])))
            next = seat;
    }
    return next;
}

/* `*frame` is the last that was shown. */
static void view_position(const cg_transcript *said, long turn, const char **frame, int most) {
    const char *now = cg_string_at(said->texts, turn);
    cli_view_block(CLI_NOTE, "referee", cg_string_at(said->messages, turn), most);
    if (now && g_strcmp0(now, *frame) != 0)
        cli_view_block(CLI_FAINT, "board", *frame = now, G_MAXINT);
}

/* From the bot's turn `first`, counted from 0, with at most `most` lines of each text. Only a trace
 * has what its rivals were told. */
static void view_moves(const cg_game_result *game, long first, int most) {
    long played[CG_MAX_SEATS] = {0};
    const char *frame = NULL;
    for (long seat; (seat = next_seat(game, played)) >= 0;) {
        const cg_game_result *part = part_of(game, seat);
        long turn = played[seat]++;
        if (first && played[game->seat] <= first)
            continue;
        if (!game->replay.traced && seat != game->seat && played[game->seat] == game->turns)
            break;
        view_position(part->replay.played, turn, &frame, most);
        cli_say(seat == game->seat ? CLI_BOLD : CLI_PLAIN, "  seat %ld, %s: turn %ld, %s\n", seat,
                cli_one_line(seat_at(game, seat)->bot).text, turn + 1,
                cli_microseconds(g_array_index(part->latency_us, long, turn)).text);
        if (game->replay.traced || seat == game->seat)
            cli_view_block(CLI_PLAIN, "told", cg_string_at(part->replay.played->inputs, turn),
                           most);
        cli_view_block(CLI_PLAIN, "answered", cg_string_at(part->replay.played->answers, turn),
                       most);
        cli_view_block(CLI_FAINT, "stderr",
                       cg_string_at(game->replay.traced ? part->replay.errors_by_turn : NULL, turn),
                       most);
    }
    if (game->replay.traced)
        view_position(game->replay.played, game->turns, &frame, most);
}

void cli_view_last_moves(const cg_game_result *game) {
    view_moves(game, MAX(game->turns - LAST_TURNS, 0), SOME_LINES);
}

void cli_view_all_moves(const cg_game_result *game) {
    cli_say(CLI_BOLD, "%s%s\n", game->case_name, cli_place(game).text);
    view_moves(game, 0, G_MAXINT);
    for (long at = 0; !game->is_saved_game && at < game->seats->len; at++) {
        const cg_seat_result *seat = seat_at(game, at);
        cli_say(at == game->seat ? CLI_BOLD : CLI_PLAIN,
                "  rank %ld: seat %ld, %s, with the score %s%s%s\n", seat->rank, at,
                cli_one_line(seat->bot).text, cli_score(seat->score).text, seat->fault ? "; " : "",
                seat->fault ? seat->fault : "");
    }
}
