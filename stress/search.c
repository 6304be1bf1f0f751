#include "stress/search.h"

#include "base/files.h"
#include "judge/player.h"
#include "puzzle/casefile.h"
#include "runner/process/interrupt.h"
#include "stress/climb.h"
#include "stress/guide.h"
#include "stress/loss.h"

typedef struct search {
    const cg_stress *plan;
    const cg_case_source *source;
    cg_pool *pool;
    cg_guide *guide;
    cg_climb *climb;
    uint64_t rounds;      /* each is a new case */
    GQueue saved;         /* cases from earlier searches, not yet played */
    GQueue suspects;      /* a cg_loss for each game that the traced build lost, to confirm on the
                             ordinary one */
    GQueue losses;        /* a cg_loss for each kind that is new, not yet shrunk */
    GHashTable *known;    /* the kinds of loss that have been found */
    GHashTable *unsteady; /* kind -> the best cg_loss so far, while a better one is looked for */
    int unsteady_count;   /* of all that were tried */
    double steady_by;     /* when the search for a steady loss ends */
    bool has_saved_suspect;
    bool is_searching; /* the cases from files have been played */
    cg_stress_result *result;
    cg_record *timeout; /* the finding with that verdict, or NULL */
    long unreadable;
    long turns;
    double start;
    GError **error;
} search;

/* A loss that seldom comes again cannot be shrunk. The search then looks for a steadier one of its
 * kind, among at most 100 more, and for at most a quarter of its time. A contest's fault cannot be
 * shrunk either, and it looks in the same way for one on an earlier turn. */
enum { MOST_UNSTEADY = 100, UNSTEADY_SHARE = 4 };

typedef enum origin { GENERATED, FROM_FILE } origin;

/* Adds to the error where the case is, on which one of a puzzle's programs failed. */
static bool stop_at_case(const search *s, const cg_case *instance, GError **error) {
    g_autofree char *path = cg_case_save(instance, s->plan->folder, "broke", NULL);
    if (path)
        g_prefix_error(error, "on the case that is saved as %s, ", path);
    return false;
}

/* A loss of a kind that is known is dropped, so it need not be confirmed in a new process. Another
 * crash may still be at a new place. */
static void set_known(const search *s, const cg_loss *loss, bool is_known) {
    const char *verdict = loss->record->game.verdict;
    if (is_known)
        g_hash_table_add(s->known, g_strdup(loss->kind));
    else
        g_hash_table_remove(s->known, loss->kind);
    if (s->plan->player->trust && strcmp(verdict, CG_CRASH) != 0)
        cg_trust_skip_confirming(s->plan->player->trust, verdict, is_known);
}

static bool take_match(const cg_match_request *request, const cg_match *match, void *data,
                       GError **error) {
    search *s = data;
    g_autofree char *kind = cg_loss_kind(request->player, match);
    bool is_new = kind && !g_hash_table_contains(s->known, kind);
    if (!kind && cg_match_is_finding(match)) {
        cg_set_error(error, "the game itself broke, so the bot has no verdict: %s",
                     match->cause->str);
        return stop_at_case(s, request->instance, error);
    }
    s->result->games++;
    bool rival_failed = false;
    for (guint i = 0; request->player->opponents->len && i < match->rivals->len; i++)
        rival_failed |= cg_match_is_finding(match->rivals->pdata[i]);
    s->result->opponent_faults += rival_failed;
    s->turns += match->turns->len;
    s->result->slow_starts += match->outcome.start_up_us > 0;
    s->result->excused_overruns += match->outcome.late_turns;
    s->result->excused_losses += match->excuse->len > 0;
    s->result->undecided_losses += match->outcome.undecided;
    s->result->warm_games += match->outcome.warm;
    s->result->unconfirmed_warm_losses += match->outcome.lost_only_warm;
    if (request->player != s->plan->player) {
        s->result->guided_games++;
        cg_guide_learn(s->guide, request->instance, match);
        if (is_new)
            g_queue_push_tail(&s->suspects, cg_loss_new(request, match));
        return true;
    }
    is_new = is_new && !match->outcome.warm;
    if (is_new && s->source->judge_fairness) {
        if (!s->source->judge_fairness(request->instance, &is_new, error))
            return stop_at_case(s, request->instance, error);
        s->result->unproved += !is_new;
    }
    if (is_new) {
        g_queue_push_tail(&s->losses, cg_loss_new(request, match));
        set_known(s, g_queue_peek_tail(&s->losses), true);
    }
    return true;
}

