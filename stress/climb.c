#include "stress/climb.h"

#include "judge/record.h"
#include "puzzle/casefile.h"
#include "runner/process/pause.h"

enum { CASES_A_JOB = 3, MOST_MUTATIONS = 3, COLD_REPLAYS = 5, STEPS_TO_A_RECHECK = 8 };

/* One play that is this much slower than a peak is worth checking. It replaces the peak if both are
 * played twice more, side by side, and it is still slower by the second factor. */
static const double worth_checking = 1.1, worth_keeping = 1.03;

/* First turns and later ones are climbed apart, or a long and steady first turn would hide all that
 * the later ones show. */
enum { FIRST, LATER, KINDS };

typedef struct peak {
    cg_case *instance; /* NULL until there is one */
    cg_rules rules;
    cg_turn_time time;
    int unchecked; /* steps since it was last played */
} peak;

/* What a step plays. Mutants of a peak are cut short after its slow turn, as most of a slow game's
 * time would go on turns that tell nothing new. Whole ones can find a slow turn further on. */
typedef enum step {
    FIRST_MUTANTS = FIRST,
    LATER_MUTANTS = LATER,
    WHOLE_MUTANTS,
    ORDINARY,
    STEPS
} step;

struct cg_climb {
    cg_climb_search search;
    cg_rng rng;
    GArray *starts; /* cg_given_case */
    peak highest[KINDS], ordinary[KINDS];
    double used[STEPS]; /* seconds, each divided by its step's weight */
};

static void clear_case(void *one) {
    free(((cg_given_case *)one)->instance);
}

GArray *cg_given_cases_new(void) {
    GArray *cases = g_array_new(FALSE, FALSE, sizeof(cg_given_case));
    g_array_set_clear_func(cases, clear_case);
    return cases;
}

cg_climb *cg_climb_new(cg_climb_search search) {
    cg_climb *climb = g_new(cg_climb, 1);
    *climb = (cg_climb){
        .search = search, .rng = cg_rng_at(search.plan->seed, 1), .starts = cg_given_cases_new()};
    return climb;
}

void cg_climb_free(cg_climb *climb) {
    for (int kind = 0; kind < KINDS; kind++) {
        free(climb->highest[kind].instance);
        free(climb->ordinary[kind].instance);
    }
    g_array_unref(climb->starts);
    g_free(climb);
}

void cg_climb_add_start(cg_climb *climb, const cg_case *instance, cg_rules rules) {
    cg_given_case start = {.instance = cg_case_copy(instance), .rules = rules};
    g_array_append_val(climb->starts, start);
}

static GPtrArray *play(const cg_climb *climb, const cg_given_case *cases, guint count,
                       cg_warmth warmth, int most_turns, GError **error) {
    const cg_climb_search *search = &climb->search;
    g_autofree cg_match_request *requests = g_new(cg_match_request, count);
    for (guint i = 0; i < count; i++) {
        requests[i] = search->request;
        requests[i].instance = cases[i].instance;
        requests[i].rules = cases[i].rules;
        requests[i].warmth = warmth;
        /* A referee that is a program of its own may not be ready for a game that just stops. */
        requests[i].most_turns = search->plan->game->sets_limits ? 0 : most_turns;
    }
    g_autoptr(GPtrArray) matches = cg_pool_play_all(search->pool, requests, (int)count, error);
    for (guint i = 0; matches && i < count; i++) {
        if (!search->take_match(&requests[i], matches->pdata[i], search->data, error))
            return NULL;
    }
    return g_steal_pointer(&matches);
}

static cg_turn_time time_in(const cg_climb *climb, void *const *matches, int count, int kind) {
    return cg_least_time(climb->search.plan->game, (cg_match *const *)matches, count,
                         kind == LATER);
}

static void set_peak(peak *top, cg_given_case one, cg_turn_time time) {
    free(top->instance);
    *top = (peak){.instance = cg_case_copy(one.instance), .rules = one.rules, .time = time};
}

/* Noise only ever adds time, and it comes in spells. So the play that made the case stand out is
 * not counted, the two are played in turn, and each turn counts with its least time. */
