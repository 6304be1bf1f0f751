/* Saved results that are read, written and read again give the same summaries; a refusal names a
 * line. */
#include "fuzz/targets/oracle.h"

#include "base/files.h"
#include "judge/record.h"
#include "puzzle/registry.h"
#include "results/json.h"
#include "results/merge.h"

/* Writes the game from its fields, so that its replay is written and read again as well. */
static void write_game(cg_record *game, void *stream) {
    cg_load_replay(game);
    g_autoptr(json_t) object = cg_record_fields_to_json(game);
    cg_json_write(object, stream);
}

/* Returns the totals of the games as text, and writes the games to `out`. */
static GString *merge(const char *text, size_t size, FILE *out) {
    g_autoptr(cg_results) results = cg_results_new();
    g_autoptr(FILE) in = fmemopen((char *)text, size, "r");
    results->on_game = out ? write_game : NULL;
    results->data = out;
    cg_results_read(results, in, "input");
    for (guint i = 0; i < results->problems->len; i++)
        require_message_inside(results->problems->pdata[i], text, size);
    cg_results_finish(results);
    cg_load_replays(results);
    g_autoptr(GPtrArray) summaries = cg_results_summaries(results);
    GString *totals = g_string_new("");
    for (const cg_game *const *game = cg_games; *game; game++) {
        for (guint i = 0; i < summaries->len; i++) {
            const cg_summary *summary = &cg_record_at(summaries, i)->summary;
            const cg_latency_figures *later = &summary->later_turns;
            if (summary->game != *game || !summary->games)
                continue;
            REQUIRE(summary->wins + summary->findings <= summary->games);
            REQUIRE(!summary->findings || cg_results_have_findings(results));
            REQUIRE(later->p50 <= later->p99 && later->p99 <= later->max);
            g_string_append_printf(totals, "%s %ld %ld %ld %ld\n", (*game)->name, summary->games,
                                   summary->wins, summary->findings, later->p50);
            json_decref(cg_record_to_json(cg_record_at(summaries, i)));
        }
    }
    return totals;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *written = NULL;
    size_t written_size = 0;
    FILE *out = open_memstream(&written, &written_size);
    g_autoptr(GString) first = merge((const char *)data, size, out);
    fclose(out);
    g_autoptr(GString) second = merge(written, written_size, NULL);
    REQUIRE(g_string_equal(first, second));
    return 0;
}