/* In a contest, a fault on the first turn does not end the search for earlier ones of other kinds.
 */
static bool has_finished(const search *s) {
    if (s->plan->game->rivals && g_hash_table_size(s->unsteady))
        return false;
    return !s->plan->keep_going && (s->climb ? s->timeout != NULL : s->result->findings > 0);
}

static bool has_time(const search *s) {
    return cg_now() - s->start < s->plan->seconds;
}

static bool report_loss(search *s, cg_loss *loss) {
    set_known(s, loss, true);
    cg_record *record = cg_loss_examine(loss, s->plan, s->pool, s->error);
    if (!record)
        return false;
    if (strcmp(record->game.verdict, CG_TIMEOUT) == 0)
        s->timeout = cg_record_ref(record);
    s->result->findings++;
    return cg_sink_put(s->plan->sink, record, s->error);
}

/* Takes the loss, and keeps it if it is the best of its kind. */
static void set_aside(search *s, cg_loss *loss) {
    const cg_loss *best = g_hash_table_lookup(s->unsteady, loss->kind);
    if (!g_hash_table_size(s->unsteady))
        s->steady_by = cg_now() + s->plan->seconds / UNSTEADY_SHARE;
    s->unsteady_count++;
    set_known(s, loss, false);
    if (best && !cg_loss_is_better(loss, best))
        cg_loss_free(loss);
    else
        g_hash_table_insert(s->unsteady, g_strdup(loss->kind), loss);
}

static bool report_unsteady(search *s) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, s->unsteady);
    for (void *loss; (s->plan->game->rivals || !has_finished(s)) &&
                     g_hash_table_iter_next(&each, NULL, &loss);) {
        if (!report_loss(s, loss))
            return false;
        g_hash_table_iter_remove(&each);
    }
    return true;
}

static bool report_losses(search *s) {
    while (s->losses.length && (s->plan->game->rivals || !has_finished(s))) {
        g_autoptr(cg_loss) loss = g_queue_pop_head(&s->losses);
        const cg_loss *best = g_hash_table_lookup(s->unsteady, loss->kind);
        bool seeks_earlier = s->is_searching && s->plan->game->rivals && loss->game.turn > 1;
        bool is_later =
            seeks_earlier && best && cg_loss_is_steady(best) && loss->game.turn >= best->game.turn;
        if (s->is_searching && !is_later && !cg_loss_measure(loss, s->plan, s->pool, s->error))
            return false;
        if (seeks_earlier || (s->is_searching && !cg_loss_is_steady(loss))) {
            set_aside(s, g_steal_pointer(&loss));
            continue;
        }
        g_hash_table_remove(s->unsteady, loss->kind);
        if (!report_loss(s, loss))
            return false;
    }
    bool may_wait = (cg_now() < s->steady_by && s->unsteady_count < MOST_UNSTEADY) ||
                    (s->plan->game->rivals && s->plan->keep_going);
    return (may_wait && has_time(s) && !has_finished(s)) || report_unsteady(s);
}

static cg_match_request request_for(const cg_stress *plan, const cg_case *instance) {
    return (cg_match_request){.player = plan->player,
                              .instance = instance,
                              .tolerance = CG_ANY_BREAK,
                              .takes_any_seat = true};
}

/* A case from a file may have been lost to a runtime's start-up, so only generated ones play warm.
 */
static bool play(search *s, const cg_case *instance, cg_rules rules, origin from) {
    cg_match_request request = request_for(s->plan, instance);
    request.warmth = from == GENERATED ? CG_MOSTLY_WARM : CG_COLD;
    for (int nth = 0; nth < cg_rule_sets_to_play(s->plan->settings); nth++) {
        request.rules = s->plan->settings->both_rules ? nth : rules;
        if (s->climb && from == FROM_FILE)
            cg_climb_add_start(s->climb, instance, request.rules);
        if (!cg_pool_submit(s->pool, request, s->error))
            return false;
    }
    return true;
}

static bool wants_more_losses(const search *s) {
    return !s->losses.length || s->plan->keep_going || s->climb;
}

static bool play_given(search *s) {
    const GArray *given = s->plan->given;
    for (guint i = 0; given && i < given->len && wants_more_losses(s); i++) {
        cg_given_case one = g_array_index(given, cg_given_case, i);
        if (!play(s, one.instance, one.rules, FROM_FILE))
            return false;
    }
    return true;
}

