/* Shows a `profile` record in a terminal. */
#include "cli/views/views.h"

#include <stdlib.h>
#include <string.h>

enum { FUNCTIONS_SHOWN = 15, OWN_SHOWN = 8, FALLS_SHOWN = 3, NAME_WIDTH = 70 };

static cli_text cost(const cg_profile_result *profile, long amount) {
    return strcmp(profile->unit, "ns") == 0 ? cli_duration((double)amount)
                                            : cli_score((double)amount);
}

static double percent_of(long part, long whole) {
    return 100.0 * (double)part / (double)MAX(whole, 1);
}

static void view_function(const cg_profile_result *profile, const cg_profiled_function *function) {
    long rise = function->self - function->base_self;
    g_autofree char *change =
        g_strconcat(rise < 0 ? "-" : "+", cost(profile, labs(rise)).text, NULL);
    if (profile->base)
        cli_say(rise > 0 ? CLI_BAD : CLI_GOOD, "%12s", change);
    cli_say(CLI_PLAIN, "%12s %5.1f%% %5.1f%%  ", cost(profile, function->self).text,
            percent_of(function->self, profile->total),
            percent_of(function->total, profile->total));
    cli_text name = cli_one_line(function->name);
    g_autofree char *start =
        g_utf8_substring(name.text, 0, MIN(g_utf8_strlen(name.text, -1), NAME_WIDTH));
    cli_say(function->is_own ? CLI_BOLD : CLI_PLAIN, "%s%s", start,
            strcmp(start, name.text) == 0 ? "" : "...");
    if (function->is_own && function->file)
        cli_say(CLI_FAINT, "  %s:%ld", cli_one_line(function->file).text, function->line);
    cli_say(CLI_PLAIN, "\n");
}

static int compare_totals(const void *first, const void *second) {
    const cg_profiled_function *a = *(void *const *)first, *b = *(void *const *)second;
    return (a->total < b->total) - (a->total > b->total);
}

/* Where a library does the work, the first table may have none of them. */
static void view_own_functions(const cg_profile_result *profile, guint shown) {
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    for (guint i = shown; i < profile->functions->len; i++) {
        cg_profiled_function *function =
            &g_array_index(profile->functions, cg_profiled_function, i);
        if (function->is_own && percent_of(function->total, profile->total) >= 5)
            g_ptr_array_add(own, function);
    }
    g_ptr_array_sort(own, compare_totals);
    if (own->len)
        cli_say(CLI_FAINT, "Other functions of the bot, by total:\n");
    for (guint i = 0; i < MIN(own->len, OWN_SHOWN); i++)
        view_function(profile, own->pdata[i]);
}

/* The largest rises, and then the largest falls. */
static void view_changes(const cg_profile_result *profile) {
    const GArray *all = profile->functions;
    guint shown = 0;
    for (guint i = 0; i < all->len; i++) {
        const cg_profiled_function *function = &g_array_index(all, cg_profiled_function, i);
        if (function->self == function->base_self ||
            !(function->self > function->base_self ? i < FUNCTIONS_SHOWN
                                                   : i + FALLS_SHOWN >= all->len))
            continue;
        if (!shown++)
            cli_say(CLI_FAINT, "%12s%12s %6s %6s  %s\n", "change", "self", "", "total", "function");
        view_function(profile, function);
    }
    if (!shown)
        cli_say(CLI_PLAIN, "No function has changed.\n");
}

void cli_view_profile(const cg_record *record) {
    if (record->type != CG_RECORD_PROFILE)
        return;
    const cg_profile_result *profile = &record->profile;
    cli_say(CLI_BOLD, "%s, turn %ld of %s: ", cli_one_line(profile->bot).text, profile->turn,
            cli_one_line(profile->case_name).text);
    cli_say(CLI_PLAIN, "%s %s\n", cost(profile, profile->total).text,
            strcmp(profile->unit, "ns") == 0 ? "under the profiler"
                                             : cli_one_line(profile->unit).text);
    if (profile->is_cut_off)
        cli_say(CLI_NOTE, "The turn had not ended, and was cut off there.\n");
    if (profile->base) {
        cli_say(CLI_PLAIN, "%s took %s, so that is %+.1f%%.\n", cli_one_line(profile->base).text,
                cost(profile, profile->base_total).text,
                percent_of(profile->total - profile->base_total, profile->base_total));
        view_changes(profile);
        return;
    }
    guint shown = MIN(profile->functions->len, FUNCTIONS_SHOWN);
    cli_say(CLI_FAINT, "%12s %6s %6s  %s\n", "self", "", "total", "function");
    for (guint i = 0; i < shown; i++)
        view_function(profile, &g_array_index(profile->functions, cg_profiled_function, i));
    view_own_functions(profile, shown);
}
