#include "cli/commands/judging.h"

#include "cli/views/output.h"
#include "cli/views/summary.h"
#include "results/game.h"

/* What is known of a game before it is played. */
typedef struct origin {
    char *words, *file;
    long repeat; /* from 1, or 0 if its case is played once */
} origin;

static void free_origin(origin *old) {
    g_free(old->words);
    g_free(old->file);
    g_free(old);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(origin, free_origin)

static int rule_sets_to_play(const cg_game *game) {
    return cli_both_rules() && game->rules_differ ? cg_game_rules_count(game) : 1;
}

long cli_games_a_case(const cg_game *game, long repeats) {
    return rule_sets_to_play(game) * MAX(repeats, 1);
}

static cg_record *record_of(cli_judging *j, const cg_match_request *request,
                            const cg_match *match) {
    cg_record *record = cg_game_record(request, match);
    record->game.run = j->run.text;
    record->game.shard = j->shard;
    record->game.index = j->last_index = j->first_index + (long)request->index;

    if (j->trace)
        cg_game_add_trace(record, request, match);
    /* The game with the slowest turn so far keeps its replay, so the slowest of all has one. */
    for (int later = 0; later < 2; later++) {
        if (cg_worst_share(&record->game, later) > j->worst_shares[later]) {
            j->worst_shares[later] = cg_worst_share(&record->game, later);
            cg_game_add_replay(record, request, match);
        }
    }
    return record;
}

/* A case that came from a pipe is saved unasked, or no command could replay it. */
static bool save_lost_case(const cli_judging *j, cg_record *record, const cg_case *instance,
                           bool from_pipe, GError **error) {
    g_autofree char *own = !j->folder && from_pipe ? cg_state_folder("lost", NULL) : NULL;
    const char *folder = own ? own : j->folder;
    char *path =
        folder ? cg_case_save(instance, folder, record->game.verdict, own ? NULL : error) : NULL;
    if (path)
        record->game.path = cg_record_own(record, path, g_free);
    return path || !j->folder;
}

static bool tell_win_rate(const cli_judging *j, const cg_game_result *game, GError **error) {
    cg_record rate = {.type = CG_RECORD_WIN_RATE,
                      .win_rate = {.game = game->game->name,
                                   .case_name = game->case_name,
                                   .bot = game->bot,
                                   .rules = game->game->rules_differ ? game->rules : NULL,
                                   .plays = j->repeats,
                                   .wins = j->wins}};
    return cli_emit(&rate, cli_view_win_rate, error);
}

/* Where the loss rests on a rule that cgrig is not sure of, so does the verdict. */
static void withdraw_excuse(cli_judging *j, cg_game_result *game) {
    if (!game->excuse || game->winnable == CG_NOT_WINNABLE)
        return;
    g_autofree char *why = g_strdup_printf("cgrig cannot tell whether the bot would lose this "
                                           "case on CodinGame, as %s",
                                           game->excuse);
    if (game->unsettled)
        cli_cases_refuse(j->cases, game->case_name, why);
    else
        game->excuse = NULL;
}

static bool take_match(const cg_match_request *request, const cg_match *match, void *data,
                       GError **error) {
    cli_judging *j = data;
    g_autoptr(origin) from = g_queue_pop_head(&j->origins);
    const char *words = from->words;
    if (from->repeat <= 1)
        j->wins = 0;
    if (!match->outcome.verdict) {
        cli_cases_refuse(j->cases, request->name, match->cause->str);
        return cli_output_ok(error);
    }
    g_autoptr(cg_record) record = record_of(j, request, match);
    cg_game_result *game = &record->game;
    game->repeat = from->repeat;
    if (j->has_no_excuses)
        withdraw_excuse(j, game);
    if (cg_game_is_finding(game) && !save_lost_case(j, record, request->instance, !words, error))
        return false;
    if (game->played)
        cli_add_commands(&j->replayer, record, words);
    if (game->excused_overruns)
        cli_warn("%s: turn %d was past its limit, and is excused: the machine held the bot up for "
                 "%s, and it was on time when it played again",
                 request->name, match->outcome.first_excused_turn,
                 cli_microseconds(game->machine_delay_us).text);
    j->rules = cg_rules_of_games(j->rules, game->game, request->rules);
    j->wins += cg_game_is_won(game);
    cg_tally_add(j->tally, game);
    if (j->junit)
        cli_junit_add(j->junit, game, rule_sets_to_play(game->game) > 1);
    if (!cli_emit(record, NULL, error))
        return false;
    j->file = from->file;
    bool going = j->handler(j, record, request, match, error);
    j->file = NULL;
    if (!going)
        return false;
    if (j->repeats && from->repeat == j->repeats && !tell_win_rate(j, game, error))
        return false;
    cli_flush();
    cli_progress(cli_cases_fraction(j->cases, request->index), request->name);
    return cli_output_ok(error);
}

static bool take_case(const cli_case *one, void *data, GError **error) {
    cli_judging *j = data;
    const cg_game *game = one->instance->game;
    long repeats = j->plays_of ? j->plays_of(j, one->instance) : j->repeats;
    for (long nth = 0; nth < cli_games_a_case(game, repeats); nth++) {
        cg_match_request request = {.player = j->replayer.player,
                                    .instance = one->instance,
                                    .rules = cli_both_rules() ? (cg_rules)(nth / MAX(repeats, 1))
                                                              : one->rules,
                                    .name = one->name,
                                    .index = one->index,
                                    .tolerance = CG_REFUSED_CASE,
                                    .warmth = j->warmth};
        origin from = {.words = cli_case_words(j->cases, one),
                       .file = g_strdup(one->file),
                       .repeat = repeats ? nth % repeats + 1 : 0};
        g_queue_push_tail(&j->origins, g_memdup2(&from, sizeof from));
        if (!cg_pool_submit(j->pool, request, error))
            return false;
    }
    return true;
}

bool cli_judging_start(cli_judging *j, const cli_cases *cases, GString *identity, int jobs,
                       GError **error) {
    cli_cases_identify(cases, identity);
    if (j->repeats)
        g_string_append_printf(identity, "\nrepeat %ld", j->repeats);
    j->run = cli_run_id_of(identity);
    snprintf(j->shard, sizeof j->shard, "%d/%d", cases->shard.number, cases->shard.count);
    j->worst_shares[0] = j->worst_shares[1] = -1;
    j->last_index = -1;
    j->tally = cg_tally_new(cases->game);
    j->pool = cg_pool_new(cases->game, jobs, take_match, j, error);
    return j->pool != NULL;
}

bool cli_judging_play(cli_judging *j, cli_cases *cases, GError **error) {
    j->cases = cases;
    j->first_index = j->last_index + 1;
    bool done = cli_cases_each(cases, take_case, j, error) ? cg_pool_drain(j->pool, error) : false;
    j->unreadable += cases->unreadable;
    j->cases = NULL;
    return done;
}

bool cli_judging_summarise(const cli_judging *j, const guint64 *seed, GError **error) {
    const cg_game *game = j->tally->game;
    cg_limits limits = j->replayer.player->shown_limits;
    cg_tally_set_limits(j->tally, j->run.text, limits.first_turn_ms * 1000L,
                        limits.later_turn_ms * 1000L);
    g_autoptr(cg_record) record = cg_tally_summary(j->tally);
    cg_summary *summary = &record->summary;
    summary->run = j->run.text;
    summary->shard = j->shard;
    summary->rules = j->rules ? j->rules : cg_game_rules_name(game, cli_rules(game));
    if (cli_both_rules() && game->rule_sets)
        summary->rules = CG_BOTH_RULES;
    if (seed)
        summary->seed = cg_record_printf(record, "%" G_GUINT64_FORMAT, *seed);
    return cli_emit(record, cli_view_summary, error);
}

void cli_judging_clear(cli_judging *j) {
    g_clear_pointer(&j->pool, cg_pool_free);
    g_clear_pointer(&j->tally, cg_tally_free);
    g_queue_clear_full(&j->origins, (GDestroyNotify)free_origin);
}
