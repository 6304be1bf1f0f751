/* Plays a game whose rules are in a referee's process. */
#include "puzzle/own/puzzle.h"

#include "puzzle/own/case.h"
#include "puzzle/own/contest.h"
#include "puzzle/own/dialogue.h"
#include "runner/process/pause.h"

/* SdkHost.java answers the first of these with the second, once it is ready for another game. */
#define END_GAME "CGRIG_END_GAME"
#define GAME_ENDED "[[CGRIG_GAME_ENDED] 0]\n"

/* A solo game's verdict is known by the time of the last two waits. Classes that a library holds on
 * to pile up in a JVM, so it is replaced now and then. */
enum { FORFEIT_SECONDS = 2, END_GAME_SECONDS = 3, GAMES_A_JVM = 500 };

struct cg_play {
    cg_own_puzzle *puzzle;
    cg_child *referee;
    cg_dialogue *dialogue;
    long us;
    bool broke;
    char *cause;
};

static gint64 seconds_from_now(int seconds) {
    return cg_clock_us() + (gint64)seconds * G_USEC_PER_SEC;
}

/* `what` is NULL if the referee ended by itself. */
static void explain_break(cg_play *play, const char *what, cg_step *step) {
    int status;
    g_autofree char *how = cg_program_stop(play->referee, seconds_from_now(1), &status);
    g_autofree char *exchange = cg_dialogue_exchange(play->dialogue);
    g_autofree char *errors = cg_program_messages(play->puzzle->programs[CG_REFEREE_PROGRAM],
                                                  play->referee->texts[CG_ERRORS]->str);
    GString *cause = g_string_new("the referee ");
    if (what)
        g_string_append(cause, what);
    else
        g_string_append_printf(cause, "%s before the game's end", how);
    if (*errors)
        g_string_append_printf(cause, "\nIts standard error:\n%s", errors);
    if (!step->case_is_invalid)
        g_string_append_printf(cause, "\nThe exchange so far (> to it, < from it):\n%s", exchange);
    play->broke = true;
    play->cause = g_string_free(cause, FALSE);
    *step = (cg_step){
        .status = CG_GAME_BROKE, .case_is_invalid = step->case_is_invalid, .cause = play->cause};
}

/* Only what cgrig sends starts the wait anew, so a referee that chatters for ever is stopped too.
 */
static void await_step(cg_play *play, int seconds, cg_step *step) {
    gint64 deadline = seconds_from_now(seconds);
    for (;;) {
        size_t unsent = play->referee->texts[CG_INPUT]->len;
        if (cg_dialogue_advance(play->dialogue, step))
            break;
        if (play->referee->texts[CG_INPUT]->len > unsent)
            deadline = seconds_from_now(seconds);
        cg_program_news news =
            cg_program_read(play->referee, cg_dialogue_incoming(play->dialogue), deadline);
        if (news != CG_PROGRAM_WROTE) {
            g_autofree char *late =
                g_strdup_printf("did not answer within %d s; it must flush each message", seconds);
            explain_break(play, news == CG_PROGRAM_SILENT ? late : NULL, step);
            return;
        }
    }
    if (step->status == CG_GAME_BROKE)
        explain_break(play, step->cause, step);
}

/* An SDK's JVM gets the mode and the league as system properties, and any other referee the league
 * in its environment. */
static void start_referee(cg_own_puzzle *puzzle, cg_child *referee) {
    int league = puzzle->choice.league;
    bool is_sdk = cg_manifest_is_sdk(&puzzle->manifest);
    g_autofree char *setting =
        league ? g_strdup_printf("%s=%d", is_sdk ? "-Dleague.level" : "CGRIG_LEAGUE", league)
               : NULL;
    const char *const *properties =
        CG_WORDS(puzzle->game.rivals ? "-Dgame.mode=multi" : "-Dgame.mode=solo", setting);
    puzzle->games_served = 0;
    cg_program_start(puzzle->programs[CG_REFEREE_PROGRAM], referee, is_sdk ? properties : NULL,
                     is_sdk ? NULL : setting);
}

static cg_play *start_game(const cg_case *instance, G_GNUC_UNUSED cg_rules rules, cg_step *step) {
    cg_own_puzzle *puzzle = cg_own_puzzle_of(instance->game);
    cg_play *play = g_new(cg_play, 1);
    *play = (cg_play){.puzzle = puzzle, .referee = cg_own_helper(puzzle)};
    if (!play->referee->pid)
        start_referee(puzzle, play->referee);
    const char *text = cg_own_case_parts(instance).input.bytes;
    g_autofree char *parameters = puzzle->game.rivals ? cg_contest_parameters(text) : NULL;
    cg_dialogue_plan plan = {.instance = parameters ? parameters : text,
                             .players = cg_case_seating(instance).players,
                             .score_key = puzzle->manifest.values[CG_SCORE],
                             .disqualified_score = puzzle->manifest.disqualified_score};
    play->dialogue = cg_dialogue_new(plan, play->referee->texts[CG_INPUT]);
    await_step(play, CG_PROGRAM_SECONDS, step);
    return play;
}

static void note_time(cg_play *play, long us) {
    play->us = us;
}

static void take_answer(cg_play *play, const char *answer, size_t size, cg_step *step) {
    cg_dialogue_answer(play->dialogue, answer, size, play->us);
    await_step(play, CG_PROGRAM_SECONDS, step);
}

static void forfeit(cg_play *play, cg_step *step) {
    cg_dialogue_time_out(play->dialogue);
    await_step(play, play->puzzle->game.rivals ? CG_PROGRAM_SECONDS : FORFEIT_SECONDS, step);
}

static void draw(cg_play *play, cg_frame *frame) {
    frame->text = cg_dialogue_frame(play->dialogue);
}

static bool is_ready_for_more(cg_child *jvm) {
    g_autoptr(GString) rest = g_string_new("");
    gint64 deadline = seconds_from_now(END_GAME_SECONDS);
    cg_message_write(jvm->texts[CG_INPUT], END_GAME, "");
    while (!g_str_has_suffix(rest->str, GAME_ENDED)) {
        g_string_erase(rest, 0, (gssize)(rest->len - MIN(rest->len, sizeof GAME_ENDED)));
        if (cg_program_read(jvm, rest, deadline) != CG_PROGRAM_WROTE)
            return false;
    }
    g_string_truncate(jvm->texts[CG_ERRORS], 0);
    return true;
}

static void end_game(cg_play *play) {
    bool lasts = cg_manifest_is_sdk(&play->puzzle->manifest) && !play->broke &&
                 ++play->puzzle->games_served < GAMES_A_JVM;
    if (!lasts || !is_ready_for_more(play->referee))
        cg_child_end(play->referee);
    cg_dialogue_free(play->dialogue);
    g_free(play->cause);
    g_free(play);
}

void cg_make_refereed_game(cg_game *game) {
    game->start = start_game;
    game->answer = take_answer;
    game->end = end_game;
    game->draw = draw;
    game->note_time = note_time;
    game->forfeit = forfeit;
}
