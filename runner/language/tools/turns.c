/* Loaded into a bot under callgrind, this closes a part of the profile with each answer. It does so
 * before the answer is written, as the game may end there. Valgrind puts it round the C library's
 * own write, which a preloaded one would miss for printf. */
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>
#include <valgrind/callgrind.h>

/* The file that CGRIG_TURNS names holds one of these for each turn, and then one of zeroes. A turn
 * of 0 lines lasts until the bot ends. */
static const struct turn { int lines, seconds; } * turn;
static int lines_written;
static timer_t timer;

static void cut_off(int signal) {
    CALLGRIND_DUMP_STATS_AT("cut off");
    _exit(128 + signal);
}

static void begin_turn(void) {
    timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_sec = turn->seconds}, NULL);
}

/* Valgrind's launcher loads this library too. */
__attribute__((constructor)) static void begin(void) {
    const char *path = getenv("CGRIG_TURNS");
    if (!RUNNING_ON_VALGRIND || !path)
        return;
    int file = open(path, O_RDONLY);
    void *turns = mmap(NULL, (size_t)lseek(file, 0, SEEK_END), PROT_READ, MAP_PRIVATE, file, 0);
    if (turns == MAP_FAILED)
        abort();
    close(file);
    turn = turns;
    int alarm_signal = SIGRTMIN + 9;
    signal(alarm_signal, cut_off);
    timer_create(CLOCK_MONOTONIC,
                 &(struct sigevent){.sigev_notify = SIGEV_SIGNAL, .sigev_signo = alarm_signal},
                 &timer);
    begin_turn();
}

static void cgrig_see_output(int file, const char *bytes, size_t size) {
    for (size_t i = 0; file == STDOUT_FILENO && turn && turn->lines && i < size; i++) {
        if (bytes[i] != '\n' || ++lines_written < turn->lines)
            continue;
        CALLGRIND_DUMP_STATS_AT("turn");
        lines_written = 0;
        turn++;
        begin_turn();
    }
}

/* "libcZdsoZa" is Valgrind's spelling of libc.so*. */
long I_WRAP_SONAME_FNNAME_ZU(libcZdsoZa, write)(int file, const char *bytes, size_t size) {
    OrigFn original;
    long result;
    VALGRIND_GET_ORIG_FN(original);
    cgrig_see_output(file, bytes, size);
    CALL_FN_W_WWW(result, original, file, bytes, size);
    return result;
}

long I_WRAP_SONAME_FNNAME_ZU(libcZdsoZa, writev)(int file, const struct iovec *pieces, int count) {
    OrigFn original;
    long result;
    VALGRIND_GET_ORIG_FN(original);
    for (int i = 0; i < count; i++)
        cgrig_see_output(file, pieces[i].iov_base, pieces[i].iov_len);
    CALL_FN_W_WWW(result, original, file, pieces, count);
    return result;
}
