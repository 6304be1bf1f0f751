/* Shows `benchmark` records in a terminal. */
#include "cli/views/views.h"

#include <string.h>

int cli_name_width(const GPtrArray *records) {
    size_t width = 28;
    for (guint i = 0; i < records->len; i++) {
        const cg_record *record = cg_record_at(records, i);
        if (record->type == CG_RECORD_BENCHMARK)
            width = MAX(width, strlen(record->benchmark.name));
        else if (record->type == CG_RECORD_COMPARISON)
            width = MAX(width, strlen(record->comparison.name));
    }
    return (int)MIN(width, 60);
}

/* The benchmark of the same game and operation that this one is measured against, or NULL. */
static const cg_benchmark_result *baseline_of(const GPtrArray *records, const char *name) {
    static const char *const baselines[] = {"/plain", "/queue", "/bare", NULL};
    const char *method = strrchr(name, '/');
    if (!method || g_strv_contains(baselines, method))
        return NULL;
    size_t stem = (size_t)(method - name);
    for (guint i = 0; i < records->len; i++) {
        const cg_record *other = cg_record_at(records, i);
        if (other->type == CG_RECORD_BENCHMARK && strncmp(name, other->benchmark.name, stem) == 0 &&
            g_strv_contains(baselines, other->benchmark.name + stem))
            return &other->benchmark;
    }
    return NULL;
}

/* Whether no other turn of its game takes a larger share of its limit. */
static bool is_nearest_its_limit(const GPtrArray *records, const cg_benchmark_result *turn) {
    size_t game = strcspn(turn->name, "/") + 1;
    for (guint i = 0; i < records->len; i++) {
        if (cg_record_at(records, i)->type != CG_RECORD_BENCHMARK)
            continue;
        const cg_benchmark_result *other = &cg_record_at(records, i)->benchmark;
        if (other->limit_ns > 0 && strncmp(other->name, turn->name, game) == 0 &&
            other->ns / other->limit_ns > turn->ns / turn->limit_ns)
            return false;
    }
    return true;
}

void cli_view_benchmarks(const GPtrArray *records, bool brief) {
    int width = cli_name_width(records), shown = 0;
    for (guint i = 0; i < records->len; i++) {
        if (cg_record_at(records, i)->type != CG_RECORD_BENCHMARK)
            continue;
        const cg_benchmark_result *one = &cg_record_at(records, i)->benchmark;
        const cg_benchmark_result *baseline = baseline_of(records, one->name);
        bool limited = one->limit_ns > 0;
        if (brief && !(limited ? is_nearest_its_limit(records, one) : baseline != NULL))
            continue;
        if (!shown++)
            cli_say(CLI_BOLD, "%-*s %9s\n", width + 2, "benchmark", "time");
        cli_say(CLI_PLAIN, "  %-*s %9s", width, one->name, cli_duration(one->ns).text);
        if (cg_shows_finding(cg_record_at(records, i)))
            cli_say(CLI_BAD, "  past its limit of %s", cli_duration(one->limit_ns).text);
        else if (limited)
            cli_say(CLI_GOOD, "  limit %s, which is %.0f times that",
                    cli_duration(one->limit_ns).text, one->limit_ns / one->ns);
        else if (baseline)
            cli_say(CLI_PLAIN, "  %.3g times as fast as %s", baseline->ns / one->ns,
                    strrchr(baseline->name, '/') + 1);
        cli_say(CLI_PLAIN, "\n");
    }
}
