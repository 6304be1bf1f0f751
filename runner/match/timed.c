#include "runner/match/timed.h"

#include "core/case.h"
#include "runner/match/bot_process.h"
#include "runner/match/coverage.h"
#include "runner/match/recorder.h"
#include "runner/process/footprint.h"
#include "runner/process/pause.h"
#include "runner/process/supervisor.h"

#include <stdio.h>
#include <sys/wait.h>

enum { GRACE_US = 50000, GRACE_TURNS = 2 };

typedef struct match_state {
    cg_bot_process bot;
    const char *program;
    int most_turns;
    cg_match *match;
    cg_wait_end last_wait;
    gint64 charged_us; /* the last turn's time, as it was held against the limit */
    bool ended, forfeited;
    int overruns;
    char cause[200];
} match_state;

/* What one turn may take. A limit of 0 is none. */
typedef struct allowance {
    int limit_ms, start_up_ms;
    gint64 limit_us;   /* those two together */
    gint64 allowed_us; /* with any grace that is left */
    bool has_grace;
    bool is_spent; /* a bank of time has run out */
} allowance;

static allowance allowance_for(const match_state *state, const cg_step *step) {
    const cg_player *player = state->bot.player;
    const cg_limits *limits = &player->limits;
    bool first = !state->match->turns->len;
    bool chosen = first ? limits->first_is_chosen : limits->later_is_chosen;
    bool from_bank = step->has_bank && !chosen;
    if (from_bank && step->limit_ms < 1)
        return (allowance){.is_spent = true};
    allowance time = {.limit_ms = first ? limits->first_turn_ms : limits->later_turn_ms};
    if (step->limit_ms && !chosen)
        time.limit_ms = step->limit_ms;
    if (first && time.limit_ms && !state->bot.runtime)
        time.start_up_ms = cg_player_start_up_ms(player);
    time.has_grace = time.limit_ms && limits->grace && !from_bank;
    time.limit_us = (time.limit_ms + (gint64)time.start_up_ms) * 1000;
    time.allowed_us =
        time.limit_us + (time.has_grace && state->overruns < GRACE_TURNS ? GRACE_US : 0);
    return time;
}

static void explain_timeout(match_state *state, allowance time, const cg_delay *delay) {
    if (time.is_spent) {
        g_strlcpy(state->cause, "its bank of time was used up", sizeof state->cause);
        return;
    }
    char start_up[40] = "";
    if (time.start_up_ms)
        snprintf(start_up, sizeof start_up, " and %d ms for start-up", time.start_up_ms);
    const char *grace =
        state->overruns < GRACE_TURNS ? " and 50 ms of grace" : ", for the third time";
    gint64 wall = delay->last_look - delay->start;
    snprintf(state->cause, sizeof state->cause,
             "%s within %d ms%s%s; of %.0f ms it computed for about %.0f, and the machine "
             "held it up for %.0f",
             state->bot.takes_turns ? "no answer" : "it did not end", time.limit_ms, start_up,
             time.has_grace ? grace : "", (double)wall / 1000, (double)delay->cpu_us / 1000,
             (double)delay->machine_us / 1000);
}

static uint32_t as_turn_time(gint64 us) {
    return (uint32_t)CLAMP(us, 0, G_MAXINT32);
}

static void add_turn(cg_match *match, cg_turn turn, bool printed_ahead) {
    cg_outcome *outcome = &match->outcome;
    turn.stderr_end = outcome->stderr_total;
    turn.starts_end = match->error_starts->len;
    g_array_append_val(match->turns, turn);
    outcome->delay_us += turn.delay_us;
    if (printed_ahead && !outcome->early_answers++)
        outcome->first_early_turn = (int)match->turns->len;
    if (turn.late && !outcome->excused_overruns++)
        outcome->first_excused_turn = (int)match->turns->len;
    outcome->machine_delay_us += turn.late ? turn.delay_us : 0;
}

/* Sends a turn's input, waits for the answer, and holds its time against the limit.
 *
 * An answer that was there before its input takes no time. One that comes past the limit is judged
 * on the bot's own time, which is the wall time less the machine's delay (see delay.h). If that is
 * past the limit too, the turn uses up some grace or is a timeout. Otherwise it is only marked as
 * `late`, and the game goes on: whether it is excused takes another play (see soundness.h). */
