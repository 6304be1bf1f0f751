#include "core/fall2/blame.h"

#include "core/fall2/solve.h"

#include <string.h>

typedef struct review {
    const cg_fall_history *history;
    long budget;
    unsigned reading;
    cg_fall_solution solution; /* the latest */
} review;

/* Plays the moves before `turn`. Under another reading the game may end sooner. */
static cg_fall_end replay_until(const review *r, int turn, cg_fall_position *position) {
    cg_fall_end end = CG_FALL_GOES_ON;
    *position = cg_fall_opening(r->history->fall);
    position->reading = r->reading;
    while (position->turn < turn && end == CG_FALL_GOES_ON)
        end = cg_fall_play(position, r->history->moves[position->turn - 1], &(cg_fall_events){0});
    return end;
}

/* Returns where one of them was, or 0 if there are none. Those of the first turn are not new. */
static cg_spot remove_new_rocks(cg_fall_position *position) {
    cg_spot removed = 0;
    for (int rock = CG_FALL_ROCKS; rock--;) {
        if (position->arrivals[rock].turn == position->turn && position->turn > 1) {
            removed = position->pieces.rocks[rock];
            position->pieces.rocks[rock] = 0;
        }
    }
    return removed;
}

static cg_fall_outlook against_rocks_shown(review *r, cg_fall_position position) {
    memset(position.arrivals, 0, sizeof position.arrivals);
    cg_fall_solve(&position, 0, r->budget, &r->solution);
    return r->solution.outlook;
}

/* A new rock can also save a lost position, so it is the last winnable one that counts. Only a new
 * rock can do either, so the turns between are passed over. For the bot's own loss, the turn is one
 * from which on no new rock is to blame. */
static cg_fall_blame look_back(review *r, int last) {
    bool sure = true;
    for (int turn = last; turn >= 1; turn--) {
        cg_fall_position with, without;
        replay_until(r, turn, &with);
        without = with;
        cg_spot rock = remove_new_rocks(&without);
        if (!rock && turn != 1 && turn != last)
            continue;
        cg_fall_outlook outlook = against_rocks_shown(r, with);
        if (outlook == CG_FALL_WINNABLE)
            return (cg_fall_blame){.cause = CG_FALL_OWN, .turn = turn};
        sure = sure && (outlook == CG_FALL_LOST || (!rock && turn != 1));
        outlook = rock ? against_rocks_shown(r, without) : CG_FALL_LOST;
        if (outlook == CG_FALL_WINNABLE && sure)
            return (cg_fall_blame){.cause = CG_FALL_AMBUSH, .turn = turn, .rock = rock};
        if (outlook != CG_FALL_LOST)
            return (cg_fall_blame){.cause = CG_FALL_UNDECIDED};
    }
    return (cg_fall_blame){.cause = sure ? CG_FALL_HOPELESS : CG_FALL_UNDECIDED};
}

/* How the position stands after this turn's answer, before any new rock. */
static cg_fall_outlook after_answer(review *r, int turn) {
    cg_fall_position position;
    if (turn == r->history->turns && r->history->forfeit)
        return CG_FALL_LOST;
    cg_fall_end end = replay_until(r, turn + 1, &position);
    if (end != CG_FALL_GOES_ON)
        return end == CG_FALL_WON ? CG_FALL_WINNABLE : CG_FALL_LOST;
    remove_new_rocks(&position);
    return against_rocks_shown(r, position);
}

/* Goes on from a winnable turn, whose solution is the latest, to the answer that gave it up. */
static cg_fall_blame find_answer(review *r, int turn) {
    for (;; turn++) {
        cg_fall_blame blame = {
            .cause = CG_FALL_OWN, .turn = turn, .better = r->solution.line.moves[0]};
        cg_fall_outlook outlook = after_answer(r, turn);
        if (outlook == CG_FALL_UNKNOWN)
            return (cg_fall_blame){.cause = CG_FALL_OWN};
        if (outlook == CG_FALL_LOST)
            return blame;
    }
}

/* The other losses can be avoided even where nothing wins. */
static bool ends_at_wall_or_rock(review *r) {
    cg_fall_position position;
    r->reading = 0;
    return !r->history->forfeit &&
           replay_until(r, r->history->turns + 1, &position) != CG_FALL_ILLEGAL;
}

/* Whether the answer on that turn may have been no mistake, if the event has its other outcome. */
static bool rests_on(review *r, unsigned event, int turn) {
    cg_fall_position ours, theirs;
    r->reading = 0;
    replay_until(r, turn, &ours);
    r->reading = event;
    if (replay_until(r, turn, &theirs) != CG_FALL_GOES_ON)
        return false;
    if (after_answer(r, turn) == CG_FALL_WINNABLE)
        return true;
    if (memcmp(&ours.pieces, &theirs.pieces, sizeof ours.pieces) == 0) {
        cg_fall_cause cause = look_back(r, turn).cause;
        return cause == CG_FALL_AMBUSH || (cause == CG_FALL_HOPELESS && ends_at_wall_or_rock(r));
    }
    /* A rock with no way on is an input that a bot may never get, and may fail to answer. */
    for (int rock = 0; event == CG_ROCK_IN_DEAD_END && rock < CG_FALL_ROCKS; rock++) {
        cg_spot spot = ours.pieces.rocks[rock];
        if (spot && !cg_fall_next(&ours.grid, spot) && !theirs.pieces.rocks[rock])
            return r->history->forfeit && turn == r->history->turns;
    }
    return false;
}

cg_fall_blame cg_fall_find_blame(const cg_fall_history *history, long budget) {
    review r = {.history = history, .budget = budget};
    cg_fall_blame blame = look_back(&r, history->turns);
    if (blame.cause != CG_FALL_OWN)
        return blame;
    blame = find_answer(&r, blame.turn);
    unsigned events =
        history->fall->rock_count ? cg_fall_unsettled_in(cg_fall_episode(history->fall)) : 0;
    for (; events && !blame.event; events &= events - 1) {
        if (rests_on(&r, events & -events, blame.turn ? blame.turn : history->turns)) {
            blame.cause = CG_FALL_UNSETTLED;
            blame.event = events & -events;
        }
    }
    return blame;
}
