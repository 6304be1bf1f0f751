#include "runner/process/service.h"

#include "runner/process/packet.h"
#include "runner/process/pause.h"

#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* For each helper the service gets a byte with three descriptors, a packet with the program, and
 * later one more byte, which ends the helper. It answers with one `ending`. */
typedef struct ending {
    int spawn_errno, status;
} ending;

typedef union stream_box {
    struct cmsghdr head;
    char bytes[CMSG_SPACE(3 * sizeof(int))];
} stream_box;

enum { MESSAGES_KEPT = 4096, LAST_WORDS_MS = 1000 };

static bool pass_streams(int socket, int streams[3], bool sending) {
    stream_box box = {.bytes = {0}};
    char byte = 0;
    struct msghdr message = {.msg_iov = &(struct iovec){.iov_base = &byte, .iov_len = 1},
                             .msg_iovlen = 1,
                             .msg_control = &box,
                             .msg_controllen = sizeof box.bytes};
    if (sending) {
        box.head = (struct cmsghdr){.cmsg_len = CMSG_LEN(3 * sizeof(int)),
                                    .cmsg_level = SOL_SOCKET,
                                    .cmsg_type = SCM_RIGHTS};
        memcpy(CMSG_DATA(&box.head), streams, 3 * sizeof(int));
        return sendmsg(socket, &message, MSG_NOSIGNAL) == 1;
    }
    if (recvmsg(socket, &message, MSG_CMSG_CLOEXEC) != 1 ||
        box.head.cmsg_len != CMSG_LEN(3 * sizeof(int)))
        return false;
    memcpy(streams, CMSG_DATA(&box.head), 3 * sizeof(int));
    return true;
}

static int spawn_as_asked(cg_packet *packet, const int streams[3], pid_t *pid) {
    cg_helper_program program;
    cg_packet_take_into(packet, &program);
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    for (char **word = program.argv; *word; word++)
        g_ptr_array_add(words, g_strdup(*word));
    cg_packet_take_strings(packet, words);
    g_ptr_array_add(words, NULL);
    int failure = cg_spawn(pid, program.argv[0], (char **)words->pdata, program.envp,
                           program.folder, streams, 3);
    for (int i = 0; i < 3; i++)
        close(streams[i]);
    return failure;
}

static void serve_helpers(cg_supervisor_fds descriptors, const void *unused) {
    (void)unused;
    g_auto(cg_packet) packet = cg_packet_new();
    int streams[3];
    while (pass_streams(descriptors.socket, streams, false) &&
           cg_packet_receive(&packet, descriptors.socket)) {
        pid_t pid = 0;
        ending end = {.spawn_errno = spawn_as_asked(&packet, streams, &pid)};
        struct pollfd fds[] = {{.fd = descriptors.socket, .events = POLLIN},
                               {.fd = descriptors.children, .events = POLLIN}};
        while (!end.spawn_errno && !fds[0].revents && !cg_has_exited(pid))
            poll(fds, G_N_ELEMENTS(fds), -1);
        if (!end.spawn_errno)
            end.status = cg_end_process_tree(pid).status;
        char byte;
        if (!cg_send(descriptors.socket, &end, sizeof end) ||
            !cg_receive(descriptors.socket, &byte, 1))
            return;
    }
}

bool cg_service_start(cg_supervisor *service, GError **error) {
    return cg_supervisor_start(service, serve_helpers, NULL, (cg_inherited){0}, error);
}

/* Where the last helper stands with the service. */
static enum { SETTLED, RUNNING, TOLD_TO_END } standing;
static ending last_ending;

static void tell_to_end(void) {
    if (standing == RUNNING) {
        cg_send(cg_own_descriptors().service, "", 1);
        standing = TOLD_TO_END;
    }
}

static void settle(void) {
    tell_to_end();
    if (standing != SETTLED &&
        !cg_receive(cg_own_descriptors().service, &last_ending, sizeof last_ending))
        last_ending = (ending){.spawn_errno = EPIPE};
    standing = SETTLED;
}

static void close_stream(int *fd) {
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

static bool open_pipes(cg_helper *helper, int theirs[3]) {
    int *ours[] = {&helper->input, &helper->output, &helper->errors};
    for (int i = 0; i < 3; i++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0)
            return false;
        theirs[i] = ends[i != 0];
        *ours[i] = ends[i == 0];
        fcntl(*ours[i], F_SETFL, O_NONBLOCK);
    }
    return true;
}

