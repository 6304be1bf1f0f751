#include "puzzle/own/in_out.h"

#include "base/files.h"
#include "puzzle/own/difference.h"
#include "puzzle/own/puzzle.h"
#include "runner/process/pause.h"

#include <sys/wait.h>

enum { REASON_KEPT = 2000 };

struct cg_play {
    const cg_own_puzzle *puzzle;
    cg_own_parts test;
    char *cause, *expected;
};

static cg_play *start_test(const cg_case *instance, cg_rules rules, cg_step *step) {
    (void)rules;
    cg_play *play = g_new(cg_play, 1);
    *play = (cg_play){.puzzle = instance->game->data, .test = cg_own_case_parts(instance)};
    if (play->test.expected.bytes || play->puzzle->programs[CG_CHECKER])
        *step = (cg_step){.input = play->test.input.bytes, .answer_lines = 1};
    else
        *step = (cg_step){
            .status = CG_GAME_BROKE,
            .case_is_invalid = true,
            .cause = "it has no expected output, and the puzzle has no reference or checker"};
    return play;
}

static char *quoted(const char *line) {
    return line ? g_strdup_printf("\"%s\"", line) : g_strdup("nothing more");
}

static cg_status compare(cg_play *play, cg_own_text output) {
    g_auto(cg_difference) found = {0};
    if (!cg_find_difference(output, play->test.expected, play->puzzle->lenient, &found))
        return CG_WON;
    g_auto(cg_difference) beyond_blanks = {0};
    bool only_blanks = !play->puzzle->lenient &&
                       !cg_find_difference(output, play->test.expected, true, &beyond_blanks);
    g_autofree char *printed = quoted(found.printed);
    play->cause = g_strdup_printf(
        "at line %ld, column %ld it printed %s%s", found.line, found.column, printed,
        only_blanks ? "; only blanks at the ends of lines differ, which --lenient allows" : "");
    play->expected = quoted(found.expected);
    return CG_LOST;
}

/* Python, the JVM, Node, Ruby, Lua, Bash, D and Haskell also exit with 1 when an exception is not
 * caught. */
static bool shows_exception(const char *messages) {
    return g_regex_match_simple(
        "^Traceback \\(most recent|^(Syntax|Indentation|Tab)Error: "
        "|^Exception in thread|^Node\\.js "
        "v\\d|:in [`'].*\\(\\w+(::\\w+)*\\)$"
        "|^stack traceback:$|: line \\d+: |^[\\w.]+(Exception|Error)@|^bot: ",
        messages, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

static cg_status ask_checker(cg_play *play, const char *const *paths) {
    const cg_program *checker = play->puzzle->programs[CG_CHECKER];
    g_autoptr(cg_helper) helper = cg_helper_start(&checker->run, paths);
    g_autoptr(GString) reason = g_string_new("");
    gint64 deadline = cg_clock_us() + (gint64)CG_PROGRAM_SECONDS * G_USEC_PER_SEC;
    cg_helper_news news;
    while ((news = cg_helper_read(helper, reason, deadline)) == CG_HELPER_WROTE)
        g_string_truncate(reason, REASON_KEPT);
    int status;
    g_autofree char *how = cg_helper_stop(helper, &status);
    g_autofree char *messages = cg_program_messages(checker, helper->messages->str);
    if (news == CG_HELPER_SILENT) {
        play->cause = g_strdup_printf("the checker %s did not end within %d s\n%s", checker->path,
                                      CG_PROGRAM_SECONDS, messages);
        return CG_GAME_BROKE;
    }
    if (status == 0)
        return CG_WON;
    if (status != W_EXITCODE(1, 0) || shows_exception(messages)) {
        play->cause =
            g_strdup_printf("the checker %s failed: it %s\n%s", checker->path, how, messages);
        return CG_GAME_BROKE;
    }
    if (*g_strstrip(reason->str))
        play->cause = g_strdup(reason->str);
    else
        play->cause =
            g_strdup_printf("the checker exited with 1, and %s%s",
                            *messages ? "wrote to standard error: " : "did not say why", messages);
    play->expected = g_strdup("an output that the checker accepts");
    return CG_LOST;
}

static cg_status check(cg_play *play, cg_own_text output) {
    cg_own_text texts[] = {play->test.input, output, play->test.expected};
    cg_memory_file files[G_N_ELEMENTS(texts)] = {0};
    const char *paths[G_N_ELEMENTS(texts) + 1] = {NULL};
    g_autoptr(GError) error = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(texts) && texts[i].bytes && !error; i++) {
        cg_memory_file_with(&files[i], texts[i].bytes, texts[i].size, &error);
        paths[i] = files[i].path;
    }
    if (error)
        play->cause = g_strdup(error->message);
    cg_status status = error ? CG_GAME_BROKE : ask_checker(play, paths);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        cg_memory_file_close(&files[i]);
    return status;
}

static void take_output(cg_play *play, const char *bytes, size_t size, cg_step *step) {
    cg_own_text output = {.bytes = bytes, .size = size};
    step->status = play->puzzle->programs[CG_CHECKER] ? check(play, output) : compare(play, output);
    step->verdict = CG_WRONG_ANSWER;
    step->cause = play->cause;
    step->expected = play->expected;
}

static void end_test(cg_play *play) {
    g_free(play->cause);
    g_free(play->expected);
    g_free(play);
}

void cg_make_in_out_game(cg_game *game) {
    game->start = start_test;
    game->answer = take_output;
    game->end = end_test;
}
