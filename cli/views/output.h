/* All that cgrig prints goes through here, where control characters are made visible. */
#ifndef CG_CLI_VIEWS_OUTPUT_H
#define CG_CLI_VIEWS_OUTPUT_H

#include "base/files.h"
#include "base/json.h"
#include "results/sink.h"

typedef enum cli_style { CLI_PLAIN, CLI_GOOD, CLI_BAD, CLI_NOTE, CLI_FAINT, CLI_BOLD } cli_style;

enum { CLI_OK = 0, CLI_FINDING = 1, CLI_TROUBLE = 2 };

/* How cgrig was started, for the commands that it suggests. */
extern const char *cli_program;

/* Whether --json was given. */
extern gboolean cli_json;

/* To standard output; in colour only on a terminal, and not under NO_COLOR. */
void cli_say(cli_style style, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A line to standard error. */
void cli_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Warns of something left undone. Under --json it is also a record, so that `report` knows. */
void cli_problem(const char *message);

/* A sink that shows progress, warnings and problems, and gives its records to `take`. */
cg_sink cli_sink(bool (*take)(cg_record *record, void *data, GError **error), void *data);

/* Each shows why the command stops, as a problem, and returns CLI_TROUBLE. `advice` is only for
 * the terminal. */
int cli_fail(const GError *error);
int cli_fail_with(const char *message, const char *advice);

/* The handler, which may be NULL, also gets that message. */
typedef void (*cli_failure_handler)(const char *message, void *data);
void cli_on_failure(cli_failure_handler handler, void *data);

void cli_flush(void);

/* A bar on standard error, if that is a terminal. `fraction` is negative when it is not known. */
void cli_progress(double fraction, const char *text);

/* False, with an error, once standard output has failed or an interrupt has come. */
bool cli_output_ok(GError **error);

typedef void (*cli_view)(const cg_record *record);

/* Prints a record as JSON under --json, and otherwise through `view`, which may be NULL. */
bool cli_emit(const cg_record *record, cli_view view, GError **error);

/* Whether a file that the user named is free, or an earlier output, which is known by `mark`. */
bool cli_may_replace(const char *path, const char *mark, GError **error);

/* Starts such a file. */
cg_draft *cli_output_file(const char *path, const char *mark, GError **error);

/* Flushes standard output, and returns `code` unless that fails. */
int cli_close_output(int code);

/* The same, and then ends the program at once. */
G_NORETURN void cli_leave(int code);

/* A short text that is returned by value, so that it can be used among a call's arguments. */
typedef struct cli_text {
    char text[256];
} cli_text;

/* "812 ns", "1.25 ms". */
cli_text cli_duration(double ns);

static inline cli_text cli_microseconds(long us) {
    return cli_duration(1000 * (double)us);
}

/* A score, or a sum of them, with all its digits. Each gives "-" for NAN. */
cli_text cli_score(double score);
/* A mean has all its whole digits, and at least six in all. */
cli_text cli_mean_score(double mean);

/* The start of a text, with its line ends spelt out so that it stays on one line. */
cli_text cli_one_line(const char *text);

static inline const char *cli_plural(long count) {
    return count == 1 ? "" : "s";
}

#endif
