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
    gint64 own_us; /* the last turn's time, without what the machine added or start-up is allowed */
    bool ended, forfeited;
    int overruns;
    char cause[200];
} match_state;

static void explain_timeout(match_state *state, int limit_ms, int start_up_ms,
                            const cg_delay *delay) {
    char start_up[40] = "";
    if (start_up_ms)
        snprintf(start_up, sizeof start_up, " and %d ms for start-up", start_up_ms);
    const char *grace =
        state->overruns < GRACE_TURNS ? " and 50 ms of grace" : ", for the third time";
    gint64 wall = delay->last_look - delay->start;
    snprintf(state->cause, sizeof state->cause,
             "%s within %d ms%s%s; of %.0f ms it computed for about %.0f, and the machine "
             "held it up for %.0f",
             state->bot.takes_turns ? "no answer" : "it did not end", limit_ms, start_up,
             state->bot.player->limits.grace ? grace : "", (double)wall / 1000,
             (double)delay->cpu_us / 1000, (double)delay->machine_us / 1000);
}

static void excuse_overrun(cg_match *match, gint64 machine_us) {
    if (!match->outcome.excused_overruns++)
        match->outcome.first_excused_turn = (int)match->turns->len;
    match->outcome.machine_delay_us += machine_us;
}

/* 0 is none. */
static int limit_for(const cg_limits *limits, const cg_step *step, bool first) {
    bool chosen = first ? limits->first_is_chosen : limits->later_is_chosen;
    if (step->limit_ms && !chosen)
        return step->limit_ms;
    return first ? limits->first_turn_ms : limits->later_turn_ms;
}

static cg_wait_end time_turn(match_state *state, const cg_step *step, size_t input_size,
                             gint64 start) {
    cg_bot_process *bot = &state->bot;
    const cg_limits *limits = &bot->player->limits;
    bool first = !state->match->turns->len;
    int limit_ms = limit_for(limits, step, first);
    int start_up_ms = first && limit_ms && !bot->runtime ? cg_player_start_up_ms(bot->player) : 0;
    gint64 limit_us = (limit_ms + (gint64)start_up_ms) * 1000;
    gint64 allowed_us =
        limit_us + (limit_us && limits->grace && state->overruns < GRACE_TURNS ? GRACE_US : 0);

    bool early = cg_answer_is_ready(&bot->reader, step->answer_lines);
    if (bot->takes_turns)
        cg_streams_send(bot->streams, step->input);
    else
        cg_streams_send_all(bot->streams, step->input, input_size);
    g_auto(cg_delay) delay = cg_delay_begin(start, cg_clock_us(), limit_us, first && !bot->runtime);
    cg_wait_end ending = cg_bot_process_await(bot, step->answer_lines, &delay, allowed_us);
    gint64 end = early ? start : cg_clock_us();
    state->own_us = end - start;
    cg_turn turn = {.latency_us = (uint32_t)MIN(end - start, G_MAXINT32),
                    .limit_ms = limit_ms ? limit_ms : step->limit_ms,
                    .stderr_end = state->match->outcome.stderr_total,
                    .starts_end = state->match->error_starts->len};
    g_array_append_val(state->match->turns, turn);
    if (early && !state->match->outcome.early_answers++)
        state->match->outcome.first_early_turn = (int)state->match->turns->len;

    if (ending == CG_ANSWERED && start_up_ms)
        state->match->outcome.start_up_us =
            CLAMP(end - start - limit_ms * (gint64)1000, 0, start_up_ms * (gint64)1000);
    if (ending == CG_ANSWERED && limit_us && end - start > limit_us) {
        cg_delay_look(&delay, bot->pid, end, true);
        state->own_us -= delay.machine_us;
        ending = state->own_us > allowed_us ? CG_TIMED_OUT : CG_ANSWERED;
        state->overruns += ending == CG_ANSWERED && state->own_us > limit_us;
        if (ending == CG_ANSWERED && (state->own_us <= limit_us || end - start > allowed_us))
            excuse_overrun(state->match, delay.machine_us);
    }
    if (ending == CG_TIMED_OUT)
        explain_timeout(state, limit_ms, start_up_ms, &delay);
    state->own_us = MAX(state->own_us - start_up_ms * (gint64)1000, 0);
    g_array_index(state->match->turns, cg_turn, state->match->turns->len - 1).own_us =
        (uint32_t)CLAMP(end - start - delay.machine_us - start_up_ms * (gint64)1000, 0, G_MAXINT32);
    if (ending != CG_ANSWERED || !bot->takes_turns)
        return ending;
    return cg_bot_process_over_memory(bot, end - start) ? CG_OVER_MEMORY : CG_ANSWERED;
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
        state->match->outcome.killed = WIFSIGNALED(exit_info.status);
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
        game->note_time(position->play, (int)MIN((state->own_us + 999) / 1000, G_MAXINT32));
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
    match->outcome.has_score = step->has_score;
    match->outcome.score = step->score;
    g_string_assign(match->cause, step->cause);
    g_string_assign(match->expected, lost ? step->expected : "");
    g_string_assign(match->excuse, blame.excuse ? blame.excuse : "");
}

static void play(match_state *state, cg_position *position, const char *setup) {
    cg_match *match = state->match;
    if (cg_bot_process_open(&state->bot, setup)) {
        g_string_assign(match->sent, state->bot.streams->queue->str);
        cg_play_recorded(position, ask_bot, state, match->transcript);
    }
    if (match->turns->len && !state->ended)
        end_bot(state, position);
    if (match->turns->len)
        cg_bot_process_read_rest(&state->bot, position->step.status == CG_LOST);
    if (g_strcmp0(position->step.verdict, CG_CRASH) == 0 &&
        cg_player_ran_out_of_memory(state->bot.player, match->errors->str))
        cg_position_forfeit(position, CG_MEMORY,
                            "its runtime ran out of the memory that it may use",
                            "an answer within that limit");
    if (state->forfeited && position->game->forfeit)
        cg_transcript_add_text(match->transcript, match->transcript->messages,
                               position->game->forfeit(position->play), -1);
    if (!match->outcome.killed && !state->bot.player->keeps_input)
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
