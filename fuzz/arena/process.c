/* Gives the bot what a new process has besides its memory and its streams: its random numbers, its
 * clock, and its ways of ending. */
#include "fuzz/arena/arena.h"

#include <errno.h>
#include <stdlib.h>
#include <time.h>

typedef struct exit_handler {
    void (*run)(void *object);
    void *object;
} exit_handler;

static struct {
    GArray *handlers, *lasting_handlers;
    bool is_seeded; /* in this game: seeding takes as long as several turns, so it waits until
                       needed */
    gint64 start_us;
} process;

__attribute__((constructor)) static void make_lists(void) {
    process.handlers = g_array_new(FALSE, FALSE, sizeof(exit_handler));
}

void cg_process_keep(void) {
    process.lasting_handlers = g_array_copy(process.handlers);
}

void cg_process_reset(void) {
    g_array_append_vals(g_array_set_size(process.handlers, 0), process.lasting_handlers->data,
                        process.lasting_handlers->len);
    process.is_seeded = false;
    seed48((unsigned short[3]){0});
    process.start_us = g_get_monotonic_time();
    errno = 0;
}

CG_STANDS_IN(void, srandom, unsigned seed) {
    process.is_seeded = true;
    srandom(seed);
}

CG_STANDS_IN(void, srand, unsigned seed) {
    in_place_of_srandom(seed);
}

CG_STANDS_IN(long, random, void) {
    if (!process.is_seeded)
        in_place_of_srandom(1);
    return random();
}

CG_STANDS_IN(int, rand, void) {
    return (int)in_place_of_random();
}

/* The bot never waits for its input here, so its processor time is close to the time since it
 * began. */
CG_STANDS_IN(clock_t, clock, void) {
    return (g_get_monotonic_time() - process.start_us) * (CLOCKS_PER_SEC / G_USEC_PER_SEC);
}

/* atexit calls this, as does the constructor of each static object that has a destructor. */
CG_STANDS_IN(int, __cxa_atexit, void (*run)(void *), void *object, G_GNUC_UNUSED void *module) {
    g_array_append_vals(process.handlers, &(exit_handler){.run = run, .object = object}, 1);
    return 0;
}

CG_STANDS_IN(int, __cxa_thread_atexit, void (*run)(void *), void *object, void *module) {
    return in_place_of___cxa_atexit(run, object, module);
}

/* What the handlers and the last flush print may still win the game. */
void cg_process_exit(void) {
    while (process.handlers->len) {
        guint last = process.handlers->len - 1;
        exit_handler handler = g_array_index(process.handlers, exit_handler, last);
        g_array_set_size(process.handlers, last);
        handler.run(handler.object);
    }
    fflush(stdout);
    cg_bot_forfeits(CG_CRASH);
}

CG_STANDS_IN(void, exit, G_GNUC_UNUSED int status) {
    cg_process_exit();
}

/* These end only the game, which spares the engine a new start. */
#define ENDS_AT_ONCE(name)                                                                         \
    CG_STANDS_IN(void, name, void) {                                                               \
        cg_bot_forfeits(CG_CRASH);                                                                 \
    }
ENDS_AT_ONCE(_exit)
ENDS_AT_ONCE(_Exit)
ENDS_AT_ONCE(quick_exit)
ENDS_AT_ONCE(abort)
ENDS_AT_ONCE(__assert_fail)
