#include "cli/view_results.h"

#include "cli/cli.h"
#include "cli/output.h"
#include "cli/view_fuzz.h"
#include "cli/view_game.h"
#include "cli/view_speed.h"

int cli_view_results(const cg_results *results, bool brief) {
    g_autoptr(json_t) summaries = cg_results_summaries(results);
    size_t i;
    const json_t *record;
    json_array_foreach (cli_json ? results->others : results->losses, i, record) {
        if (cli_json)
            cli_emit(record, NULL, NULL);
        else
            cli_view_nth_loss(record, (long)i);
    }
    json_array_foreach (summaries, i, record)
        cli_emit(record, cli_view_summary, NULL);
    if (!cli_json) {
        cli_view_fuzz_total(results->others);
        cli_view_benchmarks(results->others, brief);
        cli_view_comparisons(results->others, false);
        json_array_foreach (results->others, i, record)
            cli_view_history(record, json_array_get(results->others, i - 1));
    }
    for (i = 0; i < results->problems->len; i++)
        cli_warn("%s", (const char *)results->problems->pdata[i]);
    return results->problems->len              ? CLI_TROUBLE
           : cg_results_have_findings(results) ? CLI_FINDING
                                               : CLI_OK;
}