static cg_wait_end time_turn(match_state *state, const cg_step *step, size_t input_size,
                             gint64 start) {
    cg_bot_process *bot = &state->bot;
    allowance time = allowance_for(state, step);
    bool early = cg_answer_is_ready(&bot->reader, step->answer_lines);
    if (bot->takes_turns)
        cg_streams_send(bot->streams, step->input);
    else
        cg_streams_send_all(bot->streams, step->input, input_size);
    g_auto(cg_delay) delay = cg_delay_begin(start, cg_clock_us(), time.limit_us,
                                            !state->match->turns->len && !bot->runtime);
    cg_wait_end ending =
        time.is_spent ? CG_TIMED_OUT
                      : cg_bot_process_await(bot, step->answer_lines, &delay, time.allowed_us);
    gint64 wall_us = early ? 0 : cg_clock_us() - start, start_up_us = time.start_up_ms * 1000L;
    cg_bot_process_read_errors(bot);

    gint64 charged_us = wall_us;
    bool late = false;
    if (ending == CG_ANSWERED && time.limit_us && wall_us > time.limit_us) {
        cg_delay_look(&delay, bot->pid, start + wall_us, true);
        charged_us -= delay.machine_us;
        if (charged_us > time.allowed_us) {
            ending = CG_TIMED_OUT;
        } else {
            state->overruns += charged_us > time.limit_us;
            late = charged_us <= time.limit_us || wall_us > time.allowed_us;
        }
    }
    if (ending == CG_TIMED_OUT)
        explain_timeout(state, time, &delay);
    if (ending == CG_ANSWERED && start_up_us)
        state->match->outcome.start_up_us = CLAMP(wall_us - time.limit_ms * 1000L, 0, start_up_us);
    state->charged_us = MAX(charged_us - start_up_us, 0);
    state->match->outcome.has_bank = step->has_bank;
    /* With no input to wait for, a bot is right to print ahead. */
    add_turn(state->match,
             (cg_turn){.latency_us = as_turn_time(wall_us),
                       .own_us = as_turn_time(wall_us - delay.machine_us - start_up_us),
                       .delay_us = as_turn_time(MIN(delay.machine_us, wall_us)),
                       .cpu_us = as_turn_time(delay.cpu_us),
                       .late = late,
                       .limit_ms = time.limit_ms ? time.limit_ms : MAX(step->limit_ms, 0)},
             early && input_size);
    if (ending != CG_ANSWERED || !bot->takes_turns)
        return ending;
    return cg_bot_process_over_memory(bot, wall_us) ? CG_OVER_MEMORY : CG_ANSWERED;
}

static void forfeit(match_state *state, cg_position *position, const char *verdict,
                    const char *expected) {
    state->forfeited = position->step.status == CG_CONTINUE;
    cg_position_forfeit(position, verdict, state->cause, expected);
}

/* Ends the bot's processes, and forfeits the game if they are what lost it. */
static void end_bot(match_state *state, cg_position *position) {
    cg_exit_info exit_info = cg_bot_process_end(&state->bot, state->last_wait);
    int memory_mb = state->bot.player->limits.memory_mb;
    bool takes_turns = state->bot.takes_turns;
    state->ended = true;
    state->match->outcome.peak_kb = exit_info.peak_kb;
    if (position->step.status == CG_GAME_BROKE)
        return;
    if (state->last_wait == CG_OVER_MEMORY ||
        (memory_mb && exit_info.peak_kb > memory_mb * 1024L)) {
        snprintf(state->cause, sizeof state->cause, "it held more than %d MB of memory", memory_mb);
        forfeit(state, position, CG_MEMORY, "an answer within that limit");
    } else if (state->last_wait == CG_EXITED ||
               (state->last_wait == CG_ANSWERED && !takes_turns && exit_info.status)) {
        g_autofree char *how = cg_describe_status(exit_info.status);
        state->match->outcome.killed_by =
            WIFSIGNALED(exit_info.status) ? WTERMSIG(exit_info.status) : 0;
        snprintf(state->cause, sizeof state->cause, "it %s%s", how,
                 takes_turns ? " before it answered" : "");
        forfeit(state, position, CG_CRASH,
                takes_turns ? "an answer with a line end" : "an exit with status 0");
    } else if (state->last_wait == CG_TIMED_OUT) {
        forfeit(state, position, CG_TIMEOUT,
                takes_turns ? "an answer with a line end, flushed"
                            : "its output, and then an exit");
    } else if (state->last_wait == CG_FLOODED) {
        snprintf(state->cause, sizeof state->cause, "it printed more than the limit of %d MiB",
                 CG_MAX_IN_OUT_MIB);
        forfeit(state, position, CG_BAD_OUTPUT, "less output");
    }
}

