#include "cli/views/output.h"

#include "base/escape.h"
#include "results/json.h"
#include "runner/process/interrupt.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BAR_WIDTH = 20 };

gboolean cli_json;
static bool bar_shown, failure_shown;
static int output_errno;
static cli_failure_handler failure_handler;
static void *failure_data;

/* Call straight after a write, because the stream remembers that it failed and not why. */
static void note_output_error(void) {
    if (!output_errno && ferror(stdout))
        output_errno = errno;
}

void cli_flush(void) {
    fflush(stdout);
    note_output_error();
}

static void clear_bar(void) {
    if (bar_shown)
        fputs("\r\x1b[K", stderr);
    bar_shown = false;
}

static bool is_capable_terminal(int fd) {
    return isatty(fd) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static char *format_visibly(const char *format, va_list args) G_GNUC_PRINTF(1, 0);
static char *format_visibly(const char *format, va_list args) {
    g_autofree char *text = g_strdup_vprintf(format, args);
    return cg_visible(text, "\n\t");
}

void cli_say(cli_style style, const char *format, ...) {
    static const char *const codes[] = {[CLI_GOOD] = "32",
                                        [CLI_BAD] = "1;31",
                                        [CLI_NOTE] = "33",
                                        [CLI_FAINT] = "2",
                                        [CLI_BOLD] = "1"};
    va_list args;
    va_start(args, format);
    g_autofree char *text = format_visibly(format, args);
    va_end(args);
    clear_bar();
    const char *no_colour = g_getenv("NO_COLOR");
    if (style != CLI_PLAIN && !(no_colour && *no_colour) && is_capable_terminal(STDOUT_FILENO))
        printf("\x1b[%sm%s\x1b[0m", codes[style], text);
    else
        fputs(text, stdout);
    note_output_error();
}

void cli_warn(const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *text = format_visibly(format, args);
    va_end(args);
    clear_bar();
    cli_flush();
    fprintf(stderr, "cgrig: %s\n", text);
}

void cli_problem(const char *message) {
    cli_emit(&(cg_record){.type = CG_RECORD_PROBLEM, .problem = message}, NULL, NULL);
    cli_warn("%s", message);
}

cg_sink cli_sink(bool (*take)(cg_record *record, void *data, GError **error), void *data) {
    return (cg_sink){.record = take,
                     .progress = cli_progress,
                     .warn = cli_warn,
                     .problem = cli_problem,
                     .data = data};
}

void cli_on_failure(cli_failure_handler handler, void *data) {
    failure_handler = handler;
    failure_data = data;
}

int cli_fail_with(const char *message, const char *advice) {
    cli_emit(&(cg_record){.type = CG_RECORD_PROBLEM, .problem = message}, NULL, NULL);
    cli_warn("%s%s", message, advice);
    if (failure_handler)
        failure_handler(message, failure_data);
    failure_shown = true;
    return CLI_TROUBLE;
}

int cli_fail(const GError *error) {
    return cli_fail_with(cg_interruption() ? "interrupted" : error->message, "");
}

void cli_progress(double fraction, const char *text) {
    static double next_drawing;
    if (cg_now() < next_drawing)
        return;
    next_drawing = cg_now() + 0.1;
    /* Another program may be printing our piped output on the same terminal. */
    struct stat output;
    if (fstat(STDOUT_FILENO, &output) == 0 && S_ISFIFO(output.st_mode))
        return;
    struct winsize window = {0};
    if (!is_capable_terminal(STDERR_FILENO) || ioctl(STDERR_FILENO, TIOCGWINSZ, &window) != 0)
        return;
    int filled = (int)(CLAMP(fraction, 0, 1) * BAR_WIDTH);
    g_autofree char *shown = cg_visible(text, "");
    g_autofree char *cut =
        g_utf8_substring(shown, 0,
                         MIN(g_utf8_strlen(shown, -1),
                             MAX((window.ws_col ? window.ws_col : 80) - BAR_WIDTH - 4, 0)));
    cli_flush();
    fputs("\r\x1b[K", stderr);
    if (fraction >= 0)
        fprintf(stderr, "[%-*.*s] ", BAR_WIDTH, filled, "####################");
    fputs(cut, stderr);
    bar_shown = true;
}

bool cli_output_ok(GError **error) {
    if (!cg_not_interrupted(error))
        return false;
    note_output_error();
    if (ferror(stdout))
        return cg_throw(error, "cannot write to standard output: %s", g_strerror(output_errno));
    return true;
}

bool cli_emit(const cg_record *record, cli_view view, GError **error) {
    if (cli_json) {
        g_autoptr(json_t) object = cg_record_to_json(record);
        clear_bar();
        cg_json_write(object, stdout);
        note_output_error();
    } else if (view) {
        view(record);
    }
    return cli_output_ok(error);
}

bool cli_may_replace(const char *path, const char *mark, GError **error) {
    if (!cg_file_is_ours(path, mark, error))
        return false;
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        cli_warn("replacing the earlier %s", path);
    return true;
}

cg_draft *cli_output_file(const char *path, const char *mark, GError **error) {
    return cli_may_replace(path, mark, error) ? cg_draft_open(path, error) : NULL;
}

int cli_close_output(int code) {
    g_autoptr(GError) error = NULL;
    clear_bar();
    cli_flush();
    if (failure_shown)
        return code;
    return cli_output_ok(&error) ? code : cli_fail(error);
}

/* The callers' clean-up never runs, so this skips the exit handlers, LeakSanitizer's among them. */
void cli_leave(int code) {
    _Exit(cli_close_output(code));
}

cli_text cli_duration(double ns) {
    static const char *const units[] = {"ns", "us", "ms", "s"};
    size_t unit = 0;
    for (; ns >= 999.5 && unit + 1 < G_N_ELEMENTS(units); unit++)
        ns /= 1000;
    cli_text shown;
    snprintf(shown.text, sizeof shown.text, "%.3g %s", ns, units[unit]);
    return shown;
}

cli_text cli_score(double score) {
    cli_text shown = {.text = "-"};
    if (isfinite(score))
        snprintf(shown.text, sizeof shown.text, "%.*g", fabs(score) < 1e15 ? 15 : 17, score);
    return shown;
}

cli_text cli_mean_score(double mean) {
    cli_text shown = cli_score(round(mean));
    if (fabs(mean) < 1e5)
        snprintf(shown.text, sizeof shown.text, "%.6g", mean);
    return shown;
}

cli_text cli_one_line(const char *text) {
    g_autoptr(GString) spelt = g_string_new(text);
    g_string_replace(spelt, "\n", "\\n", 0);
    cli_text shown;
    g_strlcpy(shown.text, spelt->str, sizeof shown.text);
    return shown;
}
