/* Shows merged results in a terminal, and says what they amount to. */
#include "cli/views/views.h"

#include "results/merge.h"

static void view_others(const GPtrArray *records, bool brief) {
    for (guint i = 0; i < records->len; i++) {
        const cg_record *record = cg_record_at(records, i);
        cli_view_win_rate(record);
        cli_view_stress(record);
        cli_view_verify(record);
        cli_view_profile(record);
        if (record->type != CG_RECORD_FUZZ)
            cli_view_fuzz(record);
    }
    cli_view_fuzz_total(records);
    cli_view_benchmarks(records, brief);
    cli_view_comparisons(records, false);
    g_autoptr(GPtrArray) history = cg_history_in_order(records);
    for (guint i = 0; i < history->len; i++)
        cli_view_history(cg_record_at(history, i), i ? cg_record_at(history, i - 1) : NULL);
    for (guint i = 0; i < records->len; i++) {
        const cg_record *record = cg_record_at(records, i);
        cli_view_check(record);
        if (record->type == CG_RECORD_BISECT)
            cli_view_history(record, NULL);
        if (record->type == CG_RECORD_COVERAGE && record->coverage.game)
            cli_view_case_coverage(record);
    }
}

int cli_view_results(const cg_results *results, bool brief) {
    g_autoptr(GPtrArray) summaries = cg_results_summaries(results);
    for (guint i = 0; i < results->problems->len; i++)
        cli_problem(results->problems->pdata[i]);
    for (guint i = 0; cli_json && i < results->others->len; i++)
        cli_emit(cg_record_at(results->others, i), NULL, NULL);
    bool several_bots = false;
    for (guint i = 0; i < summaries->len; i++)
        several_bots = several_bots || cg_record_at(summaries, i)->summary.bots->len > 1;
    for (guint i = 0, shown = 0; !cli_json && i < results->losses->len; i++) {
        const cg_game_result *game = &cg_record_at(results->losses, i)->game;
        if (cg_game_is_lost(game) || cg_faulty_rival(game))
            cli_view_nth_loss(game, shown++, several_bots);
    }
    if (brief && !cli_json)
        cli_view_summaries_briefly(summaries);
    for (guint i = 0; (!brief || cli_json) && i < summaries->len; i++)
        cli_emit(cg_record_at(summaries, i), cli_view_summary, NULL);
    if (!cli_json)
        view_others(results->others, brief);
    if (results->problems->len)
        return CLI_TROUBLE;
    return cg_results_have_findings(results) ? CLI_FINDING : CLI_OK;
}
