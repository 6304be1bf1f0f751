/* Plays one game with the referee inside the bot's reads and writes.
 *
 * The bot's main is called once for the whole game. Each answer is played as it is written, which
 * makes the next input ready, and the write that ends the game jumps back out of the bot. */
#include "fuzz/arena/arena.h"

#include "runner/match/answers.h"

#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { TICK_MS = 250 };

static struct {
    cg_position position;
    cg_answer_reader answers;
    GString *input; /* all that has been sent, of which the bot has read `read` bytes */
    size_t read;
    jmp_buf over;
    /* For the watchdog: what the turn may still take, or 0 between games. */
    volatile sig_atomic_t ms_left;
} game;

/* The engine saves the case of an abort, and cgrig starts it again. There is only one abort: a
 * second, in libFuzzer's other thread, would end the process before the case is saved. Counting
 * ticks, and not reading a clock, leaves out the time for which the process was stopped. */
static void tick(G_GNUC_UNUSED int signal) {
    if (!game.ms_left)
        return;
    game.ms_left -= TICK_MS;
    if (!game.ms_left)
        abort();
}

/* A timer does not survive a fork, so this waits for the first game, which AFL++ plays in a child.
 * libFuzzer has SIGALRM. */
static void start_watchdog(void) {
    timer_t timer;
    struct timespec interval = {.tv_nsec = TICK_MS * 1000000L};
    sigaction(SIGRTMAX, &(struct sigaction){.sa_handler = tick, .sa_flags = SA_RESTART}, NULL);
    timer_create(CLOCK_MONOTONIC,
                 &(struct sigevent){.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGRTMAX}, &timer);
    timer_settime(timer, 0, &(struct itimerspec){.it_interval = interval, .it_value = interval},
                  NULL);
}

void cg_bot_forfeits(const char *verdict) {
    cg_position_forfeit(&game.position, verdict, "", "");
    _longjmp(game.over, 1);
}

/* In a real game, a bot that reads before it has answered waits until its time is up. */
ssize_t cg_bot_reads(char *buffer, size_t size) {
    if (size && game.read == game.input->len)
        cg_bot_forfeits(CG_TIMEOUT);
    size = MIN(size, game.input->len - game.read);
    memcpy(buffer, game.input->str + game.read, size);
    game.read += size;
    return (ssize_t)size;
}

ssize_t cg_bot_writes(const char *bytes, size_t size) {
    cg_position *position = &game.position;
    cg_answer_reader_add(&game.answers, bytes, size);
    while (cg_answer_is_ready(&game.answers, position->step.answer_lines)) {
        cg_answer answer = cg_answer_take(&game.answers, position);
        if (position->step.status == CG_CONTINUE)
            cg_position_answer(position, answer.text, answer.size);
        if (position->step.status != CG_CONTINUE)
            _longjmp(game.over, 1);
        g_string_append(game.input, position->step.input);
        game.ms_left = CG_HANG_LATER_TURN_MS;
    }
    return (ssize_t)size;
}

cg_position cg_arena_play(const cg_case *instance, cg_rules rules) {
    if (!game.input) {
        start_watchdog();
        game.input = g_string_new("");
        game.answers = cg_answer_reader_new();
    }
    game.position = cg_position_start(instance, rules);
    char *setup = instance->game->print(instance, CG_FORM_SETUP);
    g_string_append(g_string_assign(game.input, setup), game.position.step.input);
    free(setup);
    game.read = 0;
    cg_answer_reader_restart(&game.answers);
    cg_image_reset();
    cg_process_reset();
    game.ms_left = CG_HANG_FIRST_TURN_MS;
    if (!_setjmp(game.over)) {
        cg_image_run();
        cg_process_exit();
    }
    game.ms_left = 0;
    /* The streams go first, as the bot may have given one a buffer from its heap. */
    cg_streams_reset();
    cg_heap_release();
    return game.position;
}
