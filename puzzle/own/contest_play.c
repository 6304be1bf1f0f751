/* Plays a contest. That is a game with a referee, unless its case is a saved game.
 *
 * Bots that search against the clock never play the same game twice. So in a saved game the referee
 * gets the saved answers of every seat, and the bot gets the input that it had then. Only its last
 * answer is its own, so that the referee can say whether that one is allowed. The game ends there,
 * as a draw if the bot has no fault. If the referee does not repeat itself, the bot still gets the
 * saved input.
 *
 * A bot that has answered otherwise than it did gets input that does not follow from its moves. If
 * it remembers those, it may fail through no fault of its own. So from then on only the saved fault
 * counts, on its own turn. Figures that it adds to an answer, such as "sims=500", are no
 * difference. */
#include "puzzle/own/contest.h"

#include "puzzle/own/standings.h"

typedef struct contest {
    cg_game refereed; /* only its functions */
    cg_play *play;
    cg_saved_game *saved; /* NULL for any other case; the rest is then unused */
    int seat;
    guint answered[CG_MAX_SEATS];
    bool has_strayed;  /* before its last turn */
    bool ends_alike;   /* its last answer is the saved one */
    bool is_alone;     /* the referee has left the saved game */
    GString *messages; /* since the bot's last turn */
    double scores[CG_MAX_SEATS];
    const char *disqualifications[CG_MAX_SEATS];
} contest;

static void add_message(contest *game, const char *message) {
    if (message && *message)
        g_string_append_printf(game->messages, "%s%s", game->messages->len ? "\n" : "", message);
}

/* NULL is no answer. */
static void tell_referee(contest *game, const char *answer, size_t size, cg_step *step) {
    *step = (cg_step){0};
    if (answer)
        game->refereed.answer(game->play, answer, size, step);
    else
        game->refereed.forfeit(game->play, step);
    add_message(game, step->messages);
}

static const char *next_saved_answer(contest *game, int seat) {
    return cg_string_at(game->saved->answers[seat], game->answered[seat]++);
}

static void finish(contest *game, bool has_fault, cg_step *step) {
    game->scores[game->seat] = has_fault ? -1 : 0;
    add_message(game, has_fault
                          ? "The saved game ends here."
                          : "The saved game ends here, with no fault. That counts as a draw.");
    *step = (cg_step){.status = CG_RANKED,
                      .messages = game->messages->str,
                      .scores = game->scores,
                      .disqualifications = game->disqualifications};
}

static void judge_last_answer(contest *game, cg_step *step) {
    const char **cause = &game->disqualifications[game->seat];
    if (!game->is_alone && step->status == CG_RANKED)
        *cause = step->disqualifications[game->seat];
    if (game->is_alone && game->ends_alike && g_strcmp0(game->saved->fault, CG_DISQUALIFIED) == 0)
        *cause = "it gave the answer for which it was disqualified in the saved game";
    finish(game, *cause != NULL, step);
}

/* Takes the referee's step, and makes it the bot's next one. */
static void go_on(contest *game, cg_step *step) {
    while (!game->is_alone && step->status == CG_CONTINUE && step->seat != game->seat) {
        const char *answer = next_saved_answer(game, step->seat);
        game->refereed.note_time(game->play, 0);
        tell_referee(game, answer, answer ? strlen(answer) : 0, step);
    }
    if (step->status == CG_GAME_BROKE)
        return;
    if (game->answered[game->seat] == game->saved->turns->len) {
        judge_last_answer(game, step);
        return;
    }
    cg_saved_turn turn =
        g_array_index(game->saved->turns, cg_saved_turn, game->answered[game->seat]);
    if (!game->is_alone && (step->status != CG_CONTINUE || strcmp(step->input, turn.input) != 0)) {
        game->is_alone = true;
        add_message(game, "The referee does not repeat the saved game, so from here on the bot "
                          "only gets the saved input.");
    }
    if (game->is_alone)
        *step = (cg_step){.seat = game->seat,
                          .input = turn.input,
                          .answer_lines = turn.answer_lines,
                          .limit_ms = turn.limit_ms};
    step->messages = game->messages->str;
}

