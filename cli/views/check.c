/* Shows what `check` reports in a terminal. */
#include "cli/views/views.h"

void cli_view_check(const cg_record *record) {
    if (record->type == CG_RECORD_CHECK && record->check.error)
        cli_say(CLI_BAD, "%s\n", record->check.error);
}

static void view_features(const cg_case_coverage *coverage) {
    const char *const *names = coverage->game->features;
    g_autoptr(GString) missing = g_string_new("");
    int count = 0, covered = 0;
    for (; names[count]; count++) {
        if (coverage->features[count])
            covered++;
        else
            g_string_append_printf(missing, "%s%s", missing->len ? ", " : "; missing: ",
                                   cli_one_line(names[count]).text);
    }
    const char *kind = coverage->game->feature_kind;
    cli_say(CLI_PLAIN, "  covers %d of %d %s%s\n", covered, count,
            cli_one_line(kind ? kind : "features").text, missing->str);
}

void cli_view_case_coverage(const cg_record *record) {
    const cg_case_coverage *coverage = &record->coverage;
    cli_say(CLI_BOLD, "%s", cli_one_line(coverage->game->name).text);
    cli_say(CLI_PLAIN, ": %ld valid case%s, %ld unlike any official test", coverage->cases,
            cli_plural(coverage->cases), coverage->unusual);
    if (coverage->game->solve)
        cli_say(CLI_PLAIN, ", %ld that cannot be won", coverage->unwinnable);
    if (coverage->most_turns)
        cli_say(CLI_PLAIN, "; won in %ld to %ld turns", coverage->fewest_turns,
                coverage->most_turns);
    cli_say(CLI_PLAIN, "\n");
    if (coverage->game->features)
        view_features(coverage);
}