static bool collect_saved(const cg_entry *entry, void *data) {
    search *s = data;
    if (cg_is_saved_for_other_game(entry->file, s->plan->game) &&
        (entry->error || !s->source->texts_name_their_game))
        return true;
    if (entry->error) {
        s->plan->sink.warn("%s", entry->error->message);
        s->unreadable++;
    }
    if (!entry->instance || entry->instance->game != s->plan->game)
        return true;
    g_autoptr(GError) flaw = NULL;
    cg_case *instance = s->source->read(entry->instance, entry->name, &flaw);
    if (instance) {
        g_queue_push_tail(&s->saved, instance);
    } else if (flaw) {
        s->plan->sink.warn("%s: %s", entry->name, flaw->message);
        s->unreadable++;
    }
    return true;
}

static int compare_weights(const void *a, const void *b, void *data) {
    const cg_shrinker *shrinker = data;
    return (shrinker->weight(a) > shrinker->weight(b)) -
           (shrinker->weight(a) < shrinker->weight(b));
}

/* They are all played, whatever the time. The lightest comes first, so that a shrink which was cut
 * short goes on from where it stopped. */
static bool play_saved(search *s) {
    const cg_shrinker *shrinker = cg_generator_of(s->plan->game)->shrinker;
    cg_walk_path(s->plan->folder, s->plan->game, collect_saved, s);
    if (shrinker)
        g_queue_sort(&s->saved, compare_weights, (void *)shrinker);
    while (s->saved.length && wants_more_losses(s)) {
        g_autoptr(cg_case) instance = g_queue_pop_head(&s->saved);
        if (!play(s, instance, s->plan->settings->rules, FROM_FILE))
            return false;
    }
    return true;
}

/* Coverage costs time and memory, so a game past those limits says little. Any other loss that the
 * ordinary build does not share is most likely undefined behaviour. The first is saved. */
static void note_unconfirmed(search *s, const cg_loss *suspect) {
    const char *verdict = suspect->record->game.verdict;
    s->result->unconfirmed++;
    if (strcmp(verdict, CG_TIMEOUT) == 0 || strcmp(verdict, CG_MEMORY) == 0 || s->has_saved_suspect)
        return;
    g_autofree char *path = cg_case_save(suspect->instance, s->plan->folder, verdict, NULL);
    s->has_saved_suspect = path != NULL;
    if (path)
        s->plan->sink.warn(
            "note: only the build with coverage gets the verdict %s on %s, so that is "
            "no finding. In C or C++ it hints at undefined behaviour: play that case "
            "with --sanitize",
            verdict, path);
}

static bool confirm_suspects(search *s) {
    while (s->suspects.length) {
        g_autoptr(cg_loss) suspect = g_queue_pop_head(&s->suspects);
        if (g_hash_table_contains(s->known, suspect->kind))
            continue;
        cg_match_request request = request_for(s->plan, suspect->instance);
        request.rules = suspect->game.rules;
        bool is_slow = strcmp(suspect->record->game.verdict, CG_TIMEOUT) == 0;
        g_auto(cg_replays) seen = {0};
        if (!cg_confirm(s->pool, request,
                        (cg_enough){.plays = is_slow ? 1 : CG_CONFIRMING_PLAYS, .losses = 1}, 1,
                        &seen, s->error))
            return false;
        if (!seen.loss)
            note_unconfirmed(s, suspect);
        else if (!take_match(&request, seen.loss, s, s->error))
            return false;
    }
    return true;
}

/* Under both rule sets, it gives each in turn, and so it does a contest's seats and opponents. */
static cg_case *next_case(void *data, cg_rules *rules, GError **error) {
    search *s = data;
    *rules = s->plan->settings->rules +
             (int)(s->rounds % (uint64_t)cg_rule_sets_to_play(s->plan->settings));
    const cg_stress *plan = s->plan;
    uint64_t round = s->rounds++;
    g_autoptr(cg_case) whole = plan->recipe
                                   ? s->source->generate(plan->recipe, round, error)
                                   : s->source->search(plan->game, plan->seed, round, error);
    if (!whole || !s->source->nth_game)
        return g_steal_pointer(&whole);
    return s->source->nth_game(whole, (int)(round % (uint64_t)s->source->count_games(whole)));
}

static bool play_guided(search *s, const cg_case *fresh, cg_rules rules) {
    g_autoptr(cg_case) chosen = cg_guide_next(s->guide, fresh, s->error);
    if (!chosen)
        return false;
    cg_match_request request = {.player = s->plan->traced,
                                .instance = chosen,
                                .rules = rules,
                                .tolerance = CG_ANY_BREAK,
                                .warmth = CG_WARM_UNCHECKED,
                                .seeks_loss = true};
    if (!cg_pool_submit(s->pool, request, s->error))
        return false;
    return confirm_suspects(s);
}

