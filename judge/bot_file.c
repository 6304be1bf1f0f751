#include "judge/bot_file.h"

#include "runner/process/tool.h"

typedef struct waiting {
    const char *command;
    cg_sink sink;
} waiting;

static void say_still_running(double seconds, const void *data) {
    const waiting *w = data;
    w->sink.warn("still running %s, after %.0f s", w->command, seconds);
}

bool cg_make_bot_file(const cg_settings *settings, const char *folder, char **env, cg_sink sink,
                      GError **error) {
    /* One command may make several players of a bot, one after the other. */
    static char *last_made;
    if (!settings->build)
        return true;
    g_autofree char *key = g_strjoin("\n", settings->build, settings->file, NULL);
    if (g_strcmp0(key, last_made) == 0)
        return true;
    waiting w = {.command = settings->build, .sink = sink};
    if (!cg_run_quietly((cg_command){.argv = CG_WORDS("/bin/sh", "-c", settings->build),
                                     .env = (const char *const *)env,
                                     .folder = folder,
                                     .name = settings->build,
                                     .merged = true,
                                     .while_slow = say_still_running,
                                     .data = &w},
                        error)) {
        g_prefix_error(error, "the bot does not build: ");
        return false;
    }
    if (settings->file && !g_file_test(settings->file, G_FILE_TEST_EXISTS)) {
        g_set_error(error, CG_ERROR, CG_ERROR_EXIT,
                    "the bot does not build: %s ran, and did not make its file", settings->build);
        return false;
    }
    g_free(last_made);
    last_made = g_steal_pointer(&key);
    return true;
}
