#include "runner/process/tool.h"

#include "runner/process/interrupt.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_WORD_SECONDS = 3, LATER_WORD_SECONDS = 10, LOOK_MS = 100 };

char *cg_find_program(const char *name, const char *package, GError **error) {
    g_autofree char *path = g_find_program_in_path(name);
    if (path)
        return g_canonicalize_filename(path, NULL);
    if (package)
        cg_set_error(error, "%s was not found: install the package %s", name, package);
    else if (strchr(name, '/') && g_file_test(name, G_FILE_TEST_EXISTS))
        cg_set_error(error, "%s is not an executable file", name);
    else
        cg_set_error(error, "%s: no such program", name);
    return NULL;
}

static char **unset_prefix(char **envp, const char *prefix, size_t length) {
    char **kept = envp;
    for (char **setting = envp; *setting; setting++) {
        if (strncmp(*setting, prefix, length) == 0)
            g_free(*setting);
        else
            *kept++ = *setting;
    }
    *kept = NULL;
    return envp;
}

static char **change_environment(char **envp, const char *const *changes) {
    for (; changes && *changes; changes++) {
        g_auto(GStrv) parts = g_strsplit(*changes, "=", 2);
        if (parts[1])
            envp = g_environ_setenv(envp, parts[0], parts[1], TRUE);
        else if (g_str_has_suffix(parts[0], "*"))
            envp = unset_prefix(envp, parts[0], strlen(parts[0]) - 1);
        else
            envp = g_environ_unsetenv(envp, parts[0]);
    }
    return envp;
}

char **cg_environment(const char *const *changes) {
    /* `stdbuf cgrig` is meant for cgrig. It would change how a bot flushes, and gcc's ASan refuses
     * to start after any preloaded library. */
    char **envp = change_environment(g_get_environ(), CG_WORDS("_STDBUF_*"));
    const char *preloaded = g_getenv("LD_PRELOAD");
    if (preloaded) {
        g_autoptr(GRegex) library = g_regex_new("[^: ]*libstdbuf\\.so[: ]?", G_REGEX_RAW, 0, NULL);
        g_autofree char *others = g_regex_replace_literal(library, preloaded, -1, 0, "", 0, NULL);
        envp = g_environ_setenv(envp, "LD_PRELOAD", others, TRUE);
    }
    return change_environment(envp, changes);
}

/* Reading moves the offset that the tool shares with us. One that opens /dev/stdin has an offset of
 * its own, and shows only in the time of access, which was set to 0. */
static bool was_read(int input) {
    struct stat file = {0};
    fstat(input, &file);
    return lseek(input, 0, SEEK_CUR) > 0 || file.st_atime > 0;
}

/* A file in memory never fills up as a pipe does, so nobody has to keep draining it. */
static int new_output(void) {
    int fd = memfd_create("cgrig-output", MFD_CLOEXEC);
    fcntl(fd, F_SETFL, O_APPEND);
    return fd;
}

cg_tool *cg_tool_start(cg_command command, GError **error) {
    if (!cg_not_interrupted(error))
        return NULL;
    g_autofree char *program = cg_find_program(command.argv[0], command.package, error);
    if (!program)
        return NULL;
    g_auto(GStrv) envp = cg_environment(command.env);
    g_autoptr(cg_tool) tool = g_new(cg_tool, 1);
    *tool =
        (cg_tool){.child = cg_child_new(),
                  .input = open(command.input ? command.input : "/dev/null", O_RDONLY | O_CLOEXEC),
                  .name = g_strdup(command.name ? command.name : command.argv[0])};
    if (command.ending)
        futimens(tool->input, (struct timespec[]){{0}, {.tv_nsec = UTIME_OMIT}});
    for (int i = 0; i < 2; i++) {
        if (command.shown)
            tool->outputs[i] = fcntl(STDOUT_FILENO + i, F_DUPFD_CLOEXEC, 0);
        else if (i && command.merged)
            tool->outputs[i] = fcntl(tool->outputs[0], F_DUPFD_CLOEXEC, 0);
        else
            tool->outputs[i] = new_output();
    }
    for (cg_stream stream = CG_INPUT; stream <= CG_ERRORS; stream++) {
        tool->child->theirs[stream] =
            fcntl(stream == CG_INPUT ? tool->input : tool->outputs[stream - CG_OUTPUT],
                  F_DUPFD_CLOEXEC, 0);
        if (tool->child->theirs[stream] < 0)
            tool->child->failure = errno;
    }
    cg_launch launch = {.program = program,
                        .argv = (char **)command.argv,
                        .envp = envp,
                        .folder = command.folder,
                        .most_bytes = command.most_bytes,
                        .fixed_addresses = command.fixed_addresses,
                        .pauses_itself = command.pauses_itself};
    if (cg_child_start(tool->child, cg_launch_value(launch), NULL))
        return g_steal_pointer(&tool);
    cg_set_error(error, "cannot start %s: %s", tool->name, g_strerror(tool->child->failure));
    return NULL;
}

