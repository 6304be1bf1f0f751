/* Tells a loss that is the bot's from one that its toolchain, its shell or its file's encoding
 * caused. */
#include "runner/match/player.h"

#include "runner/language/toolchain.h"
#include "runner/process/child.h"

#include <signal.h>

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
    if (!player->language || !match->errors->len)
        return true;
    g_autofree char *advice =
        cg_explain_missing_library(player->language, match->errors->str, player->source != NULL);
    return advice ? cg_throw(error, "%s has no verdict: %s", player->name, advice) : true;
}

/* Runtimes reserve far more addresses than they use, and start threads of their own. */
static bool shell_left_room(const cg_player *player, const cg_match *match, GError **error) {
    const char *flag = cg_tight_shell_limit();
    if (!flag || !(cg_match_ended_in(match, CG_CRASH) || cg_match_ended_in(match, CG_MEMORY)))
        return true;
    int killer = match->outcome.killed_by;
    bool ran_into_it = killer == SIGXCPU || killer == SIGXFSZ ||
                       (killer == SIGKILL && strcmp(flag, "-t") == 0) ||
                       cg_language_sees(player->language, CG_HIT_LIMIT, match->errors->str);
    if (!ran_into_it)
        return true;
    g_autofree char *messages = g_strchomp(g_strdup(match->errors->str));
    return cg_throw(error,
                    "%s has no verdict, as it seems to have run into a hard limit of this shell, "
                    "which CodinGame does not have: see ulimit -H %s\n%s",
                    player->name, flag, messages);
}

static bool loss_is_its_own(const cg_player *player, const cg_match *match, GError **error) {
    if (!match->outcome.verdict || !cg_match_is_finding(match))
        return true;
    if (player->bad_place)
        return cg_throw(error,
                        "%s: this line is not UTF-8, which may be why the bot lost (%s): save "
                        "the file as UTF-8",
                        player->bad_place, match->outcome.verdict);
    if (match->outcome.input_unread && player->language &&
        cg_language_is(player->language, CG_SLOW_START) && !player->limits.first_is_chosen)
        return cg_throw(error,
                        "%s has no verdict: on this machine, the %s runtime did not get as far as "
                        "reading the input in the first turn's time. Give it more with "
                        "--first-turn-ms",
                        player->name, player->language->name);
    return has_its_libraries(player, match, error) && shell_left_room(player, match, error);
}

bool cg_bot_had_its_chance(const cg_player *player, const cg_match *match, GError **error) {
    int failure = match->outcome.spawn_errno;
    /* The file itself was found, so what is missing is its interpreter. */
    if (failure)
        return cg_throw(error, "cannot start %s: %s", player->argv[0],
                        failure == ENOENT ? "its #! line names a missing program, or ends in CR"
                                          : g_strerror(failure));
    if (!loss_is_its_own(player, match, error))
        return false;
    if (g_strcmp0(match->outcome.verdict, CG_CRASH) != 0 || match->transcript->answers->len)
        return true;
    g_autofree char *messages = g_strchomp(g_strdup(match->errors->str));
    /* In a Bash source, a command that is not found is the bot's own slip. */
    if ((!player->source && *messages && cg_means_not_started(match->outcome.exit_code)) ||
        cg_language_sees(player->language, CG_CANNOT_START, messages) ||
        names_missing_source(player, messages))
        return cg_throw(error, "cannot start %s:\n%s", player->name, messages);
    return true;
}
