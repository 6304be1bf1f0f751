/* The cases that a command line asks for: those in its PATHs, or else generated ones. */
#include "cli/options/options.h"

#include <string.h>

enum { NOT_FOR_GENERATOR = 3, COMMON = 5, MOST_GAME_OPTIONS = 64, DEFAULT_SEED = 1 };

static char *count_text, *seed_text, *shard_text, *case_text, *seat_text,
    *own_texts[MOST_GAME_OPTIONS];
static gboolean unusual, hard;
static GOptionEntry entries[COMMON + MOST_GAME_OPTIONS + 1] = {
    CLI_VALUE("count", &count_text, "N", "Generate N cases; in a contest, N seeds"),
    CLI_VALUE("seed", &seed_text, "S", "Generate from this seed (default 1)"),
    CLI_VALUE("shard", &shard_text, "I/N",
              "Split the work into N parts, and do only part I, counted from 1"),
    CLI_FLAG("unusual", &unusual,
             "Mix in cases that the rules allow, but that are unlike any official test"),
    CLI_FLAG("hard", &hard,
             "Generate harder cases: longer, beating greedy chasers, or needing more planning"),
};

const GOptionEntry cli_one_case_option[] = {
    CLI_VALUE("case", &case_text, "N", "Take only case number N, counted from 0"),
    CLI_VALUE("seat", &seat_text, "N", "A contest: play only in seat N, counted from 0"),
    G_OPTION_ENTRY_NULL};

/* Games that have an option of the same name share one entry, with each description once. */
static void add_option(const cg_option *option) {
    GOptionEntry *own = entries + COMMON;
    int at = 0;
    while (own[at].long_name && strcmp(own[at].long_name, option->name) != 0)
        at++;
    g_assert(at < MOST_GAME_OPTIONS);
    if (own[at].long_name && strstr(own[at].description, option->help))
        return;
    if (own[at].long_name) {
        g_autofree char *both = g_strdup_printf("%s; %s", own[at].description, option->help);
        own[at].description = g_intern_string(both);
    } else {
        g_autofree char *choices =
            option->choices ? g_strjoinv("|", (char **)option->choices) : NULL;
        own[at] =
            (GOptionEntry)CLI_VALUE(option->name, &own_texts[at],
                                    choices ? g_intern_string(choices) : "N|A-B", option->help);
    }
}

const GOptionEntry *cli_case_options(void) {
    static bool listed;
    for (const cg_generator *const *generator = cg_generators; !listed && *generator; generator++) {
        for (const cg_option *option = (*generator)->options; option->name; option++)
            add_option(option);
    }
    if (!listed)
        add_option(&cg_size_option);
    listed = true;
    return entries;
}

const GOptionEntry *cli_generator_options(void) {
    return cli_case_options() + NOT_FOR_GENERATOR;
}

bool cli_asks_to_generate(void) {
    return count_text || seed_text || cli_any_given(cli_generator_options());
}

bool cli_has_count(void) {
    return count_text != NULL;
}

cg_recipe cli_recipe(const cg_game *game, guint64 seed) {
    if (!cg_generator_of(game)->generate && (unusual || hard))
        cli_usage_error(
            "--unusual and --hard are for the built-in games; a puzzle's generator takes --size");
    cg_recipe recipe = {
        .generator = cg_generator_of(game), .seed = seed, .unusual = unusual, .hard = hard};
    cg_error error;
    for (int own = 0; own < MOST_GAME_OPTIONS; own++) {
        if (own_texts[own] &&
            !cg_recipe_set(&recipe, entries[COMMON + own].long_name, own_texts[own], &error))
            cli_usage_error("%s", error.message);
    }
    if (!cg_recipe_is_feasible(&recipe, &error))
        cli_usage_error("%s", error.message);
    return recipe;
}

static void choose_own_cases(cg_cases *cases, bool may_take_own) {
    static char *own_paths[2];
    const cg_case_source *source = cg_source_of(cases->game);
    own_paths[0] = (char *)source->own_cases;
    if (may_take_own && own_paths[0] &&
        (source->cannot_generate || cg_holds_case(own_paths[0], cases->game)))
        cases->paths = own_paths;
    else if (source->cannot_generate)
        cli_usage_error("%s %s%s", source->name, source->cannot_generate,
                        may_take_own ? " and no folder of cases: give a PATH"
                                     : ": name one in its puzzle.ini");
}

cg_cases cli_cases_in(const cg_game *game, char **paths) {
    cg_cases cases = cg_cases_of(game, paths, 0, 0, cli_sink(NULL, NULL));
    cases.rules = cli_rules(game);
    cases.overrides_rules = cli_any_given(cli_rules_option);
    return cases;
}

cg_cases cli_cases_asked(const cg_game *game, char **paths, guint64 default_count, bool or_own) {
    cg_cases cases = cli_cases_in(game, paths);
    cases.count = cli_integer("count", count_text, 1, G_MAXINT64, default_count);
    if (shard_text && !cg_shard_parse(shard_text, &cases.shard))
        cli_usage_error("--shard is \"%s\", expected I/N with I from 1 to N, such as 2/8",
                        shard_text);
    if (case_text && (shard_text || count_text))
        cli_usage_error("--case takes one case, so it goes with no --count or --shard");
    if (case_text)
        cases.only = (long)cli_integer("case", case_text, 0, G_MAXINT64 - 1, 0);
    if (seat_text && !game->rivals)
        cli_usage_error("--seat is for contests, and %s has one player", game->name);
    if (seat_text)
        cases.seat = (long)cli_integer("seat", seat_text, 0, CG_MAX_SEATS - 1, 0);
    if (cli_asks_to_generate() && paths[0])
        cli_usage_error("give either PATHs or options such as --count and --seed that generate "
                        "cases, not both");
    cases.recipe = cli_recipe(game, cli_seed(seed_text, DEFAULT_SEED));
    if (!paths[0])
        choose_own_cases(&cases, or_own && !cli_asks_to_generate());
    return cases;
}