static bool challenge(cg_climb *climb, peak *top, int kind, cg_given_case one, cg_turn_time seen,
                      GError **error) {
    if (!seen.turn || (cg_share(seen) < worth_checking * cg_share(top->time) &&
                       ++top->unchecked < STEPS_TO_A_RECHECK))
        return true;
    cg_given_case held = top->instance ? (cg_given_case){top->instance, top->rules} : one;
    g_autoptr(GPtrArray) matches = play(climb, (cg_given_case[]){one, held, held, one}, 4, CG_WARM,
                                        MAX(seen.enough_turns, top->time.enough_turns), error);
    if (!matches)
        return false;
    cg_turn_time again = time_in(climb, (void *[]){matches->pdata[0], matches->pdata[3]}, 2, kind);
    cg_turn_time to_beat = time_in(climb, matches->pdata + 1, 2, kind);
    top->unchecked = 0;
    if (to_beat.turn)
        top->time = to_beat;
    if (again.turn && (!top->instance || cg_share(again) > worth_keeping * cg_share(top->time)))
        set_peak(top, one, again);
    return true;
}

/* Holds the slowest of some games against the peak of one kind. */
static bool offer(cg_climb *climb, int kind, const GArray *cases, const GPtrArray *matches,
                  bool are_ordinary, GError **error) {
    guint slowest = 0;
    cg_turn_time most = {0};
    for (guint i = 0; i < matches->len; i++) {
        cg_turn_time time = time_in(climb, matches->pdata + i, 1, kind);
        if (cg_share(time) > cg_share(most) || !most.turn) {
            slowest = i;
            most = time;
        }
    }
    cg_given_case one = g_array_index(cases, cg_given_case, slowest);
    g_autoptr(cg_case) kept = cg_case_of_match(one.instance, matches->pdata[slowest]);
    one.instance = kept;
    if (are_ordinary && !challenge(climb, &climb->ordinary[kind], kind, one, most, error))
        return false;
    return challenge(climb, &climb->highest[kind], kind, one, most, error);
}

static int nearest_kind(const cg_climb *climb) {
    return cg_share(climb->highest[LATER].time) > cg_share(climb->highest[FIRST].time);
}

double cg_climb_height(const cg_climb *climb) {
    return cg_share(climb->highest[nearest_kind(climb)].time);
}

static const peak *parent_for(const cg_climb *climb, step which) {
    return &climb->highest[which == WHOLE_MUTANTS ? nearest_kind(climb) : (int)which];
}

/* Where mutants are made by the generator, they would leave the bounds that its options set. */
static bool can_vary(const cg_stress *plan) {
    const cg_case_source *source = cg_source_of(plan->game);
    return source->mutate && (source->generator->mutate || !plan->recipe);
}

static step next_step(const cg_climb *climb) {
    step next = ORDINARY;
    for (step other = 0; other < ORDINARY && can_vary(climb->search.plan); other++) {
        if (parent_for(climb, other)->instance && climb->used[other] < climb->used[next])
            next = other;
    }
    return next;
}

/* Hill climbing on a turn's time as a share of its limit. Each step takes the strategy that has
 * used the least time for its weight. Most goes to mutants of the higher peak. */
static double weight_of(const cg_climb *climb, step which) {
    return (int)which == nearest_kind(climb) ? 20 : which == ORDINARY ? 3 : 2;
}

static bool add_case(cg_climb *climb, step which, GArray *cases, GError **error) {
    const cg_climb_search *search = &climb->search;
    cg_given_case one = {0};
    if (which == ORDINARY) {
        one.instance = search->next_case(search->data, &one.rules, error);
    } else {
        const peak *parent = parent_for(climb, which);
        one.rules = parent->rules;
        /* Most single changes do nothing that matters, and cost a whole slow game to find that out.
         */
        int changes = cg_between(&climb->rng, 1, MOST_MUTATIONS);
        one.instance =
            cg_source_of(search->plan->game)->mutate(parent->instance, changes, &climb->rng, error);
    }
    if (one.instance)
        g_array_append_val(cases, one);
    return one.instance != NULL;
}

static bool play_and_offer(cg_climb *climb, step which, const GArray *cases, GError **error) {
    bool whole = which >= WHOLE_MUTANTS;
    g_autoptr(GPtrArray) matches =
        play(climb, (cg_given_case *)(void *)cases->data, cases->len,
             which == ORDINARY ? CG_MOSTLY_WARM : CG_WARM,
             whole ? 0 : parent_for(climb, which)->time.enough_turns, error);
    for (int kind = 0; matches && kind < KINDS; kind++) {
        if ((whole || kind == (int)which) &&
            !offer(climb, kind, cases, matches, which == ORDINARY, error))
            return false;
    }
    return matches != NULL;
}

