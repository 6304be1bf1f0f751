#include "cli/options/cases.h"

#include "base/escape.h"
#include "cli/views/output.h"
#include "puzzle/own/making.h"
#include "runner/process/interrupt.h"

#include <string.h>

enum {
    NOT_FOR_GENERATOR = 3,
    COMMON = 5,
    MOST_GAME_OPTIONS = 64,
    DEFAULT_SEED = 1,
    FILES_LISTED = 20
};

static char *count_text, *seed_text, *shard_text, *case_text, *own_texts[MOST_GAME_OPTIONS];
static gboolean unusual, hard;
static GOptionEntry entries[COMMON + MOST_GAME_OPTIONS + 1] = {
    CLI_VALUE("count", &count_text, "N", "Generate N cases"),
    CLI_VALUE("seed", &seed_text, "S", "Generate from this seed (default 1)"),
    CLI_VALUE("shard", &shard_text, "I/N", "Take only part I of N, numbered from 1"),
    CLI_FLAG("unusual", &unusual, "Mix in cases unlike any official one"),
    CLI_FLAG("hard", &hard,
             "Search for the longest cases, mazes that beat every greedy chaser, and falls that "
             "take the most planning"),
};

const GOptionEntry cli_one_case_option[] = {
    CLI_VALUE("case", &case_text, "N", "Take only case number N, counted from 0"),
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
        own[at] = (GOptionEntry)CLI_VALUE(option->name, &own_texts[at],
                                          option->choices ? "NAME" : "N|A-B", option->help);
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

cg_recipe cli_recipe(const cg_game *game, guint64 seed) {
    if (cg_own_puzzle_of(game) && (unusual || hard))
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

static void choose_for_puzzle(cli_cases *cases, bool may_take_own) {
    static char *own_paths[2];
    const cg_own_puzzle *puzzle = cg_own_puzzle_of(cases->game);
    bool generates = puzzle->programs[CG_GENERATOR];
    own_paths[0] = puzzle->cases;
    if (may_take_own && puzzle->cases && (!generates || cg_holds_case(puzzle->cases, cases->game)))
        cases->paths = own_paths;
    else if (!generates)
        cli_usage_error("%s has no generator%s", puzzle->path,
                        may_take_own ? " and no folder of cases: give a PATH"
                                     : ": name one in its puzzle.ini");
}

cli_cases cli_cases_of(const cg_game *game, char **paths, guint64 seed, guint64 count) {
    return (cli_cases){.game = game,
                       .paths = paths,
                       .rules = cli_rules(game),
                       .recipe = {.generator = cg_generator_of(game), .seed = seed},
                       .count = count,
                       .shard = {.number = 1, .count = 1},
                       .only = CG_NO_NUMBER};
}

cli_cases cli_cases_asked(const cg_game *game, char **paths, guint64 default_count, bool or_own) {
    cli_cases cases = cli_cases_of(game, paths, cli_seed(seed_text, DEFAULT_SEED),
                                   cli_integer("count", count_text, 1, G_MAXINT64, default_count));
    if (shard_text && !cg_shard_parse(shard_text, &cases.shard))
        cli_usage_error("--shard is \"%s\", expected I/N with I from 1 to N, such as 2/8",
                        shard_text);
    if (case_text && (shard_text || count_text))
        cli_usage_error("--case takes one case, so it goes with no --count or --shard");
    if (case_text)
        cases.only = (long)cli_integer("case", case_text, 0, G_MAXINT64 - 1, 0);
    if (cli_asks_to_generate() && paths[0])
        cli_usage_error("give either PATHs or options such as --count and --seed that generate "
                        "cases, not both");
    cases.recipe = cli_recipe(game, cases.recipe.seed);
    if (cg_own_puzzle_of(game) && !paths[0])
        choose_for_puzzle(&cases, or_own && !cli_asks_to_generate());
    return cases;
}

GString *cli_cases_stem(const cli_cases *cases) {
    GString *stem = g_string_new("");
    g_autofree char *game = cg_file_word(cases->game->name);
    g_string_printf(stem, "%s-%s%" G_GUINT64_FORMAT, game, cases->recipe.hard ? "hard-" : "",
                    cases->recipe.seed);
    return stem;
}

static bool each_generated(const cli_cases *cases, cli_case_handler handle, void *data,
                           GError **error) {
    g_autoptr(GString) stem = cli_cases_stem(cases);
    char name[128];
    bool one_only = cases->only != CG_NO_NUMBER;
    guint64 end = one_only ? (guint64)cases->only + 1 : cases->count;
    for (guint64 index = one_only ? end - 1 : (guint64)cases->shard.number - 1; index < end;
         index += (guint64)cases->shard.count) {
        g_autoptr(cg_case) instance = cg_recipe_case(&cases->recipe, index, error);
        snprintf(name, sizeof name, "%s-%06" G_GUINT64_FORMAT, stem->str, index);
        if (!instance) {
            g_prefix_error(error, "%s: ", name);
            return false;
        }
        if (!cg_not_interrupted(error))
            return false;
        cli_case one = {.instance = instance, .name = name, .index = index, .rules = cases->rules};
        if (!handle(&one, data, error))
            return false;
    }
    return true;
}

void cli_cases_refuse(cli_cases *cases, const char *name, const char *why) {
    g_autofree char *message = g_strdup_printf("%s: %s", name, why);
    cli_problem(message);
    cases->unreadable++;
}

typedef struct reading {
    cli_cases *cases;
    cli_case_handler handle;
    void *data;
    GError **error;
    guint64 index, first_of_file;
    GString *file; /* of the last case */
    long other_games, other_files;
} reading;

/* Counts a case, and says whether it is one of those to hand over. */
static bool takes_next(reading *r, const char *file) {
    if (strcmp(file, r->file->str) != 0) {
        g_string_assign(r->file, file);
        r->first_of_file = r->index;
    }
    guint64 index = r->index++;
    if (r->cases->only != CG_NO_NUMBER)
        return index == (guint64)r->cases->only;
    return index % (guint64)r->cases->shard.count == (guint64)r->cases->shard.number - 1;
}

static bool handle_if_valid(reading *r, cli_case one) {
    g_autoptr(GError) flaw = NULL;
    g_autoptr(cg_case) whole = cg_own_complete(one.instance, one.name, &flaw);
    if (whole) {
        one.instance = whole;
        return r->handle(&one, r->data, r->error);
    }
    if (!cg_not_interrupted(r->error))
        return false;
    if (cg_own_puzzle_of(r->cases->game)->reference_fault)
        return cg_throw(r->error, "%s", flaw->message);
    cli_cases_refuse(r->cases, one.name, flaw->message);
    return true;
}

static bool visit(const cg_entry *entry, void *data) {
    reading *r = data;
    if (!cg_not_interrupted(r->error))
        return false;
    if (entry->error) {
        cli_problem(entry->error->message);
        r->cases->unreadable++;
    } else if (!entry->instance && r->cases->has_only_cases &&
               !g_regex_match_simple("(^|/)readme[^/]*$", entry->file,
                                     G_REGEX_RAW | G_REGEX_CASELESS, 0)) {
        cli_cases_refuse(r->cases, entry->file, entry->passed_over);
    } else if (!entry->instance) {
        cli_note_passed_over(entry, &r->other_files);
    } else if (entry->instance->game != r->cases->game) {
        r->other_games++;
    } else if (takes_next(r, entry->file)) {
        if (entry->warning)
            cli_warn("%s: warning: %s", entry->name, entry->warning);
        cli_case one = {.instance = entry->instance,
                        .name = entry->name,
                        .index = r->index - 1,
                        .file = entry->file,
                        .index_in_file = r->index - 1 - r->first_of_file,
                        .rules = cli_rules_of_case(r->cases->game, entry->rules)};
        return cg_own_puzzle_of(r->cases->game) ? handle_if_valid(r, one)
                                                : r->handle(&one, r->data, r->error);
    }
    return true;
}

void cli_note_passed_over(const cg_entry *entry, long *count) {
    if (++*count <= FILES_LISTED)
        cli_warn("passed over %s: %s", entry->file, entry->passed_over);
}

void cli_end_passed_over(long count) {
    if (count > FILES_LISTED)
        cli_warn("passed over %ld files in all", count);
}

bool cli_cases_each(cli_cases *cases, cli_case_handler handle, void *data, GError **error) {
    if (!cases->paths[0])
        return each_generated(cases, handle, data, error);
    g_autoptr(GString) file = g_string_new("");
    reading r = {.cases = cases, .handle = handle, .data = data, .error = error, .file = file};
    for (char **path = cases->paths; *path; path++) {
        guint64 before = r.index;
        g_string_truncate(file, 0);
        long unreadable = cases->unreadable;
        if (!cg_walk_path(*path, cases->game, visit, &r))
            return false;
        if (r.index == before && cases->unreadable == unreadable && !cases->may_be_empty) {
            g_autofree char *message =
                cases->game->kind == CG_IN_OUT
                    ? g_strdup_printf("%s holds no in/out test, such as NAME.in with NAME.out; for "
                                      "a puzzle with a referee, name the folder of its puzzle.ini",
                                      *path)
                    : g_strdup_printf("%s holds no %s case", *path, cases->game->name);
            cli_problem(message);
            cases->unreadable++;
        }
    }
    if (r.other_games)
        cli_warn("passed over %ld case%s of another game", r.other_games,
                 cli_plural(r.other_games));
    cli_end_passed_over(r.other_files);
    cases->passed_over += r.other_files;
    if (!r.index && !cases->may_be_empty)
        return cg_throw(error, "there is no case to play");
    if (cases->only >= (long)r.index)
        return cg_throw(error, "--case is %ld, and the last case is number %ld", cases->only,
                        (long)r.index - 1);
    return true;
}

static void append_recipe(const cg_recipe *recipe, GString *words) {
    g_string_append_printf(words, "--seed %" G_GUINT64_FORMAT "%s%s", recipe->seed,
                           recipe->unusual ? " --unusual" : "", recipe->hard ? " --hard" : "");
    for (int own = 0; own < MOST_GAME_OPTIONS; own++) {
        if (own_texts[own]) {
            g_string_append_printf(words, " --%s", entries[COMMON + own].long_name);
            cg_append_word(words, own_texts[own]);
        }
    }
}

static bool can_be_read_again(const char *file) {
    return g_file_test(file, G_FILE_TEST_IS_REGULAR) &&
           !g_regex_match_simple("^/(dev/(fd/|stdin)|proc/)", file, G_REGEX_RAW, 0);
}

char *cli_case_words(const cli_cases *cases, const cli_case *one) {
    if (one->file && !can_be_read_again(one->file))
        return NULL;
    GString *words = g_string_new("");
    g_autofree char *path = one->file ? cg_path_argument(one->file) : NULL;
    if (path)
        cg_append_word(words, path);
    else
        append_recipe(&cases->recipe, words);
    if (!path || strcmp(one->name, one->file) != 0)
        g_string_append_printf(words, " --case %" G_GUINT64_FORMAT,
                               path ? one->index_in_file : one->index);
    return g_string_free(words, FALSE);
}

double cli_cases_fraction(const cli_cases *cases, guint64 index) {
    return cases->paths[0] ? -1 : (double)index / (double)cases->count;
}

void cli_cases_identify(const cli_cases *cases, GString *identity) {
    const cg_recipe *recipe = &cases->recipe;
    g_string_append_printf(identity, "%s %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %d %d",
                           cases->game->name, recipe->seed, cases->count, recipe->unusual,
                           recipe->hard);
    for (int i = 0; recipe->generator->options[i].name; i++)
        g_string_append_printf(identity, " %d:%d-%d", recipe->settings[i].given,
                               recipe->settings[i].low, recipe->settings[i].high);
    if (cases->only != CG_NO_NUMBER)
        g_string_append_printf(identity, " case %ld", cases->only);
    for (char **path = cases->paths; *path; path++)
        g_string_append_printf(identity, "\n%s", *path);
}
