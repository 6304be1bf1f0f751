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
    const char *job; /* the title of a group that starts here */
} commands[] = {
    {.job = "Get a bot ready",
     .name = "init",
     .summary = "Write a cgrig.ini for a bot, fuzz targets or benchmarks",
     .run = cli_init},
    {.name = "verify",
     .summary = "Say whether the project's bot is ready to submit",
     .run = cli_verify},
    {.name = "judge",
     .summary = "Play a bot: its verdicts, and its times against the limits",
     .run = cli_judge},
    {.name = "bundle",
     .summary = "Print a C or C++ bot as the one file to paste",
     .run = cli_bundle},
    {.name = "languages",
     .summary = "List the languages, beside what is installed here",
     .run = cli_languages},
    {.job = "Find losses and crashes",
     .name = "stress",
     .summary = "Search for a case that a bot loses, and shrink it",
     .run = cli_stress},
    {.name = "fuzz",
     .summary = "Run libFuzzer and AFL++ on a bot, or on any C or C++ code",
     .run = cli_fuzz},
    {.job = "Compare across commits",
     .name = "compare",
     .summary = "Say whether a bot or a benchmark got slower, worse or weaker",
     .run = cli_compare},
    {.name = "history",
     .summary = "Do that for each commit of a range, or name the one to blame",
     .run = cli_history},
    {.name = "profile",
     .summary = "Show where a bot's costliest turn goes, by function",
     .run = cli_profile},
    {.name = "bench", .summary = "Run a Google Benchmark program", .run = cli_bench},
    {.job = "Make test cases",
     .name = "gen",
     .summary = "Generate cases that can be won",
     .run = cli_gen},
    {.name = "check", .summary = "Validate cases and say what they cover", .run = cli_check},
    {.name = "solve", .summary = "Print answers that win a case", .run = cli_solve},
    {.job = "See results",
     .name = "report",
     .summary = "Merge saved --json results into one summary or page",
     .run = cli_report},
    {.name = "all",
     .summary = "Generate, judge, fuzz and benchmark, on cgrig's own code",
     .run = cli_all},
};

static void print_usage(FILE *to) {
    fputs("Usage: cgrig COMMAND [OPTION...]\n\n"
          "Test a CodinGame bot on your own machine: find its losses, fuzz it, and compare\n"
          "it across commits. cgrig is no sandbox: a bot runs with your rights.\n\n"
          "A GAME is the path of a puzzle or a contest, or one of these:",
          to);
    for (const cg_game *const *game = cg_games; *game; game++)
        fprintf(to, "%s%s", game == cg_games ? "\n" : ", ", (*game)->name);
    fputs(".\n", to);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (commands[i].job)
            fprintf(to, "\n%s:\n", commands[i].job);
        fprintf(to, "  %-10s %s\n", commands[i].name, commands[i].summary);
    }
    fputs("\nThe exit status is 0 if all is well, 1 for a finding, such as a loss, a crash or\n"
          "a slowdown, and 2 if the job could not be done.\n\n"
          "A cgrig.ini in this folder or above fills in what a command leaves out. Caches\n"
          "and findings go to .cgrig/. NO_COLOR turns colour off.\n\n"
          "See cgrig COMMAND --help, and cgrig --version. The manual starts at README.md,\n"
          "which is installed in share/doc/cgrig, beside the examples.\n\n"
          "Example:\n  cgrig stress chase --bot my_bot.py\n",
          to);
}

static int dispatch(char **args) {
    if (!args[0]) {
        print_usage(stderr);
        return CLI_TROUBLE;
    }
    if (strcmp(args[0], "help") == 0 && args[1] && *args[1] != '-') {
        args[0] = args[1];
        args[1] = "--help";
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
