#include "stress/search.h"

#include "base/files.h"
#include "puzzle/casefile.h"
#include "puzzle/own/making.h"
#include "results/game.h"
#include "runner/process/interrupt.h"
#include "stress/guide.h"
#include "stress/own.h"

typedef struct search {
    const cg_stress *plan;
    cg_pool *pool;
    cg_guide *guide;
    GQueue saved;      /* cases from earlier searches, not yet played */
    GQueue suspects;   /* cases that the traced build was too slow or large on, to play on the
                          ordinary one */
    GQueue losses;     /* a cg_loss for each verdict that is new, not yet shrunk */
    GHashTable *known; /* the verdicts that have been found */
    long games, guided_games, excused_overruns, unconfirmed, unproved, unreadable, slow_starts;
    int findings;
    double start;
    GError **error;
} search;

/* A request's index says whether the traced build has lost its case already. */
enum { FRESH, SUSPECT };

/* Adds to the error where the case is, on which one of a puzzle's programs failed. */
static bool stop_at_case(const search *s, const cg_case *instance, GError **error) {
    g_autofree char *path = cg_case_save(instance, s->plan->folder, "broke", NULL);
    if (path)
        g_prefix_error(error, "on the case that is saved as %s, ", path);
    return false;
}

static bool take_match(const cg_match_request *request, const cg_match *match, void *data,
                       GError **error) {
    search *s = data;
    bool is_new =
        !match->outcome.verdict ||
        (cg_match_is_finding(match) && !g_hash_table_contains(s->known, match->outcome.verdict));
    s->games++;
    s->slow_starts += match->outcome.start_up_us > 0;
    s->excused_overruns += match->outcome.excused_overruns;
    if (request->player != s->plan->player) {
        s->guided_games++;
        cg_guide_learn(s->guide, request);
        /* Coverage costs time and memory, so those two verdicts must come again without it. */
        if (is_new &&
            (cg_match_ended_in(match, CG_TIMEOUT) || cg_match_ended_in(match, CG_MEMORY))) {
            g_queue_push_tail(&s->suspects, cg_case_copy(request->instance));
            return true;
        }
    } else {
        s->unconfirmed += request->index == SUSPECT && cg_match_ended_in(match, CG_WIN);
    }
    if (is_new && cg_own_puzzle_of(s->plan->game)) {
        if (!match->outcome.verdict)
            cg_set_error(error, "%s", match->cause->str);
        if (!match->outcome.verdict || !cg_own_is_fair(request->instance, &is_new, error))
            return stop_at_case(s, request->instance, error);
        s->unproved += !is_new;
    }
    if (is_new) {
        g_hash_table_add(s->known, (char *)match->outcome.verdict);
        g_queue_push_tail(&s->losses, cg_loss_new(request, match));
    }
    return true;
}

static bool has_finished(const search *s) {
    return s->findings && !s->plan->keep_going;
}

static bool has_time(const search *s) {
    return cg_now() - s->start < s->plan->seconds;
}

static bool report_losses(search *s) {
    while (s->losses.length && !has_finished(s)) {
        g_autoptr(cg_loss) loss = g_queue_pop_head(&s->losses);
        cg_record *record = cg_loss_examine(loss, s->plan, s->pool, s->error);
        if (!record)
            return false;
        if (!cg_sink_put(s->plan->sink, record, s->error))
            return false;
        s->findings++;
    }
    return true;
}

static bool play_under(search *s, const cg_case *instance, cg_rules rules, uint64_t kind) {
    return cg_pool_submit(s->pool,
                          (cg_match_request){.player = s->plan->player,
                                             .instance = instance,
                                             .rules = rules,
                                             .index = kind,
                                             .tolerance = cg_own_puzzle_of(instance->game)
                                                              ? CG_ANY_BREAK
                                                              : CG_NO_BREAK},
                          s->error);
}

static int rule_sets_to_play(const cg_stress *plan) {
    return plan->both_rules && plan->game->rules_differ ? cg_game_rules_count(plan->game) : 1;
}

static bool play(search *s, const cg_case *instance, cg_rules rules, uint64_t kind) {
    for (int nth = 0; nth < rule_sets_to_play(s->plan); nth++) {
        if (!play_under(s, instance, s->plan->both_rules ? nth : rules, kind))
            return false;
    }
    return true;
}

static bool play_given(search *s) {
    const GArray *given = s->plan->given;
    for (guint i = 0; given && i < given->len && (!s->losses.length || s->plan->keep_going); i++) {
        cg_given_case one = g_array_index(given, cg_given_case, i);
        if (!play(s, one.instance, one.rules, FRESH))
            return false;
    }
    return true;
}

static bool collect_saved(const cg_entry *entry, void *data) {
    search *s = data;
    if (cg_is_saved_for_other_game(entry->file, s->plan->game) &&
        (entry->error || cg_own_puzzle_of(s->plan->game)))
        return true;
    if (entry->error) {
        s->plan->sink.warn("%s", entry->error->message);
        s->unreadable++;
    }
    if (entry->instance && entry->instance->game == s->plan->game)
        g_queue_push_tail(&s->saved, cg_case_copy(entry->instance));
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
    while (s->saved.length && (!s->losses.length || s->plan->keep_going)) {
        g_autoptr(cg_case) saved = g_queue_pop_head(&s->saved);
        g_autoptr(cg_case) instance =
            cg_own_puzzle_of(saved->game) ? cg_own_refresh(saved, s->error) : cg_case_copy(saved);
        if (!instance)
            return false;
        if (!play(s, instance, s->plan->rules, FRESH))
            return false;
    }
    return true;
}

