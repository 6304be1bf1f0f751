/* Connects the bot's standard streams to the game, whether it uses stdio, iostream or descriptors.
 */
#include "fuzz/arena/arena.h"

#include <stdio_ext.h>
#include <sys/uio.h>
#include <unistd.h>

enum { STREAMS = 3 };

/* By descriptor. Each stays the same object, as cin and cout hold on to it. */
static FILE *streams[STREAMS];

static ssize_t read_input(G_GNUC_UNUSED void *cookie, char *buffer, size_t size) {
    return cg_bot_reads(buffer, size);
}

static ssize_t write_output(G_GNUC_UNUSED void *cookie, const char *bytes, size_t size) {
    return cg_bot_writes(bytes, size);
}

static ssize_t write_nowhere(G_GNUC_UNUSED void *cookie, G_GNUC_UNUSED const char *bytes,
                             size_t size) {
    return (ssize_t)size;
}

void cg_streams_open(void) {
    stdin = streams[STDIN_FILENO] =
        fopencookie(NULL, "r", (cookie_io_functions_t){.read = read_input});
    stdout = streams[STDOUT_FILENO] =
        fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_output});
    stderr = streams[STDERR_FILENO] =
        fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_nowhere});
    /* A game ends by a jump out of a read or a write, which would leave a lock held. */
    for (int fd = 0; fd < STREAMS; fd++)
        __fsetlocking(streams[fd], FSETLOCKING_BYCALLER);
    cg_streams_reset();
}

/* In a real game standard output is a terminal, so each line goes out as it ends. */
void cg_streams_reset(void) {
    static char buffers[STREAMS][BUFSIZ];
    for (int fd = 0; fd < STREAMS; fd++) {
        __fpurge(streams[fd]);
        clearerr(streams[fd]);
        setvbuf(streams[fd], buffers[fd], fd == STDOUT_FILENO ? _IOLBF : _IOFBF, BUFSIZ);
    }
}

/* After sync_with_stdio(false), cin and cout ask for the descriptors, and use those. */
CG_STANDS_IN(int, fileno, FILE *stream) {
    for (int fd = 0; fd < STREAMS; fd++) {
        if (stream == streams[fd])
            return fd;
    }
    return fileno(stream);
}

CG_STANDS_IN(int, isatty, int fd) {
    return fd == STDOUT_FILENO;
}

CG_STANDS_IN(ssize_t, read, int fd, void *buffer, size_t size) {
    return fd == STDIN_FILENO ? cg_bot_reads(buffer, size) : read(fd, buffer, size);
}

CG_STANDS_IN(ssize_t, write, int fd, const void *bytes, size_t size) {
    if (fd == STDOUT_FILENO)
        return cg_bot_writes(bytes, size);
    return fd == STDERR_FILENO ? (ssize_t)size : write(fd, bytes, size);
}

CG_STANDS_IN(ssize_t, writev, int fd, const struct iovec *parts, int count) {
    if (fd > STDERR_FILENO)
        return writev(fd, parts, count);
    ssize_t size = 0;
    for (int i = 0; i < count; i++)
        size += in_place_of_write(fd, parts[i].iov_base, parts[i].iov_len);
    return size;
}
