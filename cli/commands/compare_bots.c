#include "cli/commands/compare_bots.h"

#include "base/escape.h"
#include "bench/compare/bots.h"
#include "bench/revisions/git.h"
#include "bench/revisions/moved.h"
#include "cli/commands/commands.h"
#include "cli/options/cases.h"
#include "cli/options/project.h"
#include "cli/options/replay.h"
#include "cli/views/output.h"

#include <string.h>

enum { DEFAULT_GAMES = 200 };

static char *game_name, *folder, **case_paths;
const GOptionEntry cli_compare_bots_options[] = {
    CLI_VALUE("game", &game_name, "GAME",
              "Compare bots at this game: one --bot at two revisions, or two --bot files"),
    CLI_VALUES("cases", &case_paths, "PATH",
               "Play the bots on these cases, not on 200 generated ones"),
    CLI_VALUE("out", &folder, "DIR",
              "Save the cases that only the new bot loses there (default .cgrig/compare)"),
    G_OPTION_ENTRY_NULL};

bool cli_compares_bots(void) {
    return game_name != NULL;
}

void cli_fill_in_bots(void) {
    cli_words words = {.operands = (char *[]){game_name, NULL}};
    cli_fill_in(&words, CLI_WANTS_GAME | CLI_WANTS_BOT);
    game_name = game_name ? game_name : words.operands[0];
}

/* A script that names the work tree would run today's code at every revision. */
static bool stays_in_revision(const cg_exported_file *exported, const char *name, GError **error) {
    g_autofree char *text = NULL;
    if (!g_file_get_contents(exported->path, &text, NULL, NULL) || !g_str_has_prefix(text, "#!"))
        return true;
    /* The first line may name an interpreter in the work tree, such as a virtual environment's. */
    if (cg_git_names_work_tree(text + strcspn(text, "\n"), exported->top))
        return cg_throw(error,
                        "%s names the work tree, %s, so it would not run that revision's code: "
                        "give it relative paths",
                        name, exported->top);
    return true;
}

/* `revision` is NULL for the file as it is now. `languages` keeps what the player borrows. */
static cg_player *player_at(const char *revision, cli_bot bot, const cg_game *game,
                            const char *scratch, GPtrArray *languages, GError **error) {
    if (!revision)
        return cli_player(bot, game, false, NULL, error);
    g_auto(cg_exported_file) exported = {0};
    if (!cg_export_file(revision, bot.file, scratch, &exported, error))
        return NULL;
    g_autofree char *name = g_strdup_printf("%s at %s", bot.file, revision);
    if (!stays_in_revision(&exported, name, error))
        return NULL;
    g_autofree char *cflags =
        bot.play.cflags ? cg_move_into_copy(bot.play.cflags, exported.top, exported.copy) : NULL;
    g_auto(GStrv) env = cg_moved_search_paths(&exported);
    const cg_language *language = cg_language_of(exported.path);
    cg_language *moved = language ? cg_moved_language(language, &exported) : NULL;
    if (moved)
        g_ptr_array_add(languages, moved);
    bot = (cli_bot){.file = exported.path,
                    .name = name,
                    .play = bot.play,
                    .folder = exported.folder,
                    .language = moved,
                    .env = env};
    bot.play.cflags = cflags;
    return cli_player(bot, game, false, NULL, error);
}

typedef struct playing {
    cg_bot_comparison *comparison;
    cli_cases *cases;
    const char *revisions[2]; /* by side; NULL for a file as it is now */
    cli_replayer replayers[2];
    const cli_case *current;
} playing;

/* `judge` cannot play a revision, so its loss is replayed by comparing on that case alone. */
static const char *compare_command(const playing *p, cg_record *record) {
    g_autoptr(GString) command = g_string_new("");
    g_autofree char *path = cg_path_argument(record->game.path);
    for (const char *const *word = CG_WORDS(cli_program, "compare", p->revisions[0],
                                            p->revisions[1], "--cases", path, "--game");
         *word; word++)
        cg_append_word(command, *word);
    cli_game_repeat(record->game.game, command);
    if (record->game.game->rules_differ) {
        cg_append_word(command, "--rules");
        cg_append_word(command, record->game.rules);
    }
    cli_bot_repeat(p->replayers[1].bot, command);
    return cg_record_text(record, command->str);
}

