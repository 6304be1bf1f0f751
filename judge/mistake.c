/* Finds where a lost game went wrong: the loop that it ended in, and the answer to blame. */
#include "judge/record.h"

#include "runner/match/transcript.h"

#include <string.h>

/* A bot that plays at random repeats a few turns by chance. */
enum { LONGEST_LOOP = 50, FEWEST_LOOPING_TURNS = 10, QUOTED_CHARACTERS = 20 };

static bool same_strings(const GPtrArray *strings, guint a, guint b) {
    return g_strcmp0(cg_string_at(strings, a), cg_string_at(strings, b)) == 0;
}

static bool same_frames(const cg_transcript *played, guint a, guint b) {
    if (b >= played->frames->len)
        return !played->frames->len;
    guint count_a, count_b;
    const cg_piece *first = cg_transcript_pieces(played, a, &count_a);
    const cg_piece *second = cg_transcript_pieces(played, b, &count_b);
    cg_stored_frame from = g_array_index(played->frames, cg_stored_frame, a);
    cg_stored_frame to = g_array_index(played->frames, cg_stored_frame, b);
    return count_a == count_b &&
           (!count_a || memcmp(first, second, count_a * sizeof *first) == 0) &&
           from.first_change + from.change_count == to.first_change + to.change_count &&
           same_strings(played->texts, a, b);
}

/* The turns are counted from 0, and `a` is the earlier. */
static bool same_turns(const cg_transcript *played, guint a, guint b) {
    return same_strings(played->answers, a, b) && same_strings(played->inputs, a, b) &&
           same_strings(played->messages, a, b) && same_frames(played, a, b);
}

cg_loop cg_find_loop(const cg_transcript *played) {
    guint end = played->answers->len;
    cg_loop loop = {0};
    for (guint length = 1; length <= MIN(LONGEST_LOOP, end / 2); length++) {
        guint start = end - length;
        while (start && same_turns(played, start - 1, start - 1 + length))
            start--;
        if (end - start >= MAX(2 * length, FEWEST_LOOPING_TURNS) &&
            (!loop.turns || start + 1 < loop.from))
            loop = (cg_loop){.from = start + 1, .turns = length};
    }
    return loop;
}

/* Follows a game, and solves each position that a turn starts from. */
typedef struct review {
    cg_answer_list left;
    GArray *solutions; /* cg_solution, without answers */
} review;

static cg_answer solve_and_answer(cg_position *position, void *data) {
    review *r = data;
    cg_solution solution = position->game->solve(position->play, false);
    g_array_append_val(r->solutions, solution);
    return cg_next_listed(position, &r->left);
}

static cg_solution solution_before(const GArray *solutions, long turn) {
    return g_array_index(solutions, cg_solution, turn - 1);
}

/* The turn whose answer left a position that no number of turns can win, or 0. */
static long turn_that_gave_up(const GArray *solutions) {
    for (long turn = 1; turn < solutions->len; turn++) {
        cg_solution after = solution_before(solutions, turn + 1);
        if (after.kind == CG_UNWINNABLE)
            return solution_before(solutions, turn).turns && !after.too_late ? turn : 0;
    }
    return 0;
}

/* The first turn from `from` on whose answer is on no fastest win, or 0. */
static long first_slow_turn(const GArray *solutions, long from) {
    for (long turn = from; turn < solutions->len; turn++) {
        cg_solution before = solution_before(solutions, turn);
        cg_solution after = solution_before(solutions, turn + 1);
        if (before.kind == CG_FASTEST &&
            (after.kind == CG_UNWINNABLE ||
             (after.kind == CG_FASTEST && after.turns >= before.turns)))
            return turn;
    }
    return 0;
}

/* An answer as it stands if it is a few plain words, and otherwise in quotation marks. */
static char *quote_answer(const char *answer) {
    if (g_regex_match_simple("^[\\w-]{1,12}( [\\w-]{1,12}){0,3}\\z", answer, G_REGEX_RAW, 0) &&
        g_str_is_ascii(answer))
        return g_strdup(answer);
    glong length = g_utf8_strlen(answer, -1);
    g_autofree char *start = g_utf8_substring(answer, 0, MIN(length, QUOTED_CHARACTERS));
    return g_strdup_printf("\"%s\"%s", start, length > QUOTED_CHARACTERS ? "..." : "");
}

static const char *plural(long count) {
    return count == 1 ? "" : "s";
}

typedef struct blame {
    long turn;
    char *event; /* what happened on that turn */
} blame;

/* Takes `what`, which follows the turn's answer in a sentence. */
static blame blame_answer(const cg_game_result *game, long turn, char *what) {
    g_autofree char *rest = what;
    g_autofree char *answer = quote_answer(cg_string_at(game->replay.played->answers, turn - 1));
    return (blame){.turn = turn, .event = g_strconcat(answer, " ", rest, NULL)};
}

static blame blame_last_turn(const cg_game_result *game, long turn) {
    if (strcmp(game->verdict, CG_MEMORY) == 0)
        return (blame){.turn = turn, .event = g_strdup("the bot uses too much memory")};
    if (!cg_string_at(game->replay.played->answers, turn - 1))
        return (blame){.turn = turn,
                       .event = g_strdup(strcmp(game->verdict, CG_TIMEOUT) == 0
                                             ? "no answer comes in time"
                                             : "the bot ends without an answer")};
    return blame_answer(game, turn,
                        strcmp(game->verdict, CG_BAD_OUTPUT) == 0
                            ? g_strdup("is not a valid answer")
                            : g_strdup_printf("loses at once (%s)", game->verdict));
}

/* The first of: the first wasted move of a final loop; the move that made the case unwinnable; the
 * first wasted move, if the turns ran out; the last turn. */