static bool confirm_suspects(search *s) {
    while (s->suspects.length) {
        g_autoptr(cg_case) suspect = g_queue_pop_head(&s->suspects);
        if (!play(s, suspect, s->plan->rules, SUSPECT))
            return false;
    }
    return true;
}

static cg_case *case_of_round(const cg_stress *plan, uint64_t round, GError **error) {
    if (plan->recipe)
        return cg_recipe_case(plan->recipe, round, error);
    if (cg_own_puzzle_of(plan->game))
        return cg_own_search_case(plan, round, error);
    cg_case *made = cg_stress_case(cg_generator_of(plan->game), plan->seed, round);
    if (!made)
        cg_set_error(error, "the generator of %s gives no case", plan->game->name);
    return made;
}

static bool play_round(search *s, uint64_t round) {
    const cg_stress *plan = s->plan;
    g_autoptr(cg_case) blind = case_of_round(plan, round, s->error);
    if (!blind)
        return false;
    cg_sink_progress(plan->sink, (cg_now() - s->start) / plan->seconds, "%ld games", s->games);
    if (!play(s, blind, plan->rules, FRESH))
        return false;
    if (s->guide) {
        cg_rules rules = plan->rules + (int)(round % (uint64_t)rule_sets_to_play(plan));
        cg_match_request guided = cg_guide_next(s->guide, blind, rules);
        bool submitted = cg_pool_submit(s->pool, guided, s->error);
        free((void *)guided.instance);
        if (!submitted)
            return false;
        if (!confirm_suspects(s))
            return false;
    }
    return report_losses(s);
}

static bool finish_round(search *s) {
    if (!cg_pool_drain(s->pool, s->error))
        return false;
    if (!confirm_suspects(s))
        return false;
    if (!cg_pool_drain(s->pool, s->error))
        return false;
    return report_losses(s);
}

bool cg_can_search(const cg_game *game) {
    const cg_own_puzzle *puzzle = cg_own_puzzle_of(game);
    return !puzzle || (puzzle->programs[CG_GENERATOR] &&
                       (game->kind != CG_IN_OUT || puzzle->programs[CG_REFERENCE] ||
                        puzzle->programs[CG_CHECKER]));
}

static bool run_search(search *s) {
    const cg_stress *plan = s->plan;
    /* A folder that cannot take a finding should not cost a search. */
    g_autofree char *some_path = g_build_filename(plan->folder, "finding.txt", NULL);
    cg_draft *trial = cg_draft_open(some_path, s->error);
    if (!trial)
        return false;
    cg_draft_free(trial);
    bool searches = !plan->given || plan->recipe || cg_can_search(plan->game);
    if (!searches)
        plan->sink.warn(
            "this puzzle has no generator to search with, so only cases in files are played");
    else if (cg_own_puzzle_of(plan->game) && !cg_own_check_reference(plan, s->error))
        return false;
    if (!play_given(s))
        return false;
    if (!finish_round(s))
        return false;
    if (!plan->skips_saved && !has_finished(s) && !play_saved(s))
        return false;
    if (!finish_round(s))
        return false;
    /* One round is always played, so that "no loss found" rests on at least one game. */
    for (uint64_t round = 0; searches && !has_finished(s) && (!round || has_time(s)); round++) {
        if (!play_round(s, round))
            return false;
    }
    if (!has_finished(s) && !finish_round(s))
        return false;
    long blocks = s->guide ? cg_guide_blocks(s->guide) : 0;
    if (s->guided_games && !blocks && !s->findings)
        return cg_throw(s->error,
                        "the bot's build reported no coverage, so nothing guided the search");
    cg_record *record =
        cg_record_new(&(cg_record){.type = CG_RECORD_STRESS,
                                   .stress = {
                                       .game = plan->game->name,
                                       .bot = plan->player->name,
                                       .rules = plan->both_rules && plan->game->rule_sets
                                                    ? CG_BOTH_RULES
                                                    : cg_game_rules_name(plan->game, plan->rules),
                                       .games = s->games,
                                       .guided_games = s->guided_games,
                                       .blocks = blocks,
                                       .excused_overruns = s->excused_overruns,
                                       .unconfirmed = s->unconfirmed,
                                       .unproved = s->unproved,
                                       .slow_starts = s->slow_starts,
                                       .findings = s->findings,
                                       .seconds = cg_now() - s->start,
                                   }});
    record->stress.seed = cg_record_printf(record, "%" G_GUINT64_FORMAT, plan->seed);
    if (!cg_sink_put(plan->sink, record, s->error))
        return false;
    if (s->unreadable)
        return cg_throw(s->error, "%ld of the saved cases in %s could not be read", s->unreadable,
                        plan->folder);
    return true;
}

int cg_stress_run(const cg_stress *plan, GError **error) {
    g_autoptr(cg_guide) guide =
        plan->traced ? cg_guide_new(plan->traced, plan->jobs, plan->seed, error) : NULL;
    if (plan->traced && !guide)
        return -1;
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    search s = {.plan = plan, .guide = guide, .known = known, .start = cg_now(), .error = error};
    g_autoptr(cg_pool) pool = s.pool = cg_pool_new(plan->game, plan->jobs, take_match, &s, error);
    bool done = pool ? run_search(&s) : false;
    g_queue_clear_full(&s.saved, free);
    g_queue_clear_full(&s.suspects, free);
    g_queue_clear_full(&s.losses, (GDestroyNotify)cg_loss_free);
    return done ? s.findings : -1;
}