static cg_play *start(const cg_case *instance, cg_rules rules, cg_step *step) {
    contest *game = g_new0(contest, 1);
    cg_seating seating = cg_contest_seating(instance);
    cg_make_refereed_game(&game->refereed);
    game->play = game->refereed.start(instance, rules, step);
    game->seat = seating.seat;
    game->messages = g_string_new("");
    game->saved = seating.is_saved ? cg_saved_game_read(instance, NULL) : NULL;
    if (game->saved) {
        add_message(game, step->messages);
        go_on(game, step);
    }
    return (cg_play *)game;
}

/* Each command of an answer, up to its first word that is a figure for people to read: one that
 * mixes digits with letters or "=", or has a fraction. */
static char *commands_of(const char *answer) {
    g_autoptr(GRegex) figures =
        g_regex_new("[ \t][^\\s;]*(\\d[^\\d\\s;,-]|[^\\d\\s;,-]\\d)[^;\\n]*", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(figures, answer, -1, 0, "", 0, NULL);
}

static bool are_alike(const char *saved, const char *answer) {
    g_autofree char *before = saved ? commands_of(saved) : NULL;
    g_autofree char *now = commands_of(answer);
    return g_strcmp0(before, now) == 0;
}

static void answer(cg_play *play, const char *text, size_t size, cg_step *step) {
    contest *game = (contest *)play;
    if (!game->saved) {
        game->refereed.answer(game->play, text, size, step);
        return;
    }
    const char *saved = next_saved_answer(game, game->seat);
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)size);
    bool is_last = game->answered[game->seat] == game->saved->turns->len;
    game->ends_alike = are_alike(saved, valid);
    game->has_strayed |= !is_last && !game->ends_alike;
    g_string_truncate(game->messages, 0);
    if (!game->is_alone)
        tell_referee(game, is_last ? text : saved, is_last ? size : strlen(saved), step);
    go_on(game, step);
}

static void forfeit(cg_play *play, cg_step *step) {
    contest *game = (contest *)play;
    if (!game->saved) {
        game->refereed.forfeit(game->play, step);
        return;
    }
    game->answered[game->seat]++;
    g_string_truncate(game->messages, 0);
    finish(game, true, step);
}

/* Once the bot has left the saved game, the saved verdict on the saved turn may be the old fault,
 * or come from input that does not fit. A timeout counts, and so does the same illegal answer. For
 * another answer nobody can tell, nor if the referee gives no reason, as it may have put the bot
 * out for an earlier answer. The pool decides on a crash, by its kind. */
static cg_blame blame(cg_play *play, const char *verdict) {
    const contest *game = (const contest *)play;
    if (!game->saved || !game->has_strayed)
        return (cg_blame){0};
    bool is_saved_fault = game->answered[game->seat] == game->saved->turns->len &&
                          g_strcmp0(verdict, game->saved->fault) == 0;
    bool is_in_doubt = strcmp(verdict, CG_CRASH) == 0;
    if (strcmp(verdict, CG_DISQUALIFIED) == 0)
        is_in_doubt =
            !game->ends_alike || g_strcmp0(game->disqualifications[game->seat], CG_NO_REASON) == 0;
    if (is_saved_fault && !is_in_doubt)
        return (cg_blame){0};
    return (cg_blame){.excuse = "it had answered otherwise than in the saved game, so its input "
                                "did not follow from its own moves",
                      .undecided = is_saved_fault};
}

static void note_time(cg_play *play, long us) {
    const contest *game = (const contest *)play;
    game->refereed.note_time(game->play, us);
}

static void draw(cg_play *play, cg_frame *frame) {
    const contest *game = (const contest *)play;
    if (!game->is_alone)
        game->refereed.draw(game->play, frame);
}

static void end(cg_play *play) {
    contest *game = (contest *)play;
    game->refereed.end(game->play);
    g_clear_pointer(&game->saved, cg_saved_game_free);
    g_string_free(game->messages, TRUE);
    g_free(game);
}

void cg_make_contest(cg_game *game) {
    game->start = start;
    game->answer = answer;
    game->end = end;
    game->draw = draw;
    game->note_time = note_time;
    game->forfeit = forfeit;
    game->blame = blame;
    game->seating = cg_contest_seating;
}