static blame choose_blame(const cg_game_result *game, const GArray *solutions) {
    bool ran_out = strcmp(game->verdict, CG_TURN_LIMIT) == 0;
    long gave_up = turn_that_gave_up(solutions);
    long looping =
        ran_out && game->why.loop.turns ? first_slow_turn(solutions, game->why.loop.from) : 0;
    if (looping)
        return blame_answer(game, looping,
                            g_strdup_printf("starts a loop of %ld turn%s", game->why.loop.turns,
                                            plural(game->why.loop.turns)));
    if (gave_up)
        return blame_answer(game, gave_up, g_strdup("leaves no way to win"));
    long slow = ran_out ? first_slow_turn(solutions, 1) : 0;
    if (slow)
        return blame_answer(game, slow,
                            g_strdup("is the first answer to waste turns, and they ran out"));
    return blame_last_turn(game, solutions->len);
}

/* The game in which the solver takes over after `kept` of the answers, or NULL if it has no win. */
static cg_transcript *better_game(const cg_case *instance, cg_rules rules, const GPtrArray *answers,
                                  int kept) {
    cg_position position = cg_position_start(instance, rules);
    cg_position_play(&position, cg_next_listed,
                     &(cg_answer_list){.answers = (char *const *)answers->pdata, .count = kept});
    cg_solution solution = position.step.status == CG_CONTINUE
                               ? position.game->solve(position.play, true)
                               : (cg_solution){0};
    cg_position_end(&position);
    g_autofree char **owned = solution.answers;
    if (!solution.turns)
        return NULL;
    g_autofree char **all = g_new(char *, (gsize)(kept + solution.turns));
    for (int turn = 0; turn < kept + solution.turns; turn++)
        all[turn] = turn < kept ? answers->pdata[turn] : owned[turn - kept];
    return cg_transcribe(instance, rules,
                         (cg_answer_list){.answers = all, .count = kept + solution.turns});
}

static char *describe_better(const cg_game *game, const cg_mistake *mistake, cg_solution there) {
    const char *first =
        mistake->better ? cg_string_at(mistake->better->answers, mistake->turn - 1) : NULL;
    if (!first)
        return g_strdup(there.too_late ? "too few turns were left to win from there"
                                       : "no win is known from there");
    g_autofree char *answer = quote_answer(first);
    return game->has_choices ? g_strdup_printf("%s wins in %d", answer, there.turns)
                             : g_strdup_printf("%s is right", answer);
}

static void take_games_own_blame(cg_record *record, const cg_case *instance, cg_rules rules) {
    cg_game_result *game = &record->game;
    cg_answer_list answers = cg_transcript_answers(game->replay.played);
    cg_position position = cg_position_start(instance, rules);
    cg_position_play(&position, cg_next_listed, &answers);
    cg_position_forfeit(&position, game->verdict, "", "");
    cg_blame found = cg_position_blame(&position, 0);
    g_autofree char *safe = found.turn ? quote_answer(found.better) : NULL;
    cg_position_end(&position);
    if (!found.turn || found.turn > (int)game->replay.played->inputs->len)
        return;
    g_autofree char *event =
        found.turn == (int)game->replay.played->inputs->len
            ? blame_last_turn(game, found.turn).event
            : blame_answer(game, found.turn, g_strdup("leaves no way to win")).event;
    game->why.mistake.turn = found.turn;
    game->why.mistake.better = cg_record_transcript(
        record, better_game(instance, rules, game->replay.played->answers, found.turn - 1));
    const GPtrArray *line = game->why.mistake.better ? game->why.mistake.better->answers : NULL;
    /* What was still hidden may spoil every win, or may rescue the answer that was given. */
    if (!line || g_strcmp0(cg_string_at(line, found.turn - 1),
                           cg_string_at(game->replay.played->answers, found.turn - 1)) == 0) {
        game->why.mistake.better = NULL;
        game->why.mistake.why =
            cg_record_printf(record, "%s; %s wins against what was then shown", event, safe);
        return;
    }
    g_autofree char *better = describe_better(
        game->game, &game->why.mistake, (cg_solution){.turns = (int)line->len - found.turn + 1});
    game->why.mistake.why = cg_record_printf(record, "%s; %s", event, better);
}

static void blame_by_solving(cg_record *record, const cg_case *instance, cg_rules rules) {
    cg_game_result *game = &record->game;
    g_autoptr(GArray) solutions = g_array_new(FALSE, FALSE, sizeof(cg_solution));
    review r = {.left = cg_transcript_answers(game->replay.played), .solutions = solutions};
    /* The last turn's answer is not played: it lost, and a transcript may have changed its bytes.
     */
    r.left.count = MIN(r.left.count, (int)game->replay.played->inputs->len - 1);
    cg_position position = cg_position_start(instance, rules);
    cg_position_play(&position, solve_and_answer, &r);
    cg_position_end(&position);
    if (!solutions->len || !solution_before(solutions, 1).turns)
        return;
    blame blamed = choose_blame(game, solutions);
    g_autofree char *event = blamed.event;
    game->why.mistake.turn = blamed.turn;
    game->why.mistake.better = cg_record_transcript(
        record, better_game(instance, rules, game->replay.played->answers, (int)blamed.turn - 1));
    g_autofree char *better =
        describe_better(game->game, &game->why.mistake, solution_before(solutions, blamed.turn));
    game->why.mistake.why = cg_record_printf(record, "%s; %s", event, better);
}

void cg_find_mistake(cg_record *record, const cg_case *instance, cg_rules rules) {
    if (!instance->game->solve || record->game.why.excuse ||
        !record->game.replay.played->inputs->len)
        return;
    if (instance->game->blame)
        take_games_own_blame(record, instance, rules);
    else
        blame_by_solving(record, instance, rules);
}
