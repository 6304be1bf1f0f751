#include "results/standings.h"

#include "results/elo.h"

#define RISK 0.05

cg_standing cg_standing_in(const cg_seat_result *seats, int count, int seat) {
    cg_standing standing = {.games = 1, .faults = seats[seat].fault != NULL};
    bool is_tied = false;
    for (int other = 0; other < count; other++) {
        if (other == seat)
            continue;
        long lead = seats[other].rank - seats[seat].rank;
        standing.points += (lead > 0 ? 1 : lead ? 0 : 0.5) / (count - 1);
        standing.opponent_faults += seats[other].fault != NULL;
        is_tied = is_tied || !lead;
    }
    if (!standing.faults)
        *(seats[seat].rank > 1 ? &standing.defeats
          : is_tied            ? &standing.draws
                               : &standing.wins) = 1;
    return standing;
}

void cg_standing_add(cg_standing *sum, cg_standing more) {
    sum->games += more.games;
    sum->wins += more.wins;
    sum->draws += more.draws;
    sum->defeats += more.defeats;
    sum->faults += more.faults;
    sum->opponent_faults += more.opponent_faults;
    sum->points += more.points;
}

/* The games on the last case. Once they cover all the seats, they are one observation. */
typedef struct rotation {
    cg_standing standing;
    guint32 moves;
} rotation;

typedef struct opponent {
    cg_standing standing;
    GArray *results;
    rotation last;
    guint32 first_moves;
    bool varies; /* not every case gave the same games */
} opponent;

struct cg_contest_tally {
    GTree *opponents; /* by name */
    GArray *seats;    /* cg_standing */
    long own_copy_faults;
    GArray *results;       /* over all the opponents, but for the last case */
    cg_standing last_case; /* its whole rotations */
    char *last_run;
    long last_index;
};

static void free_opponent(void *old) {
    g_array_unref(((opponent *)old)->results);
    g_free(old);
}

cg_contest_tally *cg_contest_tally_new(void) {
    cg_contest_tally *tally = g_new(cg_contest_tally, 1);
    *tally = (cg_contest_tally){.opponents =
                                    g_tree_new_full(cg_compare_keys, NULL, g_free, free_opponent),
                                .seats = g_array_new(FALSE, TRUE, sizeof(cg_standing)),
                                .results = cg_result_counts_new(0)};
    return tally;
}

void cg_contest_tally_free(cg_contest_tally *tally) {
    g_tree_unref(tally->opponents);
    g_array_unref(tally->seats);
    g_array_unref(tally->results);
    g_free(tally->last_run);
    g_free(tally);
}

static opponent *opponent_named(const cg_contest_tally *tally, const char *name) {
    opponent *found = g_tree_lookup(tally->opponents, name);
    if (!found) {
        found = g_new(opponent, 1);
        *found = (opponent){.results = cg_result_counts_new(0)};
        g_tree_insert(tally->opponents, g_strdup(name), found);
    }
    return found;
}

static void add_mean(GArray *results, cg_standing standing) {
    if (standing.games)
        cg_result_counts_add(results, standing.points / (double)standing.games);
}

static void begin_case(cg_contest_tally *tally, const cg_game_result *game) {
    add_mean(tally->results, tally->last_case);
    tally->last_case = (cg_standing){0};
    tally->last_index = game->index;
    g_free(tally->last_run);
    tally->last_run = g_strdup(game->run);
    for (GTreeNode *node = g_tree_node_first(tally->opponents); node; node = g_tree_node_next(node))
        ((opponent *)g_tree_node_value(node))->last = (rotation){0};
}

static void observe(cg_contest_tally *tally, opponent *against, const cg_game_result *game,
                    cg_standing standing) {
    if (game->index != tally->last_index || g_strcmp0(game->run, tally->last_run) != 0)
        begin_case(tally, game);
    cg_standing_add(&against->last.standing, standing);
    against->last.moves = against->last.moves * 31 + (guint32)game->moves;
    if (against->last.standing.games != game->seats->len)
        return;
    against->first_moves = against->results->len ? against->first_moves : against->last.moves;
    against->varies |= against->last.moves != against->first_moves;
    add_mean(against->results, against->last.standing);
    cg_standing_add(&tally->last_case, against->last.standing);
}

void cg_contest_tally_add(cg_contest_tally *tally, const cg_game_result *game) {
    const cg_seat_result *seats = &g_array_index(game->seats, cg_seat_result, 0);
    cg_standing standing = cg_standing_in(seats, (int)game->seats->len, (int)game->seat);
    opponent *against = opponent_named(tally, seats[!game->seat].bot);
    g_array_set_size(tally->seats, MAX(tally->seats->len, game->seats->len));
    cg_standing_add(&g_array_index(tally->seats, cg_standing, game->seat), standing);
    cg_standing_add(&against->standing, standing);
    tally->own_copy_faults += game->plays_itself ? standing.opponent_faults : 0;
    if (!game->plays_itself && !game->is_saved_game && game->repeat <= 1)
        observe(tally, against, game, standing);
}

/* One game again and again is one observation. */
static cg_elo elo_of(const GArray *results, bool varies) {
    if (!results->len)
        return CG_NO_ELO;
    g_autoptr(GArray) counted = g_array_copy((GArray *)results);
    for (guint i = 0; !varies && i < counted->len; i++)
        g_array_index(counted, cg_result_count, i).count = 1;
    return cg_estimate_elo(counted, RISK);
}

/* A bot that plays itself is to blame for its rivals' faults too. Most come again when it has that
 * seat, so they count as findings only if it has none there. */
void cg_contest_tally_summarise(const cg_contest_tally *tally, cg_record *record) {
    cg_summary *summary = &record->summary;
    summary->seats = cg_record_array(record, sizeof(cg_standing));
    g_array_append_vals(summary->seats, tally->seats->data, tally->seats->len);
    summary->opponents = cg_record_array(record, sizeof(cg_opponent_result));
    bool varies = false;
    for (GTreeNode *node = g_tree_node_first(tally->opponents); node;
         node = g_tree_node_next(node)) {
        const opponent *against = g_tree_node_value(node);
        cg_opponent_result result = {.name = cg_record_text(record, g_tree_node_key(node)),
                                     .own = against->standing,
                                     .elo = elo_of(against->results, against->varies)};
        g_array_append_val(summary->opponents, result);
        summary->draws += against->standing.draws;
        summary->defeats += against->standing.defeats;
        varies = varies || against->varies;
    }
    g_autoptr(GArray) results = g_array_copy(tally->results);
    add_mean(results, tally->last_case);
    summary->elo = elo_of(results, varies);
    summary->own_copy_faults = tally->own_copy_faults;
    summary->findings = summary->findings ? summary->findings : tally->own_copy_faults;
}
