#include "runner/match/soundness.h"

enum {
    LEAST_DELAY_US = 30000,
    FEWEST_PLAYS = 4,
    FEWEST_CONTESTS = 10, /* one game is among thousands, and any of its seats can spoil it */
    MOST_PLAYS = 40,
    PATIENCE_US = 3 * G_USEC_PER_SEC
};

static cg_turn turn_at(const cg_match *play, guint index) {
    return g_array_index(play->turns, cg_turn, index);
}

/* Whether `other` shows that the bot can do the work of a late turn in time. Its turn must be on
 * time and have done comparable work, as the bot may be slow only now and then: the late turn may
 * have taken twice as long, plus a tenth of the limit in computing and half of it in all. If the
 * other game ended sooner, its last turn is taken. */
static bool vouches_for(const cg_match *other, cg_turn late, guint index) {
    if (other->turns->len <= MIN(index, 1))
        return false;
    cg_turn again = turn_at(other, MIN(index, other->turns->len - 1));
    gint64 limit_us = late.limit_ms * (gint64)1000, twice_us = 2 * (gint64)again.latency_us;
    return !again.late && late.cpu_us <= twice_us + limit_us / 10 &&
           late.own_us <= twice_us + limit_us / 2;
}

static bool is_vouched_for(cg_match *const *plays, int count, cg_turn late, guint index) {
    for (int other = 0; other < count; other++) {
        if (vouches_for(plays[other], late, index))
            return true;
    }
    return false;
}

static bool late_turns_are_excused(cg_match *const *plays, int count) {
    for (int play = 0; play < count; play++) {
        for (guint index = 0; index < plays[play]->turns->len; index++) {
            cg_turn turn = turn_at(plays[play], index);
            if (turn.late && !is_vouched_for(plays, count, turn, index))
                return false;
        }
    }
    return true;
}

/* Over the turns that lasted half their limit, whether the delay was a quarter of the wall time. */
static bool lost_thinking_time(const cg_match *play) {
    gint64 wall_us = 0, delay_us = 0;
    for (guint index = 0; index < play->turns->len; index++) {
        cg_turn turn = turn_at(play, index);
        if (turn.limit_ms && turn.own_us + (gint64)turn.delay_us >= turn.limit_ms * (gint64)500) {
            wall_us += turn.latency_us;
            delay_us += turn.delay_us;
        }
    }
    return 4 * delay_us > wall_us;
}

static gint64 time_of_turns(const cg_match *play) {
    gint64 wall_us = 0;
    for (guint index = 0; index < play->turns->len; index++)
        wall_us += turn_at(play, index).latency_us;
    return wall_us;
}

/* Whether the machine took one part in `parts` of all the bot's time, and more than a moment. */
static bool was_slowed(const cg_match *play, int parts) {
    return play->outcome.delay_us >= LEAST_DELAY_US &&
           parts * play->outcome.delay_us > time_of_turns(play);
}

static bool has_same_answers_as_another(cg_match *const *plays, int count, int play) {
    for (int other = 0; other < count; other++) {
        if (other != play && cg_same_answers(plays[play], plays[other]))
            return true;
    }
    return false;
}

/* Whether the play may have ended as it did because the bot had less time than it should. */
static bool ending_is_in_doubt(cg_match *const *plays, int count, int index) {
    const cg_match *play = plays[index];
    if (cg_match_ended_in(play, CG_TIMEOUT))
        return play->outcome.has_bank && was_slowed(play, 10);
    if (cg_match_ended_in(play, CG_CRASH) || cg_match_ended_in(play, CG_MEMORY) ||
        cg_match_ended_in(play, CG_BAD_OUTPUT))
        return false;
    if (lost_thinking_time(play))
        return play->outcome.has_score || cg_match_is_finding(play);
    return play->outcome.has_score && was_slowed(play, 4) &&
           !has_same_answers_as_another(plays, count, index);
}

/* Whether the machine may have changed how the bot in one seat played. */
static bool seat_was_hindered(cg_match *const *seat_plays, int count, int index) {
    return seat_plays[index]->outcome.late_turns || ending_is_in_doubt(seat_plays, count, index);
}

