#include "cli/commands/watch.h"

#include "cli/commands/commands.h"
#include "cli/options/bot.h"
#include "cli/options/project.h"
#include "cli/views/output.h"
#include "runner/language/languages.h"
#include "runner/process/interrupt.h"
#include "runner/process/tool.h"

#include <signal.h>
#include <string.h>
#include <sys/stat.h>

/* Looking at the files, unlike inotify, also works where an editor replaces them or on a shared
 * disk. */
enum { LOOK_MS = 200, STOP_MS = 5000 };

typedef struct watching {
    const char *project_file;
    char **command;
    cli_project *project; /* as it last could be read, or NULL */
} watching;

static void note_file(GString *state, const char *path) {
    struct stat file = {0};
    stat(path, &file);
    g_string_append_printf(state, "%s %lu %ld %ld.%ld\n", path, (unsigned long)file.st_ino,
                           (long)file.st_size, (long)file.st_ctim.tv_sec, file.st_ctim.tv_nsec);
}

/* `path` may be NULL. Files under `except` are left out, and so are those that do not match. */
static void note_tree(GString *state, const char *path, const char *except,
                      bool (*matches)(const char *)) {
    if (path && !g_file_test(path, G_FILE_TEST_IS_DIR))
        note_file(state, path);
    g_autoptr(GPtrArray) files = path ? cg_list_files(path) : NULL;
    g_autofree char *left_out = except ? g_canonicalize_filename(except, NULL) : NULL;
    for (guint i = 0; files && i < files->len; i++) {
        g_autofree char *whole = g_canonicalize_filename(files->pdata[i], NULL);
        bool excepted =
            left_out && g_str_has_prefix(whole, left_out) && whole[strlen(left_out)] == '/';
        if (!excepted && (!matches || matches(files->pdata[i])))
            note_file(state, files->pdata[i]);
    }
}

/* A puzzle's folder may also hold logs and results, which must not start another run. */
static bool is_part_of_puzzle(const char *path) {
    return cg_language_of(path) ||
           g_regex_match_simple("\\.(ini|in|out|ans)$|(^|/)(cases|config)/|(in|out)put(/|\\.)",
                                path, G_REGEX_RAW, 0);
}

/* All but the regressions, which a run may add to. */
static GString *look_at_inputs(watching *w) {
    GString *state = g_string_new("");
    cli_project *fresh = cli_read_project(w->project_file, NULL);
    note_file(state, w->project_file);
    g_string_append(state, fresh ? "usable\n" : "");
    if (fresh) {
        g_clear_pointer(&w->project, cli_project_free);
        w->project = fresh;
    }
    for (char **word = w->command ? w->command : cli_bot_files(); *word; word++) {
        if (cg_language_of(*word) || g_file_test(*word, G_FILE_TEST_IS_EXECUTABLE))
            note_file(state, *word);
    }
    if (!w->project || !w->project->game)
        return state;
    note_tree(state, w->project->bot, NULL, NULL);
    note_tree(state, w->project->cases, w->project->regressions, NULL);
    if (!cg_game_named(w->project->game))
        note_tree(state, w->project->game, w->project->regressions, is_part_of_puzzle);
    return state;
}

static GString *look_at_all(watching *w) {
    GString *state = look_at_inputs(w);
    note_tree(state, w->project ? w->project->regressions : NULL, NULL, NULL);
    return state;
}

static bool differs(watching *w, GString *(*look)(watching *), const GString *before) {
    g_autoptr(GString) now = look(w);
    return !g_string_equal(now, before);
}

/* An editor may save in several steps, so this waits until two looks agree. */
static bool wait_until_still(watching *w, GError **error) {
    for (;;) {
        g_autoptr(GString) before = look_at_all(w);
        if (!cg_poll(NULL, 0, LOOK_MS, error))
            return false;
        if (!differs(w, look_at_all, before))
            return true;
    }
}

/* Runs `verify` and returns at the next change, which ends a run that is still going. */
static bool run_until_change(watching *w, const char *const *argv, GError **error) {
    g_autoptr(GString) inputs = look_at_inputs(w);
    g_autoptr(cg_tool) run =
        cg_tool_start((cg_command){.argv = argv, .shown = true, .pauses_itself = true}, error);
    if (!run)
        return false;
    while (!run->done) {
        bool going = cg_tool_wait(run, LOOK_MS, error);
        if (!going || differs(w, look_at_inputs, inputs)) {
            cg_tool_stop(run, SIGTERM, STOP_MS);
            return going;
        }
    }
    g_autoptr(GString) all = look_at_all(w);
    cli_warn("watching for changes; Ctrl-C ends this");
    while (!differs(w, look_at_inputs, inputs) && !differs(w, look_at_all, all)) {
        if (!cg_poll(NULL, 0, LOOK_MS, error))
            return false;
    }
    return true;
}

int cli_watch(const char *project_file, char **args, char **command) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_strv_builder_add(words, program ? program : cli_program);
    for (char **word = args; *word; word++) {
        if (strcmp(*word, "--watch") != 0 || (command && word >= command))
            g_strv_builder_add(words, *word);
    }
    g_auto(GStrv) argv = g_strv_builder_end(words);
    watching w = {.project_file = project_file, .command = command};
    g_autoptr(GError) error = NULL;
    while (run_until_change(&w, (const char *const *)argv, &error) && wait_until_still(&w, &error))
        cli_warn("a file has changed, so verifying again");
    g_clear_pointer(&w.project, cli_project_free);
    return cli_fail(error);
}
