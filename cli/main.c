#include "cli/commands/commands.h"
#include "runner/language/build.h"
#include "runner/process/interrupt.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

const char *cli_program;

static const struct command {
    const char *name, *summary;
    int (*run)(char **args);
} commands[] = {
    {.name = "init",
     .summary = "Write a cgrig.ini for a bot, fuzz targets or benchmarks",
     .run = cli_init},
    {.name = "verify",
     .summary = "Say whether the project's bot is ready to submit",
     .run = cli_verify},
    {.name = "languages",
     .summary = "List the languages, beside what is installed here",
     .run = cli_languages},
    {.name = "all",
     .summary = "Generate, judge our bots, fuzz and benchmark; one summary",
     .run = cli_all},
    {.name = "gen", .summary = "Generate cases", .run = cli_gen},
    {.name = "check", .summary = "Validate cases and say what they cover", .run = cli_check},
    {.name = "solve", .summary = "Print a winning line", .run = cli_solve},
    {.name = "judge",
     .summary = "Play a bot on cases: verdicts, and latency against the limits",
     .run = cli_judge},
    {.name = "stress",
     .summary = "Search for a case that a bot loses, and shrink it",
     .run = cli_stress},
    {.name = "fuzz",
     .summary = "Run libFuzzer and AFL++ on a bot, or on any C or C++ code",
     .run = cli_fuzz},
    {.name = "bench", .summary = "Run the benchmarks", .run = cli_bench},
    {.name = "compare",
     .summary = "Compare two revisions, benchmark programs or bots",
     .run = cli_compare},
    {.name = "history",
     .summary = "Measure a bot or benchmarks over commits, or bisect for a slowdown",
     .run = cli_history},
    {.name = "profile",
     .summary = "Show where a bot's costliest turn goes, by function",
     .run = cli_profile},
    {.name = "report",
     .summary = "Merge saved --json results into one summary or page",
     .run = cli_report},
    {.name = "bundle",
     .summary = "Print a C or C++ bot as one file for CodinGame",
     .run = cli_bundle},
};

static void print_usage(FILE *to) {
    fputs("Usage: cgrig COMMAND [OPTION...]\n\n"
          "A benchmarking and fuzz-testing harness for CodinGame puzzles.\n"
          "A GAME is tunnel, chase, fall2, fall3, or the path of a puzzle of your "
          "own.\n\nCommands:\n",
          to);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(to, "  %-9s %s\n", commands[i].name, commands[i].summary);
    fputs("\nSee also: cgrig COMMAND --help, cgrig --version\n"
          "Exit code: 0 all is well, 1 a finding, 2 the job could not be done.\n\n"
          "Example:\n  cgrig stress chase --bot my_bot.py\n",
          to);
}

static int dispatch(char **args) {
    if (!args[0]) {
        print_usage(stderr);
        return CLI_TROUBLE;
    }
    if (g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, args[0])) {
        print_usage(stdout);
        return CLI_OK;
    }
    if (strcmp(args[0], "--version") == 0) {
        puts("cgrig " CG_VERSION);
        return CLI_OK;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (strcmp(args[0], commands[i].name) == 0)
            return commands[i].run(args);
    }
    cli_usage_error("there is no command \"%s\"", args[0]);
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    cli_program = argv[0];
    /* A closed standard stream must not be given to the next file opened. Writes to these fail. */
    for (int fd = 0; fd <= STDERR_FILENO; fd++) {
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    }
    cg_catch_interrupts();
    cg_catch_pauses();
    cg_builds_report_to(cli_warn);
    int code = cli_close_output(dispatch(argv + 1));
    cli_close_puzzle();
    if (cg_interruption()) {
        /* Dying by the signal is what stops a shell's loop as well. */
        signal(cg_interruption(), SIG_DFL);
        raise(cg_interruption());
    }
    return code;
}
