/* The warm runtime of a C or C++ bot, which runner/match/runtime.h describes. It is preloaded, and
 * forks before any of the bot's own code has run, so the program is the one that plays cold. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { COMMANDS = 3, REPORTS };

/* A program that the bot starts is not to serve too. This library is the first in the list. */
static void restore_environment(void) {
    const char *preloaded = getenv("LD_PRELOAD");
    const char *others = preloaded ? strchr(preloaded, ':') : NULL;
    if (others)
        setenv("LD_PRELOAD", others + 1, 1);
    else
        unsetenv("LD_PRELOAD");
    unsetenv("CGRIG_WARM");
}

/* It leaves the heap and stdio's buffers as a new process has them. */
static void report(const char *word, long first, long second) {
    char line[64];
    int size = snprintf(line, sizeof line, "%s %ld %ld\n", word, first, second);
    if (write(REPORTS, line, (size_t)size) != size)
        _exit(1);
}

static void await_game(void) {
    char byte;
    report("ready", setsid(), 0);
    if (read(COMMANDS, &byte, 1) != 1)
        _exit(1);
    close(COMMANDS);
    close(REPORTS);
}

/* It returns only in a child. */
__attribute__((constructor)) static void serve(void) {
    const char *kind_of_game = getenv("CGRIG_WARM");
    if (!kind_of_game)
        return;
    if (strcmp(kind_of_game, "turns") == 0)
        setlinebuf(stdout);
    restore_environment();
    for (;;) {
        int status = 0;
        struct rusage usage;
        pid_t child = fork();
        if (child == 0) {
            await_game();
            return;
        }
        if (child < 0 || wait4(child, &status, 0, &usage) != child)
            _exit(1);
        report("ended", status, usage.ru_maxrss);
    }
}
