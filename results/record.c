#include "results/record.h"

#include "results/fields.h"

#include <string.h>

const char *const cg_change_names[] = {[CG_UNSURE] = "unsure",   [CG_SAME] = "same",
                                       [CG_SLOWER] = "slower",   [CG_FASTER] = "faster",
                                       [CG_ADDED] = "added",     [CG_REMOVED] = "removed",
                                       [CG_SKIPPED] = "skipped", NULL};

typedef struct owned {
    void *thing;
    GDestroyNotify release;
} owned;

cg_record *cg_record_new(const cg_record *fields) {
    cg_record *record = g_rc_box_new(cg_record);
    *record = *fields;
    record->source = NULL;
    record->owned = g_array_sized_new(FALSE, FALSE, sizeof(owned), 16);
    cg_fields_copy_texts(cg_schemas[record->type].fields, record);
    return record;
}

cg_record *cg_record_ref(cg_record *record) {
    return g_rc_box_acquire(record);
}

static void clear_record(void *data) {
    cg_record *record = data;
    for (guint i = 0; i < record->owned->len; i++) {
        owned each = g_array_index(record->owned, owned, i);
        each.release(each.thing);
    }
    g_array_unref(record->owned);
    json_decref(record->source);
}

void cg_record_unref(cg_record *record) {
    g_rc_box_release_full(record, clear_record);
}

void *cg_record_own(cg_record *record, void *thing, GDestroyNotify release) {
    owned entry = {.thing = thing, .release = release};
    if (thing)
        g_array_append_val(record->owned, entry);
    return thing;
}

const char *cg_record_printf(cg_record *record, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *text = g_strdup_vprintf(format, args);
    va_end(args);
    return cg_record_own(record, text, g_free);
}

const char *cg_record_text(cg_record *record, const char *text) {
    return cg_record_own(record, g_strdup(text), g_free);
}

GArray *cg_record_array(cg_record *record, size_t element_size) {
    return cg_record_own(record, g_array_new(FALSE, FALSE, (guint)element_size),
                         (GDestroyNotify)g_array_unref);
}

GPtrArray *cg_record_strings(cg_record *record) {
    return cg_record_own(record, g_ptr_array_new_with_free_func(g_free),
                         (GDestroyNotify)g_ptr_array_unref);
}

cg_transcript *cg_record_transcript(cg_record *record, cg_transcript *transcript) {
    return cg_record_own(record, transcript, (GDestroyNotify)cg_transcript_free);
}

GPtrArray *cg_records_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)cg_record_unref);
}

int cg_compare_keys(const void *a, const void *b, G_GNUC_UNUSED void *unused) {
    return strcmp(a, b);
}

void cg_counts_add(GArray *counts, const char *name) {
    guint at = 0;
    while (at < counts->len && strcmp(g_array_index(counts, cg_count, at).name, name) != 0)
        at++;
    if (at == counts->len)
        g_array_append_vals(counts, &(cg_count){.name = name}, 1);
    g_array_index(counts, cg_count, at).count++;
}

bool cg_game_is_won(const cg_game_result *game) {
    return strcmp(game->verdict, CG_WIN) == 0;
}

bool cg_game_is_lost(const cg_game_result *game) {
    return !cg_is_faultless(game->verdict);
}

const cg_seat_result *cg_faulty_rival(const cg_game_result *game) {
    for (guint seat = 0; game->seats && seat < game->seats->len; seat++) {
        if (seat != game->seat && g_array_index(game->seats, cg_seat_result, seat).fault)
            return &g_array_index(game->seats, cg_seat_result, seat);
    }
    return NULL;
}

bool cg_game_is_finding(const cg_game_result *game) {
    return cg_game_is_lost(game) && !game->why.excuse;
}

bool cg_game_score_counts(const cg_game_result *game) {
    return isfinite(game->score) && (cg_game_is_won(game) || game->referee_calls_it_won);
}

bool cg_is_ready(const cg_verify_result *result) {
    return !result->findings && !result->refusals->len && !result->unreadable &&
           !result->differences->len;
}

char *cg_describe_skip(const cg_record *record) {
    if (record->type != CG_RECORD_COMPARISON && record->type != CG_RECORD_HISTORY)
        return NULL;
    const cg_comparison *change =
        record->type == CG_RECORD_HISTORY ? &record->history.change : &record->comparison;
    return change->verdict == CG_SKIPPED && change->name
               ? g_strdup_printf("%s was skipped, so it was not compared", change->name)
               : NULL;
}

bool cg_shows_finding(const cg_record *record) {
    switch (record->type) {
    case CG_RECORD_OTHER:
        return record->other.findings > 0 || record->other.cause ||
               g_strcmp0(record->other.verdict, cg_change_names[CG_SLOWER]) == 0;
    case CG_RECORD_GAME:
        return cg_game_is_finding(&record->game);
    case CG_RECORD_VERIFY:
        return record->verify.findings > 0 || record->verify.refusals->len > 0;
    case CG_RECORD_CHECK:
        return record->check.invalid;
    case CG_RECORD_STRESS:
        return record->stress.findings > 0;
    case CG_RECORD_FUZZ:
        return record->fuzz.findings > 0;
    case CG_RECORD_FINDING:
        return true;
    case CG_RECORD_REPRODUCTION:
        return record->reproduction.cause != NULL;
    case CG_RECORD_BENCHMARK:
        return record->benchmark.limit_ns > 0 && record->benchmark.ns > record->benchmark.limit_ns;
    case CG_RECORD_COMPARISON:
        return record->comparison.verdict == CG_SLOWER;
    case CG_RECORD_BOTS:
        return record->bots.findings > 0;
    case CG_RECORD_HISTORY:
    case CG_RECORD_BISECT:
        return record->history.change.verdict == CG_SLOWER;
    default:
        return false;
    }
}

double cg_relative_score(double score, double best) {
    if (score == best)
        return 1;
    return score * best > 0 ? fmin(score / best, best / score) : 0;
}

const char *cg_change_word(const cg_comparison *row) {
    bool is_cost =
        !row->unit || strcmp(row->unit, "ns") == 0 || strcmp(row->unit, "instructions") == 0;
    if (is_cost || (row->verdict != CG_SLOWER && row->verdict != CG_FASTER))
        return cg_change_names[row->verdict];
    if (cg_is_strength_row(row))
        return row->verdict == CG_SLOWER ? "weaker" : "stronger";
    return row->verdict == CG_SLOWER ? "worse" : "better";
}

double cg_worst_share(const cg_game_result *game, bool later) {
    double worst = -1;
    for (guint turn = later; turn < (later ? game->latency_us->len : MIN(game->latency_us->len, 1));
         turn++) {
        /* Without a referee, all the turns of one kind in a run have the same limit. */
        long limit_us = game->limit_us ? MAX(g_array_index(game->limit_us, long, turn), 1) : 1;
        worst = MAX(worst, (double)g_array_index(game->latency_us, long, turn) / (double)limit_us);
    }
    return worst;
}

const char *cg_rules_of_games(const char *so_far, const cg_game *game, cg_rules rules) {
    const char *name = cg_game_rules_name(game, rules);
    return !so_far || g_strcmp0(so_far, name) == 0 ? name : CG_BOTH_RULES;
}