/* The clock starts here, when the input is ready. The first turn includes the bot's start-up. */
static cg_answer ask_bot(cg_position *position, void *data) {
    match_state *state = data;
    cg_bot_process *bot = &state->bot;
    const cg_game *game = position->game;
    state->match->outcome.cut_short = state->most_turns && position->turns == state->most_turns;
    if (state->match->outcome.cut_short)
        return (cg_answer){0};
    size_t input_size = strlen(position->step.input);
    if (bot->takes_turns)
        g_string_append(state->match->sent, position->step.input);
    if (!bot->pid && !bot->runtime)
        cg_shed_footprint();
    if (bot->pid &&
        game->kind != CG_BUILT_IN) /* The wait for the game may have used up the notice. */
        bot->exited = cg_bot_process_has_exited(bot);
    gint64 start = cg_clock_us();
    if (!bot->pid && !cg_bot_process_start(bot, state->program))
        return (cg_answer){0};
    state->last_wait = time_turn(state, &position->step, input_size, start);
    if (state->last_wait != CG_ANSWERED)
        return (cg_answer){0};
    if (game->note_time)
        game->note_time(position->play, state->charged_us);
    if (bot->takes_turns)
        return cg_answer_take(&bot->reader, position);
    end_bot(state, position);
    return (cg_answer){.text = bot->reader.output->str, .size = bot->reader.output->len};
}

static void note_ending(cg_match *match, const cg_position *position) {
    const cg_step *step = &position->step;
    cg_blame blame = cg_position_blame(position);
    bool lost = step->status == CG_LOST;
    match->outcome.unsettled = step->unsettled;
    match->outcome.undecided = blame.undecided;
    match->outcome.verdict = lost || step->status == CG_WON ? step->verdict : NULL;
    match->outcome.cut_short = match->outcome.cut_short && step->status == CG_CONTINUE;
    match->outcome.case_is_invalid = step->case_is_invalid;
    match->outcome.spoils_only_case = step->spoils_only_case;
    match->outcome.has_score = step->has_score;
    match->outcome.score = step->score;
    g_string_assign(match->cause, step->cause);
    g_string_assign(match->expected, lost ? step->expected : "");
    g_string_assign(match->excuse, blame.excuse ? blame.excuse : "");
}

/* Quick turns are not measured one by one, but their delays can add up to change a score or empty a
 * bank of time. */
static void measure_whole_game(const match_state *state, const cg_position *position) {
    cg_outcome *outcome = &state->match->outcome;
    if (position->step.has_score || (outcome->has_bank && state->last_wait == CG_TIMED_OUT))
        outcome->delay_us = MAX(outcome->delay_us, cg_delay_since_start(state->bot.pid));
}

/* Some referees end a game only by a timeout, and call it a win with the score so far. */
static void tell_game_of_forfeit(cg_position *position, cg_match *match) {
    cg_step ending = {0};
    position->game->forfeit(position->play, &ending);
    cg_transcript_add_text(match->transcript, match->transcript->messages, ending.messages, -1);
    match->outcome.referee_calls_it_won = ending.status == CG_WON;
    position->step.has_score = ending.status == CG_WON && ending.has_score;
    position->step.score = ending.score;
}

static void play(match_state *state, cg_position *position, const char *setup) {
    cg_match *match = state->match;
    if (cg_bot_process_open(&state->bot, setup)) {
        g_string_assign(match->sent, state->bot.streams->queue->str);
        cg_play_recorded(position, ask_bot, state, match->transcript);
    }
    if (match->turns->len && !state->ended) {
        measure_whole_game(state, position);
        match->outcome.input_unread = state->last_wait == CG_TIMED_OUT &&
                                      cg_streams_have_unread(state->bot.streams, match->sent->len);
        end_bot(state, position);
    }
    if (match->turns->len)
        cg_bot_process_read_rest(&state->bot, position->step.status == CG_LOST);
    if (g_strcmp0(position->step.verdict, CG_CRASH) == 0 &&
        cg_player_ran_out_of_memory(state->bot.player, match->errors->str))
        cg_position_forfeit(position, CG_MEMORY,
                            "its runtime ran out of the memory that it may use",
                            "an answer within that limit");
    if (state->forfeited && position->game->forfeit)
        tell_game_of_forfeit(position, match);
    if (!match->outcome.killed_by && !state->bot.player->keeps_input)
        g_string_truncate(match->sent, 0);
    match->outcome.stalled = state->last_wait == CG_STALLED;
    if (state->bot.player->traced)
        cg_collect_counters(match->blocks);
    cg_bot_process_close(&state->bot);
}

cg_match *cg_play_timed(const cg_match_request *request, const char *program, cg_runtime *runtime) {
    const cg_case *instance = request->instance;
    gint64 start = cg_clock_us();
    cg_match *match = cg_match_new();
    match_state state = {.bot = {.player = request->player,
                                 .match = match,
                                 .runtime = runtime,
                                 .takes_turns = instance->game->kind != CG_IN_OUT},
                         .program = program,
                         .most_turns = request->most_turns,
                         .match = match};
    g_autofree char *setup = cg_case_print(instance, CG_FORM_SETUP);
    cg_position position = cg_position_start(instance, request->rules);
    if (request->player && position.step.status == CG_CONTINUE)
        play(&state, &position, setup);
    note_ending(match, &position);
    cg_position_end(&position);
    match->outcome.warm = runtime != NULL;
    match->outcome.wall_us = cg_clock_us() - start;
    return match;
}