bool cg_tool_wait(cg_tool *tool, int timeout_ms, GError **error) {
    gint64 until = timeout_ms < 0 ? CG_NEVER : cg_clock_us() + 1000L * timeout_ms;
    while (!tool->child->exited && cg_child_wait(tool->child, until) && timeout_ms < 0)
        continue;
    if (tool->child->exited && !tool->done) {
        tool->done = true;
        tool->status = cg_child_end(tool->child).status;
    }
    return tool->child->failure ? cg_throw(error, "lost track of %s", tool->name)
                                : cg_not_interrupted(error);
}

/* cg_child_wait would return at once after Ctrl-C, which is when a tool is most often stopped. */
void cg_tool_stop(const cg_tool *tool, int signal, int timeout_ms) {
    if (tool->child->exited)
        return;
    cg_child_signal(tool->child, signal);
    poll(&(struct pollfd){.fd = tool->child->keeper.socket, .events = POLLIN}, 1, timeout_ms);
}

GString *cg_tool_output(const cg_tool *tool, int stream) {
    int fd = tool->outputs[stream - STDOUT_FILENO];
    struct stat file = {0};
    fstat(fd, &file);
    GString *text = g_string_sized_new((gsize)file.st_size);
    ssize_t size = pread(fd, text->str, (size_t)file.st_size, 0);
    return g_string_set_size(text, (gsize)MAX(size, 0));
}

void cg_tool_free(cg_tool *tool) {
    cg_child_free(tool->child);
    close(tool->input);
    close(tool->outputs[0]);
    close(tool->outputs[1]);
    g_free(tool->name);
    g_free(tool);
}

GString *cg_run(cg_command command, GError **error) {
    g_autoptr(cg_tool) tool = cg_tool_start(command, error);
    if (!tool)
        return NULL;
    double start = cg_now(), next_word = FIRST_WORD_SECONDS;
    while (!tool->done) {
        if (!cg_tool_wait(tool, command.most_seconds > 0 || command.while_slow ? LOOK_MS : -1,
                          error))
            return NULL;
        if (!tool->done && command.while_slow && cg_now() - start > next_word) {
            command.while_slow(cg_now() - start, command.data);
            next_word += LATER_WORD_SECONDS;
        }
        if (!tool->done && command.most_seconds > 0 && cg_now() - start > command.most_seconds) {
            g_set_error(error, CG_ERROR, CG_ERROR_TIMEOUT, "%s did not end within %g s", tool->name,
                        command.most_seconds);
            return NULL;
        }
    }
    if (command.ending)
        *command.ending =
            (cg_tool_ending){.status = tool->status, .has_read_input = was_read(tool->input)};
    if (tool->status == 0)
        return cg_tool_output(tool, STDOUT_FILENO);
    g_autoptr(GString) messages = cg_tool_output(tool, STDERR_FILENO);
    g_autofree char *how = cg_describe_status(tool->status);
    const char *said = g_strchomp(messages->str);
    g_set_error(error, CG_ERROR, CG_ERROR_EXIT, "%s %s%s%s", tool->name, how, *said ? ":\n" : "",
                said);
    return NULL;
}

char *cg_run_text(cg_command command, GError **error) {
    GString *output = cg_run(command, error);
    return output ? g_strchomp(g_string_free(output, FALSE)) : NULL;
}

bool cg_run_quietly(cg_command command, GError **error) {
    g_autoptr(GString) output = cg_run(command, error);
    return output != NULL;
}