static bool play_starts(cg_climb *climb, GError **error) {
    g_autoptr(GArray) starts = climb->starts;
    climb->starts = cg_given_cases_new();
    return !starts->len || play_and_offer(climb, WHOLE_MUTANTS, starts, error);
}

bool cg_climb_step(cg_climb *climb, GError **error) {
    if (!play_starts(climb, error))
        return false;
    double start = cg_now();
    step which = next_step(climb);
    /* Whole games of a slow bot take long, so fewer are played at once. */
    int count = climb->search.plan->jobs * (which < WHOLE_MUTANTS ? CASES_A_JOB : 1);
    g_autoptr(GArray) cases = cg_given_cases_new();
    while ((int)cases->len < count) {
        if (!add_case(climb, which, cases, error))
            return false;
    }
    bool played = play_and_offer(climb, which, cases, error);
    climb->used[which] += (cg_now() - start) / weight_of(climb, which);
    return played;
}

/* The slowest of the peaks that have been timed. It borrows the case. */
typedef struct summit {
    peak top;
    cg_match *play; /* in which the slowest turn took its median time */
} summit;

static void summit_clear(summit *highest) {
    g_clear_pointer(&highest->play, cg_match_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(summit, summit_clear)

/* Plays a peak alone and cold, and makes it the summit if it is higher. */
static bool time_cold(const cg_climb *climb, const peak *which, summit *highest, GError **error) {
    const cg_game *game = climb->search.plan->game;
    g_autoptr(GPtrArray) plays = g_ptr_array_new_with_free_func((GDestroyNotify)cg_match_free);
    while (which->instance && plays->len < COLD_REPLAYS) {
        GPtrArray *one =
            play(climb, &(cg_given_case){which->instance, which->rules}, 1, CG_COLD, 0, error);
        if (!one)
            return false;
        g_ptr_array_extend_and_steal(plays, one);
    }
    cg_turn_time time = cg_median_time(game, (cg_match *const *)plays->pdata, (int)plays->len);
    if (!time.turn || (highest->play && cg_share(time) <= cg_share(highest->top.time)))
        return true;
    guint median = 0;
    while (cg_time_of_turn(game, plays->pdata[median], (guint)time.turn - 1).us != time.us)
        median++;
    summit_clear(highest);
    *highest = (summit){.top = {.instance = which->instance, .rules = which->rules, .time = time},
                        .play = g_ptr_array_steal_index(plays, median)};
    return true;
}

static cg_record *record_of_summit(const cg_stress *plan, const summit *highest, const char *path) {
    cg_match_request request = {.player = plan->player,
                                .instance = highest->top.instance,
                                .rules = highest->top.rules,
                                .name = path};
    cg_record *record = cg_game_record(&request, highest->play);
    cg_game_add_replay(record, &request, highest->play);
    record->game.path = record->game.case_name;
    record->game.run = cg_record_text(record, plan->run);
    cg_add_solution(record, request.instance, request.rules);
    cg_add_commands(plan->replayer, record, NULL);
    return record;
}

bool cg_climb_finish(cg_climb *climb, cg_record *record, bool saves, GError **error) {
    const cg_stress *plan = climb->search.plan;
    cg_slowest *slowest = &record->stress.slowest;
    g_auto(summit) highest = {0};
    if (!play_starts(climb, error))
        return false;
    for (int kind = 0; kind < KINDS; kind++) {
        if (!time_cold(climb, &climb->ordinary[kind], &highest, error))
            return false;
    }
    slowest->ordinary = highest.top.time;
    for (int kind = 0; saves && kind < KINDS; kind++) {
        if (!time_cold(climb, &climb->highest[kind], &highest, error))
            return false;
    }
    peak top = highest.top;
    if (!saves || !top.instance)
        return true;
    char *path = cg_case_save(top.instance, plan->folder, CG_SLOWEST_LABEL, error);
    if (!path)
        return false;
    slowest->path = cg_record_own(record, path, g_free);
    slowest->rules = cg_game_rules_name(plan->game, top.rules);
    slowest->time = top.time;
    slowest->replays = COLD_REPLAYS;
    slowest->game = cg_record_own(record, record_of_summit(plan, &highest, path),
                                  (GDestroyNotify)cg_record_unref);
    return true;
}