static bool play_round(search *s) {
    const cg_stress *plan = s->plan;
    double done = (cg_now() - s->start) / plan->seconds;
    if (s->climb) {
        cg_sink_progress(plan->sink, done, "%ld games, at %.0f%% of the limit", s->result->games,
                         100 * cg_climb_height(s->climb));
        return cg_climb_step(s->climb, s->error);
    }
    cg_rules rules;
    g_autoptr(cg_case) blind = next_case(s, &rules, s->error);
    if (!blind)
        return false;
    cg_sink_progress(plan->sink, done, "%ld games", s->result->games);
    /* A game that began after the loss would only hold its shrink up. */
    if (!cg_pool_make_room(s->pool, s->error))
        return false;
    if (!wants_more_losses(s))
        return true;
    if (!play(s, blind, plan->settings->rules, GENERATED))
        return false;
    return !s->guide || play_guided(s, blind, rules);
}

static bool finish_round(search *s) {
    if (!cg_pool_drain(s->pool, s->error))
        return false;
    if (!confirm_suspects(s))
        return false;
    return report_losses(s);
}

/* Plays the given cases, then the saved ones, and then generated ones until the time is up. */
static bool run_search(search *s) {
    const cg_stress *plan = s->plan;
    /* A folder that cannot take a finding should not cost a search. */
    g_autofree char *some_path = g_build_filename(plan->folder, "finding.txt", NULL);
    cg_draft *trial = cg_draft_open(some_path, s->error);
    if (!trial)
        return false;
    cg_draft_free(trial);
    const char *cannot_search = s->source->cannot_search;
    bool searches = !cannot_search;
    if (cannot_search && (!plan->given || plan->recipe))
        return cg_throw(s->error, "%s %s", s->source->name, cannot_search);
    if (cannot_search)
        plan->sink.warn(
            "this puzzle has no generator to search with, so only cases in files are played");
    else if (s->source->check_search && !s->source->check_search(plan->game, plan->seed, s->error))
        return false;
    if (!play_given(s))
        return false;
    if (!finish_round(s))
        return false;
    if (!plan->skips_saved && !has_finished(s) && !play_saved(s))
        return false;
    if (!finish_round(s))
        return false;
    s->is_searching = searches;
    /* One round is always played, so that "no loss found" rests on at least one game. */
    while (searches && !has_finished(s) && (!s->rounds || has_time(s))) {
        if (!play_round(s))
            return false;
        if (!report_losses(s))
            return false;
    }
    return has_finished(s) || finish_round(s);
}

/* No turn is nearer its limit than one that passed it. */
static void name_timeout_as_slowest(const search *s, cg_record *record) {
    const cg_game_result *game = &s->timeout->game;
    const cg_limits *limits = &s->plan->player->limits;
    long last = game->turns - 1;
    long limit_us = game->limit_us ? g_array_index(game->limit_us, long, last)
                                   : 1000L * (last ? limits->later_turn_ms : limits->first_turn_ms);
    record->stress.slowest =
        (cg_slowest){.path = cg_record_text(record, game->path),
                     .rules = cg_record_text(record, game->rules),
                     .time = {.turn = game->turns,
                              .us = g_array_index(game->latency_us, long, last),
                              .limit_us = limit_us},
                     .ordinary = record->stress.slowest.ordinary};
}

static bool finish_climb(search *s, cg_record *record) {
    if (!cg_climb_finish(s->climb, record, !s->timeout, s->error))
        return false;
    if (!report_losses(s))
        return false;
    if (s->timeout)
        name_timeout_as_slowest(s, record);
    cg_slowest *slowest = &record->stress.slowest;
    if (!slowest->path)
        return cg_throw(s->error, "no turn was played, so none is slowest");
    g_autofree char *word = cg_path_word(slowest->path);
    slowest->replay_command =
        cg_judge_command(s->plan->settings, record, slowest->rules, word, "--trace");
    slowest->profile_command =
        cg_profile_command(s->plan->replayer, record, slowest->rules, word, slowest->time.turn, "");
    return true;
}

