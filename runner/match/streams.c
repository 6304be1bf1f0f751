#include "runner/match/streams.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

static void close_stream(int *fd) {
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

/* Most bots never flush, and on a pipe they would hang. Every runtime flushes each line to a
 * terminal, and a raw one passes the bytes on unchanged. */
static int open_terminal(int *ours, int *theirs) {
    struct termios mode;
    char name[64];
    *ours = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK);
    if (*ours < 0 || unlockpt(*ours) != 0 || ptsname_r(*ours, name, sizeof name) != 0)
        return -1;
    *theirs = open(name, O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (*theirs < 0 || tcgetattr(*theirs, &mode) != 0)
        return -1;
    cfmakeraw(&mode);
    return tcsetattr(*theirs, TCSANOW, &mode);
}

static int open_pipe(int *ours, int *theirs, int our_end) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return -1;
    *ours = ends[our_end];
    *theirs = ends[!our_end];
    return fcntl(*ours, F_SETFL, O_NONBLOCK);
}

static void queue_setup(cg_bot_streams *streams, const char *setup) {
    g_string_assign(streams->queue, setup);
    if (*setup && !g_str_has_suffix(setup, "\n"))
        g_string_append_c(streams->queue, '\n');
    streams->unsent_size = streams->queue->len;
}

int cg_streams_open(cg_bot_streams *streams, const char *setup, bool terminal) {
    *streams = (cg_bot_streams){.input = -1,
                                .output = -1,
                                .errors = -1,
                                .bot_ends = {-1, -1, -1},
                                .leftovers = -1,
                                .queue = g_string_new("")};
    queue_setup(streams, setup);
    if (open_pipe(&streams->input, &streams->bot_ends[0], 1) != 0)
        return errno;
    if ((terminal ? open_terminal(&streams->output, &streams->bot_ends[1])
                  : open_pipe(&streams->output, &streams->bot_ends[1], 0)) != 0)
        return errno;
    if (open_pipe(&streams->errors, &streams->bot_ends[2], 0) != 0)
        return errno;
    return 0;
}

/* Opens either end of the pipe that `fd` is an end of, with flags of its own. */
static int open_again(int fd, int access) {
    char path[32];
    g_snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    return open(path, access | O_NONBLOCK | O_CLOEXEC);
}

int cg_streams_make_lasting(cg_bot_streams *streams) {
    streams->leftovers = open_again(streams->input, O_RDONLY);
    return streams->leftovers < 0 ? errno : 0;
}

static void discard(int fd) {
    char bytes[1 << 16];
    for (int reads = 0; reads < 32 && read(fd, bytes, sizeof bytes) > 0;)
        reads++;
}

int cg_streams_reset(cg_bot_streams *streams, const char *setup) {
    discard(streams->leftovers);
    discard(streams->output);
    discard(streams->errors);
    queue_setup(streams, setup);
    /* A pipe that has ended goes on when it gets a new writer. */
    if (streams->input < 0)
        streams->input = open_again(streams->leftovers, O_WRONLY);
    return streams->input < 0 ? errno : 0;
}

void cg_streams_end_input(cg_bot_streams *streams) {
    close_stream(&streams->input);
}

void cg_streams_close_bot_ends(cg_bot_streams *streams) {
    for (int i = 0; i < 3; i++)
        close_stream(&streams->bot_ends[i]);
}

void cg_streams_send(cg_bot_streams *streams, const char *input) {
    g_string_erase(streams->queue, 0, (gssize)(streams->queue->len - streams->unsent_size));
    streams->unsent = g_string_append(streams->queue, input)->str;
    streams->unsent_size = streams->queue->len;
    cg_streams_flush(streams);
}

void cg_streams_send_all(cg_bot_streams *streams, const char *input, size_t size) {
    streams->unsent = input;
    streams->unsent_size = size;
    streams->ends = true;
    cg_streams_flush(streams);
}

void cg_streams_flush(cg_bot_streams *streams) {
    ssize_t sent = write(streams->input, streams->unsent, streams->unsent_size);
    if (sent >= 0) {
        streams->unsent += sent;
        streams->unsent_size -= (size_t)sent;
    } else if (errno != EAGAIN) { /* A bot may close its input and still have every answer. */
        streams->unsent_size = 0;
    }
    if (streams->ends && !streams->unsent_size)
        close_stream(&streams->input);
}

bool cg_streams_have_unread(const cg_bot_streams *streams, size_t sent) {
    int waiting = 0;
    ioctl(streams->input, FIONREAD, &waiting);
    return sent && (size_t)waiting + streams->unsent_size == sent;
}

size_t cg_stream_read(int *fd, char *bytes, size_t size) {
    ssize_t got = read(*fd, bytes, size);
    /* A terminal ends with EIO, a pipe with 0. */
    if (got == 0 || (got < 0 && errno != EAGAIN))
        close_stream(fd);
    return (size_t)MAX(got, 0);
}

void cg_streams_close(cg_bot_streams *streams) {
    cg_streams_close_bot_ends(streams);
    close_stream(&streams->input);
    close_stream(&streams->output);
    close_stream(&streams->errors);
    close_stream(&streams->leftovers);
    g_string_free(streams->queue, TRUE);
}
