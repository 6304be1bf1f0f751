/* Shows what `verify` concluded. */
#include "cli/views/views.h"

enum { MOST_LISTED = 20 };

static void view_list(cli_style style, const char *label, const GPtrArray *texts) {
    for (guint i = 0; i < MIN(texts->len, MOST_LISTED); i++) {
        cli_say(style, "%-12s", label);
        cli_say(CLI_PLAIN, "%s\n", (const char *)texts->pdata[i]);
    }
    if (texts->len > MOST_LISTED)
        cli_say(style, "%-12sand %u more\n", label, texts->len - MOST_LISTED);
}

void cli_view_verify(const cg_record *record) {
    if (record->type != CG_RECORD_VERIFY)
        return;
    const cg_verify_result *result = &record->verify;
    long failing = (long)result->still_failing->len + result->new_losses->len;
    cli_say(CLI_PLAIN, "\n");
    view_list(CLI_GOOD, "fixed", result->fixed);
    view_list(CLI_BAD, "still fails", result->still_failing);
    view_list(CLI_BAD, "new", result->new_losses);
    view_list(CLI_BAD, "refused", result->refusals);
    view_list(CLI_NOTE, "differs", result->differences);
    view_list(CLI_NOTE, "note", result->notes);
    if (result->passed_over)
        cli_say(CLI_NOTE, "%ld file%s in the folders of cases held no case, and %s passed over.\n",
                result->passed_over, cli_plural(result->passed_over),
                result->passed_over == 1 ? "was" : "were");
    if (result->refusals->len)
        cli_say(CLI_BAD, "%s is not ready: CodinGame would refuse it.\n", result->bot);
    else if (result->findings)
        cli_say(CLI_BAD, "%s is not ready: it loses %ld saved case%s.\n", result->bot, failing,
                cli_plural(failing));
    else if (result->unreadable)
        cli_say(CLI_NOTE, "%s is not verified: %ld of the cases could not be played.\n",
                result->bot, result->unreadable);
    else if (!cg_is_ready(result))
        cli_say(CLI_NOTE,
                "%s lost nothing, but is not verified: it was not played as on CodinGame.\n",
                result->bot);
    else
        cli_say(CLI_GOOD, "%s is ready: %s.\n", result->bot,
                result->searched ? "neither the cases nor the search found anything wrong"
                                 : "it passes every case, but there was no search, as the puzzle "
                                   "cannot generate and judge new ones");
}