static bool finish_search(search *s, cg_record *record) {
    const cg_stress *plan = s->plan;
    if (s->climb && !finish_climb(s, record))
        return false;
    s->result->blocks = s->guide ? cg_guide_blocks(s->guide) : 0;
    s->result->is_contest = plan->game->rivals > 0;
    if (s->result->guided_games && !s->result->blocks && !s->result->findings)
        return cg_throw(s->error,
                        "the bot's build reported no coverage, so nothing guided the search");
    if (s->result->games && !s->turns)
        return cg_throw(s->error, "%s had no turn in any game, so nothing is known of it",
                        plan->player->name);
    if (!s->result->findings && 2 * s->result->unproved > s->result->games)
        return cg_throw(s->error,
                        "the bot lost %ld of %ld games, and the reference lost those too, so the "
                        "search shows little: mend the reference, or have the generator make cases "
                        "that can be won",
                        s->result->unproved, s->result->games);
    s->result->seconds = cg_now() - s->start;
    s->result->seed = cg_record_printf(record, "%" G_GUINT64_FORMAT, plan->seed);
    if (plan->player->trust)
        s->result->why_cold = cg_record_text(record, cg_trust_why_cold(plan->player->trust));
    if (!cg_sink_put(plan->sink, cg_record_ref(record), s->error))
        return false;
    if (s->unreadable)
        return cg_throw(s->error, "%ld of the saved cases in %s could not be read", s->unreadable,
                        plan->folder);
    return true;
}

int cg_stress_run(const cg_stress *plan, GError **error) {
    const char *rules = cg_rules_played(plan->settings);
    g_autoptr(cg_record) record = cg_record_new(&(cg_record){
        .type = CG_RECORD_STRESS,
        .stress = {.game = plan->game->name, .bot = plan->player->name, .rules = rules}});
    g_autoptr(cg_guide) guide = plan->traced ? cg_guide_new(plan->seed) : NULL;
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) unsteady =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)cg_loss_free);
    search s = {.plan = plan,
                .source = cg_source_of(plan->game),
                .guide = guide,
                .known = known,
                .unsteady = unsteady,
                .result = &record->stress,
                .start = cg_now(),
                .error = error};
    g_autoptr(cg_pool) pool = s.pool = cg_pool_new(plan->game, plan->jobs, take_match, &s, error);
    cg_climb_search for_climb = {.plan = plan,
                                 .pool = pool,
                                 .request = request_for(plan, NULL),
                                 .next_case = next_case,
                                 .take_match = take_match,
                                 .data = &s};
    g_autoptr(cg_climb) climb = plan->slowest ? cg_climb_new(for_climb) : NULL;
    s.climb = climb;
    bool done = pool && run_search(&s) && finish_search(&s, record);
    g_queue_clear_full(&s.saved, free);
    g_queue_clear_full(&s.suspects, (GDestroyNotify)cg_loss_free);
    g_queue_clear_full(&s.losses, (GDestroyNotify)cg_loss_free);
    g_clear_pointer(&s.timeout, cg_record_unref);
    return done ? (int)record->stress.findings : -1;
}

static bool keep_given(const cg_listed_case *one, void *given, G_GNUC_UNUSED GError **error) {
    g_array_append_vals(
        given, &(cg_given_case){.instance = cg_case_copy(one->instance), .rules = one->rules}, 1);
    return true;
}

int cg_stress_bot(cg_stress plan, cg_cases *given, bool guided, GError **error) {
    g_autoptr(GArray) first = cg_given_cases_new();
    if (!cg_cases_each(given, keep_given, first, error))
        return -1;
    if (guided && plan.game->rivals) {
        cg_set_error(error, "--guided varies a case a little at a time, and a contest's case is "
                            "only a seed: leave that flag out");
        return -1;
    }
    cg_player_plan wanted = {.settings = plan.settings, .sink = plan.sink};
    g_autoptr(cg_player) player = cg_make_player(wanted, error);
    wanted.coverage = true;
    g_autoptr(cg_player) traced = player && guided ? cg_make_player(wanted, error) : NULL;
    g_autofree char *folder =
        *error || plan.folder ? g_strdup(plan.folder) : cg_state_folder("stress", error);
    if (!player || *error)
        return -1;
    cg_run_id run = cg_run_id_of(plan.settings, player, "stress");
    plan.given = first->len ? first : NULL;
    plan.player = player;
    plan.traced = traced;
    plan.replayer = &(cg_replayer){.settings = plan.settings, .player = player};
    plan.folder = folder;
    plan.run = run.text;
    int findings = cg_stress_run(&plan, error);
    cg_warn_if_replaced(player, plan.sink);
    return findings;
}
