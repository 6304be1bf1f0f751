/* Loaded into a bot under callgrind, this closes a part of the profile with each answer. It does so
 * before the answer is written, as the game may end there. Valgrind puts it round the C library's
 * own write, which a preloaded one would miss for printf. */
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>
#include <valgrind/callgrind.h>

/* The file that CGRIG_TURNS names holds one of these for each turn, and then one of zeroes. A turn
 * of 0 lines lasts until the bot ends. */
static const struct turn {
    int lines, seconds;
    int slowdown; /* of the bot's clocks */
} * turn;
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

/* Each clock runs slow from its first reading on. That takes the same instructions at any rate. */
long I_WRAP_SONAME_FNNAME_ZU(libcZdsoZa, clock_gettime)(clockid_t clock, struct timespec *time) {
    static long first_readings[16];
    const long second = 1000000000;
    OrigFn original;
    long result;
    VALGRIND_GET_ORIG_FN(original);
    CALL_FN_W_WW(result, original, clock, time);
    if ((int)result != 0 || !turn || !turn->slowdown || clock < 0 || clock >= 16)
        return result;
    long now = time->tv_sec * second + time->tv_nsec, *first = &first_readings[clock];
    *first = *first ? *first : now;
    now = *first + (now - *first) / turn->slowdown;
    *time = (struct timespec){.tv_sec = now / second, .tv_nsec = now % second};
    return result;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are
// reserved
int gettimeofday(struct timeval *time, void *zone) {
    struct timespec now;
    (void)zone;
    clock_gettime(CLOCK_REALTIME, &now);
    *time = (struct timeval){.tv_sec = now.tv_sec, .tv_usec = now.tv_nsec / 1000};
    return 0;
}

/* Rust asks for the seed of its hash tables in just this way, and gets the same one each time. */
ssize_t getrandom(void *bytes, size_t size, unsigned flags) {
    if (size != 16 || !flags)
        return syscall(SYS_getrandom, bytes, size, flags);
    memset(bytes, 1, size);
    return (ssize_t)size;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