/* With rivals every seat counts alike, as a bot that lost time hands its rivals the game. A fault
 * of any seat stands, unless it came for want of time. Otherwise the first play counts in which no
 * seat was hindered, once the late turns of the others are excused. Which play that is does not
 * depend on who won. */
static int choose_among_contests(cg_match *const *plays, int count) {
    bool is_sound[MOST_PLAYS], are_excused = true;
    for (int play = 0; play < count; play++)
        is_sound[play] = true;
    for (int seat = 0; seat < cg_match_seats(plays[0]); seat++) {
        cg_match *seat_plays[MOST_PLAYS];
        for (int play = 0; play < count; play++)
            seat_plays[play] = (cg_match *)cg_match_in_seat(plays[play], seat);
        for (int play = 0; play < count; play++) {
            if (cg_match_is_finding(seat_plays[play]) &&
                !ending_is_in_doubt(seat_plays, count, play))
                return play;
            is_sound[play] = is_sound[play] && !seat_was_hindered(seat_plays, count, play);
        }
        are_excused = are_excused && late_turns_are_excused(seat_plays, count);
    }
    gint64 spent_us = 0;
    for (int play = 0; play < count; play++) {
        if (is_sound[play] && are_excused)
            return play;
        spent_us += plays[play]->outcome.wall_us;
    }
    return count >= MOST_PLAYS || (count >= FEWEST_CONTESTS && spent_us >= PATIENCE_US)
               ? CG_TOO_BUSY
               : CG_PLAY_AGAIN;
}

/* Most contest bots search until their time is nearly up. A busy machine does not make such a bot
 * later: it makes it do less. So taking the measured delay off a turn proves nothing, and the case
 * is played again until one of these holds.
 *
 * - A play was lost, and not for want of time to think. That loss counts.
 * - Each turn that was late by the wall clock was on time in another play, and some play has an
 *   ending that the machine did not shape. A bot whose budget is past the limit is late every time,
 *   so it never gets this far.
 *
 * An ending is in doubt if the machine took much of a searching bot's time, and the game was lost
 * or has a score. So is the score of any other bot that was slowed, until two plays with the same
 * answers show that time makes no difference to it. A win with no score is a win, but it cannot
 * stand in for a doubtful loss unless the bot had its time. */
int cg_choose_reliable_play(cg_match *const *plays, int count) {
    if (plays[count - 1]->rivals->len && plays[count - 1]->outcome.verdict)
        return choose_among_contests(plays, count);
    int sound = CG_PLAY_AGAIN;
    bool lost = false;
    gint64 spent_us = 0;
    for (int play = 0; play < count; play++) {
        bool finding = cg_match_is_finding(plays[play]);
        bool in_doubt = ending_is_in_doubt(plays, count, play);
        if (!plays[play]->outcome.verdict || (finding && !in_doubt))
            return play;
        lost = lost || finding;
        if (sound < 0 && !in_doubt && !(lost && lost_thinking_time(plays[play])))
            sound = play;
        spent_us += plays[play]->outcome.wall_us;
    }
    if (sound >= 0 && late_turns_are_excused(plays, count))
        return sound;
    bool gives_up = count >= MOST_PLAYS || (count >= FEWEST_PLAYS && spent_us >= PATIENCE_US);
    return gives_up ? CG_TOO_BUSY : CG_PLAY_AGAIN;
}

char *cg_describe_hindrance(const cg_match *game) {
    const cg_match *play = game;
    for (guint i = 0; i < game->rivals->len; i++) {
        const cg_match *rival = game->rivals->pdata[i];
        if (rival->outcome.late_turns > play->outcome.late_turns ||
            (!play->outcome.late_turns && rival->outcome.delay_us > play->outcome.delay_us))
            play = rival;
    }
    if (!play->outcome.late_turns)
        return g_strdup_printf("other programs held the bot up for %.0f of its %.0f ms",
                               (double)play->outcome.delay_us / 1000,
                               (double)time_of_turns(play) / 1000);
    cg_turn late = turn_at(play, (guint)play->outcome.first_late_turn - 1);
    return g_strdup_printf("turn %d took %.0f ms against a limit of %d, and for %.0f of them the "
                           "bot had to wait",
                           play->outcome.first_late_turn, late.latency_us / 1000.0, late.limit_ms,
                           late.delay_us / 1000.0);
}
