#include "judge/judging.h"

#include "judge/player.h"
#include "judge/record.h"

enum { TRACED_STDERR = 1 << 20 };

/* Of a contest, the first few wins, draws and defeats keep their replays, and the first games with
 * a fault are saved unasked. */
enum { REPLAYS_A_VERDICT = 5, MOST_SAVED_UNASKED = 1000 };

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

static bool is_worth_showing(const cg_judging *j, const cg_game_result *game) {
    const char *kind = cg_faulty_rival(game) ? "a rival's fault" : game->verdict;
    cg_counts_add(j->replays_kept, kind);
    const cg_count *kept = &g_array_index(j->replays_kept, cg_count, 0);
    while (strcmp(kept->name, kind) != 0)
        kept++;
    return kept->count <= REPLAYS_A_VERDICT;
}

static cg_record *record_of(cg_judging *j, const cg_match_request *request, const cg_match *match) {
    cg_record *record = cg_game_record(request, match);
    record->game.run = j->run.text;
    record->game.shard = j->shard;
    record->game.index = j->last_index = j->first_index + (long)request->index;
    if (j->trace)
        cg_game_add_trace(record, request, match);
    if (record->game.seats && is_worth_showing(j, &record->game))
        cg_game_add_replay(record, request, match);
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
static bool save_lost_case(const cg_judging *j, cg_record *record, const cg_case *instance,
                           bool from_pipe, GError **error) {
    g_autofree char *own = !j->folder && from_pipe ? cg_state_folder("lost", NULL) : NULL;
    const char *folder = own ? own : j->folder;
    char *path =
        folder ? cg_case_save(instance, folder, record->game.verdict, own ? NULL : error) : NULL;
    if (path)
        record->game.path = cg_record_own(record, path, g_free);
    return path || !j->folder;
}

/* A seed does not repeat a game between bots that watch the clock, so each fault is saved with its
 * game. */
static bool save_faults(cg_judging *j, cg_record *record, const cg_case *instance,
                        const cg_match *match, GError **error) {
    cg_game_result *game = &record->game;
    for (int at = 0; at < cg_match_seats(match); at++) {
        const cg_match *own = cg_match_in_seat(match, at);
        if (!cg_match_is_finding(own) || (!j->folder && j->games_saved >= MOST_SAVED_UNASKED))
            continue;
        bool is_asked = j->folder && own->player == match->player;
        g_autofree char *folder = is_asked ? g_strdup(j->folder) : cg_state_folder("lost", NULL);
        const char *path =
            folder ? cg_save_fault(record, instance, match, at, folder, is_asked ? error : NULL)
                   : NULL;
        j->games_saved++;
        if (!path && is_asked)
            return false;
        const cg_settings *settings = j->replayer.settings;
        cg_settings rival = own->player == match->player
                                ? *settings
                                : cg_opponent_settings(settings, own->player->name);
        if (own == match)
            game->path = path;
        else if (path)
            g_array_index(game->seats, cg_seat_result, at).replay_command =
                cg_saved_game_command(&rival, record, path, match, at);
    }
    return true;
}

static void add_spread(cg_win_rate *rate, const GArray *scores, double best) {
    const double *values = &g_array_index(scores, double, 0);
    rate->scores = scores->len;
    rate->best = best;
    rate->min = rate->max = NAN;
    for (guint i = 0; i < scores->len; i++) {
        rate->mean += values[i] / scores->len;
        rate->min = fmin(rate->min, values[i]);
        rate->max = fmax(rate->max, values[i]);
    }
    double squares = 0;
    for (guint i = 0; rate->min < rate->max && i < scores->len; i++)
        squares += pow(values[i] - rate->mean, 2);
    rate->deviation = sqrt(squares / MAX(scores->len - 1, 1));
}

static bool tell_win_rate(const cg_judging *j, const cg_game_result *game, GError **error) {
    cg_record rate = {.type = CG_RECORD_WIN_RATE,
                      .win_rate = {.game = game->game->name,
                                   .case_name = game->case_name,
                                   .bot = game->bot,
                                   .rules = game->game->rules_differ ? game->rules : NULL,
                                   .plays = j->repeats,
                                   .wins = j->wins}};
    add_spread(&rate.win_rate, j->scores, game->best_score);
    return cg_sink_put(j->sink, cg_record_new(&rate), error);
}

/* CodinGame counts a loss on a test even if the bot could not have foreseen it. If the loss rests
 * on a rule that cgrig is not sure of, the case gets no verdict. */
static void withdraw_excuse(cg_judging *j, cg_game_result *game) {
    if (!game->why.excuse || game->winnable == CG_NOT_WINNABLE)
        return;
    g_autofree char *why = g_strdup_printf("cgrig cannot tell whether the bot would lose this "
                                           "case on CodinGame, as %s",
                                           game->why.excuse);
    if (game->unsettled)
        cg_cases_refuse(j->cases, game->case_name, why);
    else
        game->why.excuse = NULL;
}

static void note_figures(cg_judging *j, cg_game_result *game, const cg_match *match) {
    if (j->best)
        cg_best_scores_note(j->best, game);
    if (cg_game_score_counts(game))
        g_array_append_val(j->scores, game->score);
    if (match->outcome.has_too_many_metrics && !j->has_warned_of_metrics)
        j->sink.warn(
            "warning: the bot reports more than %d figures, so the others stay in its debug output",
            CG_MOST_METRICS);
    j->has_warned_of_metrics |= match->outcome.has_too_many_metrics;
}

static bool take_match(const cg_match_request *request, const cg_match *match, void *data,
                       GError **error) {
    cg_judging *j = data;
    g_autoptr(origin) from = g_queue_pop_head(&j->origins);
    const char *words = from->words;
    if (from->repeat <= 1) {
        j->wins = 0;
        j->has_doubted_case = false;
        g_array_set_size(j->scores, 0);
    }
    if (!match->outcome.verdict) {
        cg_cases_refuse(j->cases, request->name, match->cause->str);
        return true;
    }
    g_autoptr(cg_record) record = record_of(j, request, match);
    cg_game_result *game = &record->game;
    game->repeat = from->repeat;
    if (game->is_saved_game && match->outcome.undecided && !j->has_doubted_case) {
        j->has_doubted_case = true;
        cg_cases_refuse(
            j->cases, request->name,
            "cgrig cannot tell whether this fault is mended. The bot is disqualified on the saved "
            "turn again, but it had left the saved game, whose input may not fit its moves. Look "
            "at that answer with judge --trace, and if it is sound, delete this file");
    }
    if (j->has_no_excuses)
        withdraw_excuse(j, game);
    if (game->replay.played && !cg_explain(record, request->instance, request->rules, error))
        return false;
    if (game->seats && !(game->is_saved_game && words) &&
        !save_faults(j, record, request->instance, match, error))
        return false;
    if (!game->seats && cg_game_is_finding(game) &&
        !save_lost_case(j, record, request->instance, !words, error))
        return false;
    if (game->replay.played)
        cg_add_commands(&j->replayer, record, words);
    if (game->timing.excused_overruns)
        j->sink.warn("%s: turn %d was past its limit, but is no timeout: the machine held the bot "
                     "up for %.1f ms, and it was on time when it played again",
                     request->name, match->outcome.first_late_turn,
                     (double)game->timing.machine_delay_us / 1000);
    j->rules = cg_rules_of_games(j->rules, game->game, request->rules);
    j->wins += cg_game_is_won(game);
    j->turns += game->turns;
    note_figures(j, game, match);
    cg_tally_add(j->tally, game);
    if (j->note_game)
        j->note_game(record, request, match, from->file, j->data);
    if (!j->sink.record(record, j->sink.data, error))
        return false;
    j->sink.progress(cg_cases_fraction(j->cases, request->index), request->name);
    return !j->repeats || from->repeat < j->repeats || tell_win_rate(j, game, error);
}

static bool take_case(const cg_listed_case *one, void *data, GError **error) {
    cg_judging *j = data;
    const cg_settings *settings = j->replayer.settings;
    long repeats = j->plays_of ? j->plays_of(one->instance, j->data) : j->repeats;
    for (long nth = 0; nth < cg_rule_sets_to_play(settings) * MAX(repeats, 1); nth++) {
        cg_match_request request = {
            .player = j->replayer.player,
            .instance = one->instance,
            .rules = settings->both_rules ? (cg_rules)(nth / MAX(repeats, 1)) : one->rules,
            .name = one->name,
            .index = one->index,
            .tolerance = CG_REFUSED_CASE,
            .takes_any_seat = j->is_part_of_verify,
            .warmth = j->warmth};
        origin from = {.words = cg_case_words(j->cases, one),
                       .file = g_strdup(one->file),
                       .repeat = repeats ? nth % repeats + 1 : 0};
        g_queue_push_tail(&j->origins, g_memdup2(&from, sizeof from));
        if (!cg_pool_submit(j->pool, request, error))
            return false;
    }
    return true;
}

bool cg_judging_start(cg_judging *j, const cg_cases *cases, int jobs, GError **error) {
    g_autoptr(GString) described = cg_describe_cases(cases);
    g_string_append_printf(described, "\n%ld", j->repeats);
    j->run = cg_run_id_of(j->replayer.settings, j->replayer.player, described->str);
    snprintf(j->shard, sizeof j->shard, "%d/%d", cases->shard.number, cases->shard.count);
    j->worst_shares[0] = j->worst_shares[1] = -1;
    j->last_index = -1;
    j->tally = cg_tally_new(cases->game);
    j->scores = g_array_new(FALSE, FALSE, sizeof(double));
    j->replays_kept = g_array_new(FALSE, FALSE, sizeof(cg_count));
    j->best = j->project_folder ? cg_best_scores_new(j->project_folder, j->sink) : NULL;
    j->pool = cg_pool_new(cases->game, jobs, take_match, j, error);
    return j->pool != NULL;
}

bool cg_judging_play(cg_judging *j, cg_cases *cases, GError **error) {
    j->cases = cases;
    j->first_index = j->last_index + 1;
    bool done = cg_cases_each(cases, take_case, j, error) && cg_pool_drain(j->pool, error);
    j->unreadable += cases->unreadable;
    j->cases = NULL;
    return done;
}

bool cg_judging_summarise(const cg_judging *j, const guint64 *seed, GError **error) {
    const cg_settings *settings = j->replayer.settings;
    if (j->tally->counts.games && !j->turns)
        return cg_throw(error, "%s had no turn in any game, so nothing is known of it",
                        j->replayer.player->name);
    cg_limits limits = j->replayer.player->shown_limits;
    cg_tally_set_limits(j->tally, j->run.text, limits.first_turn_ms * 1000L,
                        limits.later_turn_ms * 1000L);
    g_autoptr(cg_record) record = cg_tally_summary(j->tally);
    cg_summary *summary = &record->summary;
    summary->run = j->run.text;
    summary->is_part_of_verify = j->is_part_of_verify;
    summary->shard = j->shard;
    summary->rules = j->rules && !settings->both_rules ? j->rules : cg_rules_played(settings);
    if (seed)
        summary->seed = cg_record_printf(record, "%" G_GUINT64_FORMAT, *seed);
    return j->sink.record(record, j->sink.data, error);
}

void cg_judging_clear(cg_judging *j) {
    g_clear_pointer(&j->pool, cg_pool_free);
    g_clear_pointer(&j->tally, cg_tally_free);
    g_clear_pointer(&j->best, cg_best_scores_free);
    g_clear_pointer(&j->scores, g_array_unref);
    g_clear_pointer(&j->replays_kept, g_array_unref);
    g_queue_clear_full(&j->origins, (GDestroyNotify)free_origin);
}

long cg_judge(cg_judging plan, cg_player *player, cg_cases *cases, bool keeps_input, int jobs,
              GError **error) {
    g_autoptr(cg_player) made =
        player
            ? NULL
            : cg_make_player(
                  (cg_player_plan){.settings = plan.replayer.settings, .sink = plan.sink}, error);
    player = player ? player : made;
    if (!player)
        return -1;
    if (plan.warmth != CG_COLD && !player->trust)
        plan.sink.warn(
            "note: %s has no warm runtime, so it is played cold, in a new process for each game",
            player->name);
    if (plan.trace)
        player->stderr_kept = TRACED_STDERR;
    for (guint i = 0; plan.trace && i < player->opponents->len; i++)
        ((cg_player *)player->opponents->pdata[i])->stderr_kept = TRACED_STDERR;
    player->keeps_input = keeps_input;
    plan.replayer.player = player;
    g_auto(cg_judging) judging = plan;
    if (!cg_judging_start(&judging, cases, jobs, error))
        return -1;
    cg_judging_play(&judging, cases, error);
    cg_warn_if_replaced(player, plan.sink);
    if (*error ||
        !cg_judging_summarise(&judging, cases->paths[0] ? NULL : &cases->recipe.seed, error))
        return -1;
    return cg_tally_has_findings(judging.tally);
}