static void add_commands(cg_record *record, int side, void *data) {
    playing *p = data;
    g_autofree char *words = cli_case_words(p->cases, p->current);
    if (!p->revisions[side])
        cli_add_commands(&p->replayers[side], record, words);
    else if (side && record->game.path)
        record->game.replay_command = compare_command(p, record);
}

static bool play_case(const cli_case *one, void *data, GError **error) {
    playing *p = data;
    p->current = one;
    cli_progress(cli_cases_fraction(p->cases, one->index), one->name);
    return cg_bot_comparison_play(p->comparison, one->instance, one->rules, one->name, error);
}

static GPtrArray *play_both(double threshold, playing p, GError **error) {
    cli_cases *cases = p.cases;
    const cg_player *players[] = {p.replayers[0].player, p.replayers[1].player};
    g_autofree char *out = folder ? g_strdup(folder) : cg_state_folder("compare", error);
    if (!out)
        return NULL;
    g_autoptr(cg_bot_comparison) comparison = p.comparison =
        cg_bot_comparison_new((cg_bots_plan){.game = cases->game,
                                             .players = {players[0], players[1]},
                                             .folder = out,
                                             .has_all_cases = cases->paths[0] != NULL,
                                             .threshold = threshold,
                                             .add_commands = add_commands,
                                             .data = &p},
                              error);
    if (!comparison)
        return NULL;
    if (!cases->paths[0])
        cli_warn("playing cases from seed %" G_GUINT64_FORMAT, cases->recipe.seed);
    if (!cli_cases_each(cases, play_case, &p, error))
        return NULL;
    if (cases->unreadable) {
        cg_set_error(error, "not every case could be read");
        return NULL;
    }
    const char *advice = cases->paths[0] ? "give more --cases" : "raise --count";
    GPtrArray *records = cg_bot_comparison_finish(comparison, advice, error);
    cli_warn_if_replaced(players[0]);
    cli_warn_if_replaced(players[1]);
    return records;
}

GPtrArray *cli_compare_bots(double threshold, char **revisions, GError **error) {
    static char *no_paths[] = {NULL};
    char **files = cli_bot_files();
    if (!files[0] || g_strv_length(files) > 2)
        cli_usage_error("comparing bots takes --game and one or two --bot files");
    cli_expect_operands(revisions, files[1] ? 0 : 1, files[1] ? 0 : 2,
                        "a BASE revision, or a second --bot");
    const cg_game *game = cli_game(game_name);
    cli_cases cases =
        cli_cases_asked(game, case_paths ? case_paths : no_paths, DEFAULT_GAMES, true);

    g_autoptr(cg_scratch) scratch = cg_scratch_new(g_get_tmp_dir(), error);
    if (!scratch)
        return NULL;
    guint count = g_strv_length(files);
    playing p = {.cases = &cases, .revisions = {revisions[0], files[1] ? NULL : revisions[1]}};
    for (guint side = 0; side < 2; side++)
        p.replayers[side].bot = (cli_bot){.file = files[side % count],
                                          .play = cli_play_asked(side % count, count),
                                          .shows_cflags = cli_cflags_pair_up(count)};
    g_autoptr(GPtrArray) languages =
        g_ptr_array_new_with_free_func((GDestroyNotify)cg_language_free);
    g_autoptr(cg_player) base =
        player_at(p.revisions[0], p.replayers[0].bot, game, scratch, languages, error);
    if (!base)
        return NULL;
    g_autoptr(cg_player) new =
        player_at(p.revisions[1], p.replayers[1].bot, game, scratch, languages, error);
    if (!new)
        return NULL;
    p.replayers[0].player = base;
    p.replayers[1].player = new;
    return play_both(threshold, p, error);
}
