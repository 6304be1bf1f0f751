/* Merges the shards of a comparison at a contest. Their deals are counted in the order of a single
 * run. */
#include "bench/contest/contest.h"

#include "bench/contest/totals.h"

static const char *run_of(const cg_record *record) {
    return record->type == CG_RECORD_MATCH ? record->match.run : record->deal.run;
}

/* Its count is 1 for any record but a shard's `deal` or `match`. */
static cg_shard shard_of(const cg_record *record) {
    cg_shard shard = {.number = 1, .count = 1};
    if (record->type == CG_RECORD_MATCH || record->type == CG_RECORD_DEAL)
        cg_shard_parse(record->type == CG_RECORD_MATCH ? record->match.shard : record->deal.shard,
                       &shard);
    return shard;
}

static bool is_of_run(const cg_record *record, const cg_record *first) {
    return shard_of(record).count == shard_of(first).count &&
           strcmp(run_of(record), run_of(first)) == 0;
}

static int compare_indices(const void *first, const void *second) {
    long a = (*(cg_record *const *)first)->deal.index,
         b = (*(cg_record *const *)second)->deal.index;
    return (a > b) - (a < b);
}

/* What is taken out of the results for one run. */
typedef struct gathering {
    GPtrArray *matches, *deals;
    GPtrArray *kept; /* its games to show, and its rows on instructions, which are not merged */
} gathering;

static bool is_in_a_shard(const cg_record *record, const GPtrArray *matches) {
    for (guint i = 0; i < matches->len; i++) {
        if (cg_record_at(matches, i)->comparison_number == record->comparison_number)
            return true;
    }
    return false;
}

static GPtrArray *list_for(const gathering *run, const cg_record *record, const cg_record *first) {
    if (is_of_run(record, first))
        return record->type == CG_RECORD_DEAL ? run->deals : NULL;
    return record->type == CG_RECORD_MATCH_GAME ||
                   g_str_has_suffix(record->comparison.name, "/instructions")
               ? run->kept
               : NULL;
}

/* Returns the records that are no part of the run. */
static GPtrArray *gather(const GPtrArray *others, const cg_record *first, const gathering *run) {
    GPtrArray *rest = cg_records_new();
    for (guint i = 0; i < others->len; i++) {
        cg_record *record = cg_record_at(others, i);
        if (record->type == CG_RECORD_MATCH && is_of_run(record, first))
            g_ptr_array_add(run->matches, cg_record_ref(record));
    }
    for (guint i = 0; i < others->len; i++) {
        cg_record *record = cg_record_at(others, i);
        bool is_part =
            is_of_run(record, first) ||
            ((record->type == CG_RECORD_COMPARISON || record->type == CG_RECORD_MATCH_GAME) &&
             is_in_a_shard(record, run->matches));
        GPtrArray *list = is_part ? list_for(run, record, first) : rest;
        if (list)
            g_ptr_array_add(list, cg_record_ref(record));
    }
    g_ptr_array_sort(run->deals, compare_indices);
    return rest;
}

static bool asks_the_same(const cg_match_result *a, const cg_match_result *b) {
    bool same = a->least_elo == b->least_elo && a->threshold == b->threshold &&
                a->metrics->len == b->metrics->len;
    for (guint i = 0; same && i < a->metrics->len; i++)
        same = strcmp(a->metrics->pdata[i], b->metrics->pdata[i]) == 0;
    return same;
}

/* A deal counts as a game of its shard, and a `match` as that shard's summary. */
static void check_shards(const gathering *run, const cg_game *game, GPtrArray *problems) {
    cg_shards *shards = cg_shards_new();
    for (guint i = 0; i < run->deals->len; i++) {
        const cg_deal_result *deal = &cg_record_at(run->deals, i)->deal;
        cg_shards_add_game(shards, &(cg_game_result){.game = game,
                                                     .run = deal->run,
                                                     .shard = deal->shard,
                                                     .index = deal->index,
                                                     .case_name = deal->case_name,
                                                     .checksum = deal->checksum});
    }
    for (guint i = 0; i < run->matches->len; i++) {
        const cg_match_result *match = &cg_record_at(run->matches, i)->match;
        cg_shards_add_summary(shards, &(cg_summary){.game = game,
                                                    .run = match->run,
                                                    .shard = match->shard,
                                                    .games = match->deals});
        if (!asks_the_same(match, &cg_record_at(run->matches, 0)->match))
            g_ptr_array_add(
                problems, g_strdup_printf(
                              "%s: shard %s was played with another --elo, --threshold or --metric",
                              game->name, match->shard));
    }
    cg_shards_check(shards, problems);
    cg_shards_free(shards);
}

static void add_result(cg_results *results, const gathering *run) {
    cg_match_result whole = cg_record_at(run->matches, 0)->match;
    whole.shard = CG_WHOLE_RUN;
    g_autoptr(cg_contest_totals) totals = cg_contest_totals_new(&whole);
    for (guint i = 0; i < run->deals->len; i++) {
        if (!i || compare_indices(run->deals->pdata + i - 1, run->deals->pdata + i))
            cg_contest_totals_add(totals, cg_record_at(run->deals, i));
    }
    cg_contest_totals_finish(totals);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) records =
        run->deals->len ? cg_contest_rows(totals, "raise --count or --time in the shards", &error)
                        : NULL;
    if (!records) {
        g_ptr_array_add(
            results->problems,
            g_strdup_printf("%s: %s", whole.game, error ? error->message : "every shard is empty"));
        return;
    }
    for (guint i = 0; i < run->kept->len; i++)
        g_ptr_array_add(records, cg_record_ref(cg_record_at(run->kept, i)));
    g_ptr_array_add(records, cg_record_ref(totals->match));
    for (guint i = 0; i < records->len; i++)
        cg_record_at(records, i)->comparison_number =
            cg_record_at(run->matches, 0)->comparison_number;
    g_ptr_array_extend_and_steal(results->others, g_steal_pointer(&records));
}

static void merge_run(cg_results *results, cg_record *any) {
    g_autoptr(cg_record) first = cg_record_ref(any);
    g_autoptr(GPtrArray) matches = cg_records_new(), deals = cg_records_new(),
                         kept = cg_records_new();
    gathering run = {.matches = matches, .deals = deals, .kept = kept};
    g_autoptr(GPtrArray) before = results->others;
    results->others = gather(before, first, &run);
    check_shards(
        &run,
        &(cg_game){.name = matches->len ? cg_record_at(matches, 0)->match.game : "a comparison"},
        results->problems);
    if (matches->len)
        add_result(results, &run);
}

void cg_merge_matches(cg_results *results) {
    for (guint i = 0; i < results->others->len;) {
        if (shard_of(cg_record_at(results->others, i)).count > 1) {
            merge_run(results, cg_record_at(results->others, i));
            i = 0;
        } else {
            i++;
        }
    }
}
