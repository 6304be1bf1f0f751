/* Puts `history` records in the order of their commits, whatever files they came from. */
#include "results/merge.h"

/* A chain of commits that leads to no known depth gets a range of places of its own, below 0. */
static const double first_chain = -1e12, chain_room = 1e6, skipped_step = 1e-3;

typedef struct ordering {
    GHashTable *records; /* commit -> a cg_commit_result of it, one with a base if any has */
    GHashTable *places;  /* commit -> double */
    int chains;
} ordering;

static const double *set_place(ordering *order, const char *commit, double place) {
    g_hash_table_insert(order->places, (char *)commit, g_memdup2(&place, sizeof place));
    return g_hash_table_lookup(order->places, commit);
}

/* A commit's place is its depth. Records of format 1 have none, and there it is one past the place
 * of its base. One that was skipped has no base either, and stays after the record before it. */
static double place_of(ordering *order, const cg_commit_result *result, double place_before) {
    g_autoptr(GPtrArray) unplaced = g_ptr_array_new();
    const char *commit = result->commit;
    const double *place;
    while (!(place = g_hash_table_lookup(order->places, commit))) {
        const cg_commit_result *known = g_hash_table_lookup(order->records, commit);
        bool goes_back =
            known && known->base_commit && unplaced->len < g_hash_table_size(order->records);
        if (known && known->depth) {
            set_place(order, commit, (double)known->depth);
        } else if (goes_back) {
            g_ptr_array_add(unplaced, (char *)commit);
            commit = known->base_commit;
        } else if (known && !known->change.unit && !isnan(place_before)) {
            set_place(order, commit, place_before + skipped_step);
        } else {
            set_place(order, commit, first_chain + chain_room * order->chains++);
        }
    }
    for (guint i = unplaced->len; i--;)
        place = set_place(order, unplaced->pdata[i], *place + 1);
    return *place;
}

static int compare_places(const void *first, const void *second, void *places) {
    const double *a = g_hash_table_lookup(places, (*(cg_record *const *)first)->history.commit);
    const double *b = g_hash_table_lookup(places, (*(cg_record *const *)second)->history.commit);
    return (*a > *b) - (*a < *b);
}

GPtrArray *cg_history_in_order(const GPtrArray *records) {
    g_autoptr(GHashTable) by_commit = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    GPtrArray *history = cg_records_new();
    for (guint i = 0; i < records->len; i++) {
        cg_record *record = cg_record_at(records, i);
        if (record->type != CG_RECORD_HISTORY)
            continue;
        cg_commit_result *result = &record->history;
        result->commit = result->commit ? result->commit : "";
        g_ptr_array_add(history, cg_record_ref(record));
        if (result->base_commit || !g_hash_table_contains(by_commit, result->commit))
            g_hash_table_insert(by_commit, (char *)result->commit, result);
    }
    ordering order = {.records = by_commit, .places = places};
    double place = NAN;
    for (guint i = 0; i < history->len; i++)
        place = place_of(&order, &cg_record_at(history, i)->history, place);
    g_ptr_array_sort_with_data(history, compare_places, places);
    return history;
}
