/* Plays an in/out test: one input, and an output that is compared or checked. */
#include "puzzle/own/puzzle.h"

#include "base/files.h"
#include "puzzle/own/difference.h"
#include "runner/process/pause.h"

#include <sys/wait.h>

enum { REASON_KEPT = 2000 };

struct cg_play {
    cg_own_puzzle *puzzle;
    cg_own_parts test;
    char *cause, *expected;
};

static cg_play *start_test(const cg_case *instance, G_GNUC_UNUSED cg_rules rules, cg_step *step) {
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
        only_blanks ? "; only blanks at the ends of lines differ, which judge --lenient allows"
                    : "");
    play->expected = quoted(found.expected);
    return CG_LOST;
}

/* One run of the checker. */
typedef struct ruling {
    int status; /* as wait() gives it, or -1 if it never ended by itself */
    char *how, *reason, *messages;
} ruling;

static void ruling_clear(ruling *said) {
    g_free(said->how);
    g_free(said->reason);
    g_free(said->messages);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ruling, ruling_clear)

static ruling run_checker(cg_own_puzzle *puzzle, const char *const *paths) {
    const cg_program *checker = puzzle->programs[CG_CHECKER];
    cg_child *helper = cg_own_helper(puzzle);
    cg_program_start(checker, helper, paths, NULL);
    GString *reason = g_string_new("");
    gint64 deadline = cg_clock_us() + (gint64)CG_PROGRAM_SECONDS * G_USEC_PER_SEC;
    while (cg_program_read(helper, reason, deadline) == CG_PROGRAM_WROTE)
        g_string_truncate(reason, REASON_KEPT);
    ruling said = {.reason = g_strstrip(g_string_free(reason, FALSE))};
    said.how = cg_program_stop(helper, deadline, &said.status);
    said.messages = cg_program_messages(checker, helper->texts[CG_ERRORS]->str);
    if (cg_clock_us() >= deadline) {
        g_free(said.how);
        said.how = g_strdup_printf("did not end within %d s", CG_PROGRAM_SECONDS);
        said.status = -1;
    }
    return said;
}

static ruling ask_checker(const cg_play *play, cg_own_text output) {
    cg_own_text texts[] = {play->test.input, output, play->test.expected};
    cg_memory_file files[G_N_ELEMENTS(texts)] = {0};
    const char *paths[G_N_ELEMENTS(texts) + 1] = {NULL};
    g_autoptr(GError) error = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(texts) && texts[i].bytes && !error; i++) {
        cg_memory_file_with(&files[i], texts[i].bytes, texts[i].size, &error);
        paths[i] = files[i].path;
    }
    ruling said = error ? (ruling){.status = -1,
                                   .how = g_strdup("could not be given its files"),
                                   .reason = g_strdup(""),
                                   .messages = g_strdup(error->message)}
                        : run_checker(play->puzzle, paths);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        cg_memory_file_close(&files[i]);
    return said;
}

/* Many runtimes exit with 1 on an uncaught exception, as a checker does to reject. testlib exits
 * with 2, 4 or 8 for an output that it cannot read, and so does a shell for its own syntax error.
 */
static bool is_rejection(const cg_play *play, const ruling *said) {
    if (said->status == W_EXITCODE(1, 0))
        return !cg_program_shows(play->puzzle->programs[CG_CHECKER], CG_UNCAUGHT, said->messages);
    return said->status > 0 && WIFEXITED(said->status) && WEXITSTATUS(said->status) != 3 &&
           g_regex_match_simple("^(wrong output format|unexpected eof)", said->messages,
                                G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

static bool has_only(cg_own_text text, const char *characters) {
    return strspn(text.bytes, characters) == text.size;
}

/* Why no checker can be expected to read the output, or NULL. */
static const char *why_unreadable(cg_own_text output, cg_own_text expected) {
    static const char blanks[] = " \t\r\n", numbers[] = " \t\r\n0123456789+-.eE";
    if (!g_utf8_validate_len(output.bytes, output.size, NULL))
        return "it is not UTF-8 text";
    if (expected.bytes && has_only(expected, blanks))
        return NULL;
    if (has_only(output, blanks))
        return "it is empty";
    return expected.bytes && has_only(expected, numbers) && !has_only(output, numbers)
               ? "it has more than numbers in it"
               : NULL;
}

static bool accepts_expected(const cg_play *play) {
    g_auto(ruling) said =
        play->test.expected.bytes ? ask_checker(play, play->test.expected) : (ruling){0};
    return said.status == 0;
}

/* Exit 0 is a win, and a rejection is a loss. Any other failure of the checker is a loss only if
 * the output is plainly malformed and the checker accepts the expected one. Otherwise the checker
 * is broken. */
static cg_status check(cg_play *play, cg_own_text output) {
    g_auto(ruling) said = ask_checker(play, output);
    if (said.status == 0)
        return CG_WON;
    play->expected = g_strdup("an output that the checker accepts");
    const char *unreadable = why_unreadable(output, play->test.expected);
    bool is_sound = said.status != -1 && accepts_expected(play);
    /* A checker that prints its usage has not looked at the output. */
    if (is_rejection(play, &said) &&
        (is_sound ||
         !g_regex_match_simple("^usage", said.messages, G_REGEX_RAW | G_REGEX_CASELESS, 0))) {
        g_autofree char *how = g_strdup_printf(
            "the checker %s, and %s%s", said.how,
            *said.messages ? "wrote to standard error: " : "did not say why", said.messages);
        const char *doubt =
            "\nThe checker rejects the test's own expected output too, so it may be what is wrong.";
        play->cause = g_strconcat(*said.reason ? said.reason : how, is_sound ? "" : doubt, NULL);
        return CG_LOST;
    }
    if (unreadable && is_sound) {
        play->cause = g_strdup_printf("the checker cannot read the output, as %s", unreadable);
        return CG_LOST;
    }
    play->cause =
        g_strdup_printf("the checker %s failed: it %s\n%s",
                        play->puzzle->programs[CG_CHECKER]->path, said.how, said.messages);
    return CG_GAME_BROKE;
}

static void take_output(cg_play *play, const char *bytes, size_t size, cg_step *step) {
    cg_own_text output = {.bytes = bytes, .size = size};
    step->status = play->puzzle->programs[CG_CHECKER] ? check(play, output) : compare(play, output);
    step->verdict = CG_WRONG_ANSWER;
    step->spoils_only_case = step->status == CG_GAME_BROKE;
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
