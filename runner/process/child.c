#include "runner/process/child.h"

#include "runner/process/pause.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

enum { MOST_UNUSED_BYTES = 1 << 20 };

static void close_end(int *fd) {
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

void cg_child_close(cg_child *child, cg_stream stream) {
    close_end(&child->ours[stream]);
    close_end(&child->theirs[stream]);
}

cg_child *cg_child_new(void) {
    cg_child *child = g_new0(cg_child, 1);
    for (cg_stream stream = 0; stream < CG_STREAMS; stream++) {
        child->ours[stream] = child->theirs[stream] = -1;
        child->texts[stream] = g_string_new("");
    }
    if (!cg_supervisor_start(&child->keeper, cg_keep, NULL))
        child->failure = errno;
    return child;
}

void cg_child_free(cg_child *child) {
    cg_supervisor_stop(&child->keeper);
    for (cg_stream stream = 0; stream < CG_STREAMS; stream++) {
        cg_child_close(child, stream);
        g_string_free(child->texts[stream], TRUE);
    }
    g_free(child);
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

static int open_pipe(int *ours, int *theirs, bool we_write) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return -1;
    *ours = ends[we_write];
    *theirs = ends[!we_write];
    return fcntl(*ours, F_SETFL, O_NONBLOCK);
}

void cg_child_open(cg_child *child, int count, bool terminal) {
    child->written = 0;
    child->input_ends = false;
    for (cg_stream stream = 0; stream < CG_STREAMS; stream++) {
        int *ours = &child->ours[stream], *theirs = &child->theirs[stream];
        cg_child_close(child, stream);
        g_string_truncate(child->texts[stream], 0);
        if ((int)stream < count &&
            (terminal && stream == CG_OUTPUT
                 ? open_terminal(ours, theirs)
                 : open_pipe(ours, theirs, stream == CG_INPUT || stream == CG_COMMANDS)) != 0)
            child->failure = errno;
    }
}

/* Waits for the keeper's next message. A keeper that has died counts as having ended its program.
 */
static cg_keeper_news hear_keeper(cg_child *child, int *first, gint64 *second) {
    int news = CG_ENDED;
    g_autoptr(GVariant) message = cg_receive(child->keeper.socket, NULL);
    if (message)
        g_variant_get(message, "(iix)", &news, first, second);
    else
        child->failure = ECHILD;
    child->exited = news != CG_STARTED;
    return (cg_keeper_news)news;
}

bool cg_child_start(cg_child *child, GVariant *launch, const char *setting) {
    g_autoptr(GVariant) order =
        g_variant_ref_sink(g_variant_new("(v^ay)", launch, setting ? setting : ""));
    int count = 0, pid = -ECHILD;
    while (count < CG_STREAMS && child->theirs[count] >= 0)
        count++;
    bool is_sent = !child->failure && cg_send(child->keeper.socket, order, child->theirs, count);
    for (int stream = 0; stream < count; stream++)
        close_end(&child->theirs[stream]);
    if (is_sent)
        hear_keeper(child, &pid, &child->started_us);
    child->started_us -= cg_paused_us();
    child->pid = MAX(pid, 0);
    child->failure = child->failure ? child->failure : MAX(-pid, 0);
    return !child->failure;
}

void cg_child_write(cg_child *child) {
    GString *input = child->texts[CG_INPUT];
    ssize_t size =
        write(child->ours[CG_INPUT], input->str + child->written, input->len - child->written);
    child->written += (size_t)MAX(size, 0);
    /* A program may close its input and still give every answer. */
    if (child->written < input->len && (size >= 0 || errno == EAGAIN))
        return;
    child->written = 0;
    g_string_truncate(input, 0);
    if (child->input_ends)
        cg_child_close(child, CG_INPUT);
}

bool cg_child_read(cg_child *child, cg_stream stream) {
    char bytes[1 << 16];
    ssize_t size = read(child->ours[stream], bytes, sizeof bytes);
    /* A terminal ends with EIO, a pipe with 0. */
    if (size == 0 || (size < 0 && errno != EAGAIN))
        cg_child_close(child, stream);
    g_string_append_len(child->texts[stream], bytes, MAX(size, 0));
    return size > 0;
}

bool cg_child_wait(cg_child *child, gint64 until) {
    struct pollfd fds[CG_STREAMS + 1] = {
        [CG_STREAMS] = {.fd = child->pid && !child->exited ? child->keeper.socket : -1,
                        .events = POLLIN}};
    for (cg_stream stream = 0; stream < CG_STREAMS; stream++) {
        size_t size = child->texts[stream]->len;
        bool is_wanted =
            stream == CG_INPUT ? size > 0 : stream != CG_COMMANDS && size < MOST_UNUSED_BYTES;
        fds[stream] = (struct pollfd){.fd = is_wanted ? child->ours[stream] : -1,
                                      .events = stream == CG_INPUT ? POLLOUT : POLLIN};
    }
    bool goes_on = cg_wait(fds, G_N_ELEMENTS(fds), until);
    if (fds[CG_INPUT].revents)
        cg_child_write(child);
    for (cg_stream stream = CG_OUTPUT; stream < CG_STREAMS; stream++) {
        if (fds[stream].revents)
            cg_child_read(child, stream);
    }
    if (fds[CG_STREAMS].revents)
        hear_keeper(child, NULL, NULL);
    return goes_on;
}

void cg_child_signal(const cg_child *child, int number) {
    cg_send(child->keeper.socket, g_variant_new_int32(number), NULL, 0);
}

cg_exit_info cg_child_end(cg_child *child) {
    int status = 0;
    gint64 peak_kb = 0;
    if (child->pid)
        cg_child_signal(child, 0);
    while (child->pid && hear_keeper(child, &status, &peak_kb) != CG_ENDED)
        continue;
    child->pid = 0;
    return (cg_exit_info){.status = status, .peak_kb = peak_kb};
}

char *cg_describe_status(int status) {
    if (WIFEXITED(status))
        return g_strdup_printf("exited with status %d", WEXITSTATUS(status));
    const char *name = sigabbrev_np(WTERMSIG(status));
    return g_strdup_printf("was killed by SIG%s (%s)", name ? name : "RT",
                           g_strsignal(WTERMSIG(status)));
}
