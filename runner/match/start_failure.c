#include "runner/match/start_failure.h"

#include "runner/language/toolchain.h"

/* What the dynamic linker, `env`, a shell and ASan say when they cannot start a program. */
static const char complaints[] =
    "error while loading shared libraries|version `[^']*' not found|^(/usr/bin/)?env: .*No such "
    "file|"
    "^\\S+: (line )?\\d+: (exec: )?\\S+: (command )?not found$|ReserveShadowMemoryRange failed";

/* A source that the command names, that is not there, and that its interpreter speaks of. */
static bool names_missing_source(const cg_player *player, const char *messages) {
    for (char **word = player->argv + 1; *word; word++) {
        g_autofree char *name = g_path_get_basename(*word);
        if (cg_language_of(*word) && !strchr(*word, ' ') &&
            !g_file_test(*word, G_FILE_TEST_EXISTS) && strstr(messages, name))
            return true;
    }
    return false;
}

/* A command's interpreter may not be the one that the language's probe would ask. A shell goes on
 * after a missing command, so any loss is looked at. */
static bool has_its_libraries(const cg_player *player, const cg_match *match, GError **error) {
    if (!player->language || !match->errors->len || !match->outcome.verdict ||
        !cg_match_is_finding(match))
        return true;
    g_autofree char *advice =
        cg_explain_missing_library(player->language, match->errors->str, player->source != NULL);
    return advice ? cg_throw(error, "%s has no verdict: %s", player->name, advice) : true;
}

bool cg_bot_started(const cg_player *player, const cg_match *match, GError **error) {
    int failure = match->outcome.spawn_errno;
    /* The file itself was found, so what is missing is its interpreter. */
    if (failure)
        return cg_throw(error, "cannot start %s: %s", player->argv[0],
                        failure == ENOENT ? "its #! line names a missing program, or ends in CR"
                                          : g_strerror(failure));
    if (!has_its_libraries(player, match, error))
        return false;
    if (g_strcmp0(match->outcome.verdict, CG_CRASH) != 0 || match->transcript->answers->len)
        return true;
    g_autofree char *messages = g_strchomp(g_strdup(match->errors->str));
    /* In a Bash source, a command that is not found is the bot's own slip. */
    bool is_shell_source = player->source && strstr(messages, "command not found");
    if ((!is_shell_source &&
         g_regex_match_simple(complaints, messages, G_REGEX_RAW | G_REGEX_MULTILINE, 0)) ||
        names_missing_source(player, messages))
        return cg_throw(error, "cannot start %s:\n%s", player->name, messages);
    return true;
}