cg_helper *cg_helper_start(const cg_helper_program *program, const char *const *more) {
    settle();
    cg_helper *helper = g_new(cg_helper, 1);
    *helper = (cg_helper){.input = -1,
                          .output = -1,
                          .errors = -1,
                          .unsent = g_string_new(""),
                          .messages = g_string_new("")};
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (; more && *more; more++)
        g_ptr_array_add(words, (char *)*more);
    g_auto(cg_packet) packet = cg_packet_new();
    cg_packet_put(&packet, program, sizeof *program);
    cg_packet_put_strings(&packet, words);
    int theirs[3] = {-1, -1, -1}, service = cg_own_descriptors().service;
    if (open_pipes(helper, theirs) && pass_streams(service, theirs, true) &&
        cg_packet_send(&packet, service))
        standing = RUNNING;
    else
        last_ending = (ending){.spawn_errno = errno};
    for (int i = 0; i < 3; i++)
        close_stream(&theirs[i]);
    return helper;
}

static bool read_some(int *fd, GString *text) {
    char bytes[1 << 16];
    ssize_t got = read(*fd, bytes, sizeof bytes);
    if (got == 0 || (got < 0 && errno != EAGAIN))
        close_stream(fd);
    g_string_append_len(text, bytes, MAX(got, 0));
    return got > 0;
}

static bool read_messages(cg_helper *helper) {
    bool more = read_some(&helper->errors, helper->messages);
    if (helper->messages->len > MESSAGES_KEPT)
        g_string_erase(helper->messages, 0, (gssize)(helper->messages->len - MESSAGES_KEPT));
    return more;
}

static void feed(cg_helper *helper) {
    ssize_t sent = write(helper->input, helper->unsent->str, helper->unsent->len);
    if (sent >= 0)
        g_string_erase(helper->unsent, 0, sent);
    else if (errno != EAGAIN) /* A referee need not read a game's last message. */
        g_string_truncate(helper->unsent, 0);
}

cg_helper_news cg_helper_read(cg_helper *helper, GString *output, gint64 deadline) {
    enum { OUTPUT, ERRORS, INPUT, CHILDREN, PARENT };
    cg_supervisor_fds own = cg_own_descriptors();
    while (helper->output >= 0) {
        if (helper->unsent->len)
            feed(helper);
        struct pollfd fds[] = {
            [OUTPUT] = {.fd = helper->output, .events = POLLIN},
            [ERRORS] = {.fd = helper->errors, .events = POLLIN},
            [INPUT] = {.fd = helper->unsent->len ? helper->input : -1, .events = POLLOUT},
            [CHILDREN] = {.fd = own.children, .events = POLLIN},
            [PARENT] = {.fd = own.socket, .events = POLLIN}};
        gint64 left = deadline - cg_clock_us();
        if (left < 0)
            return CG_HELPER_SILENT;
        poll(fds, G_N_ELEMENTS(fds), (int)(left / 1000) + 1);
        if (fds[PARENT].revents)
            return CG_HELPER_ENDED;
        if (fds[CHILDREN].revents)
            cg_take_notices();
        if (fds[ERRORS].revents)
            read_messages(helper);
        if (fds[OUTPUT].revents && read_some(&helper->output, output))
            return CG_HELPER_WROTE;
    }
    return CG_HELPER_ENDED;
}

char *cg_helper_stop(cg_helper *helper, int *status) {
    if (standing == RUNNING && helper->output < 0)
        poll(&(struct pollfd){.fd = cg_own_descriptors().service, .events = POLLIN}, 1,
             LAST_WORDS_MS);
    settle();
    for (int reads = 0; reads < 32 && read_messages(helper);)
        reads++;
    *status = last_ending.spawn_errno ? -1 : last_ending.status;
    return last_ending.spawn_errno
               ? g_strdup_printf("could not be started (%s)", g_strerror(last_ending.spawn_errno))
               : cg_describe_status(*status);
}

void cg_helper_free(cg_helper *helper) {
    tell_to_end();
    close_stream(&helper->input);
    close_stream(&helper->output);
    close_stream(&helper->errors);
    g_string_free(helper->unsent, TRUE);
    g_string_free(helper->messages, TRUE);
    g_free(helper);
}
