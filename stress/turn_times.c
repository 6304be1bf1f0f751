/* Finds the turn that is nearest its limit in several plays of one case. The turn is 0 if the plays
 * share none. */
#include "stress/climb.h"

#include <stdlib.h>

cg_turn_time cg_time_of_turn(const cg_game *game, const cg_match *play, guint turn) {
    cg_turn played = g_array_index(play->turns, cg_turn, turn);
    int usual_ms = turn ? game->later_turn_ms : game->first_turn_ms;
    return (cg_turn_time){.turn = turn + 1,
                          .us = played.own_us,
                          .limit_us = 1000L * (played.limit_ms ? played.limit_ms : usual_ms)};
}

static int compare_times(const void *first, const void *second) {
    double a = cg_share(*(const cg_turn_time *)first), b = cg_share(*(const cg_turn_time *)second);
    return (a > b) - (a < b);
}

/* An excused timeout is no finding, so it must not end up as the slowest turn. */
static guint turns_that_count(const cg_match *play) {
    return play->turns->len - (cg_match_ended_in(play, CG_TIMEOUT) && play->excuse->len);
}

/* Each turn counts with the time that has this rank among its plays, from 0. After the last turn
 * that is 25% slower than the previous such leap, there is little to gain by playing on. */
static cg_turn_time slowest_turn(const cg_game *game, cg_match *const *plays, int count, int rank,
                                 guint from, guint to) {
    for (int i = 0; i < count; i++)
        to = MIN(to, turns_that_count(plays[i]));
    g_autofree cg_turn_time *times = g_new(cg_turn_time, (gsize)count);
    cg_turn_time slowest = {0}, last_leap = {0};
    for (guint turn = from; count && turn < to; turn++) {
        for (int i = 0; i < count; i++)
            times[i] = cg_time_of_turn(game, plays[i], turn);
        qsort(times, (size_t)count, sizeof *times, compare_times);
        if (!slowest.turn || cg_share(times[rank]) > cg_share(slowest))
            slowest = times[rank];
        if (!last_leap.turn || cg_share(times[rank]) > 1.25 * cg_share(last_leap))
            last_leap = times[rank];
    }
    slowest.enough_turns = (int)last_leap.turn;
    return slowest;
}

cg_turn_time cg_least_time(const cg_game *game, cg_match *const *plays, int count, bool later) {
    return slowest_turn(game, plays, count, 0, later, later ? G_MAXUINT : 1);
}

cg_turn_time cg_median_time(const cg_game *game, cg_match *const *plays, int count) {
    return slowest_turn(game, plays, count, count / 2, 0, G_MAXUINT);
}
