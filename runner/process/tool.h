/* Runs compilers, git, fuzz engines and benchmarks, and collects what they print. */
#ifndef CG_RUNNER_PROCESS_TOOL_H
#define CG_RUNNER_PROCESS_TOOL_H

#include "runner/process/child.h"

/* A NULL-terminated list of strings that lasts to the end of the block. */
#define CG_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct cg_tool_ending {
    int status; /* as wait() gives it */
    bool has_read_input;
} cg_tool_ending;

typedef struct cg_command {
    const char *const *argv;
    const char *const *env; /* changes, as for cg_environment; may be NULL */
    const char *folder;     /* to run in; may be NULL */
    const char *package;    /* to name if the program is missing; may be NULL */
    const char *name;       /* for messages, in place of argv[0]; may be NULL */
    const char *input;      /* the file that is its standard input; may be NULL */
    cg_tool_ending *ending; /* unless it is NULL, cg_run fills it */
    size_t most_bytes;      /* that it can write to a stream or a file; 0 is no limit */
    bool merged;            /* standard error goes with standard output */
    bool shown;             /* it writes to this process's streams, and nothing is collected */
    bool fixed_addresses;   /* as in cg_launch */
    bool pauses_itself;     /* it is cgrig, which stops its own clock on SIGTSTP */
    double most_seconds;    /* for cg_run; 0 is no limit */
    /* Unless it is NULL, cg_run calls this after 3 s, and then every 10 s. */
    void (*while_slow)(double seconds, const void *data);
    const void *data;
} cg_command;

typedef struct cg_tool {
    cg_child *child;
    int input; /* a copy of its standard input, which shares its offset */
    int outputs[2];
    bool done;
    int status; /* as wait() gives it, once done */
    char *name;
} cg_tool;

/* The absolute path of a program, found as a shell would find it. */
char *cg_find_program(const char *name, const char *package, GError **error);

/* This process's environment, without what `stdbuf` adds to it, and with changes in this order:
 * "NAME=VALUE" sets, "NAME" unsets, and "PREFIX*" unsets every name that starts so. */
char **cg_environment(const char *const *changes);

cg_tool *cg_tool_start(cg_command command, GError **error);

/* Waits until it is done or `timeout_ms` (may be -1) are over. False on an error or an interrupt.
 */
bool cg_tool_wait(cg_tool *tool, int timeout_ms, GError **error);

/* Asks it to end with a signal, and waits for that at most `timeout_ms`, interrupted or not. */
void cg_tool_stop(const cg_tool *tool, int signal, int timeout_ms);

/* All that it has written so far to STDOUT_FILENO or STDERR_FILENO. */
GString *cg_tool_output(const cg_tool *tool, int stream);

/* Ends the tool, and everything that it started. */
void cg_tool_free(cg_tool *tool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_tool, cg_tool_free)

/* Runs a command to its end and returns its standard output. If that end is a failure the error
 * is CG_ERROR_EXIT, and quotes the command's own messages. If it takes too long the error is
 * CG_ERROR_TIMEOUT. */
GString *cg_run(cg_command command, GError **error);

/* The same for output that is text, with the white space at its end removed. */
char *cg_run_text(cg_command command, GError **error);

/* The same for output that does not matter. */
bool cg_run_quietly(cg_command command, GError **error);

#endif
