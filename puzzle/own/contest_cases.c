/* A contest as a source of cases. */
#include "puzzle/own/contest.h"

#include "puzzle/own/case.h"

static bool is_ours(const char *line) {
    return g_str_has_prefix(line, CG_OWN_KEY);
}

/* NULL for a comment or an empty line. As in Java's properties, a colon or a blank may stand for
 * "=". */
static char *key_of(const char *line) {
    line += strspn(line, " \t");
    return *line && !strchr("#!", *line) ? g_strndup(line, strcspn(line, "=: \t")) : NULL;
}

static bool has_key(const char *line, const char *key) {
    g_autofree char *own = key_of(line);
    return own && g_strcmp0(own, key) == 0;
}

const char *cg_flaw_in_parameter(const char *line) {
    g_autofree char *key = key_of(line);
    if (key && (!*key || !strpbrk(line, "=:")))
        return "expected KEY=VALUE, such as seed=7";
    if (key && is_ours(key))
        return "a key that starts with " CG_OWN_KEY " is cgrig's own";
    /* The SDK would take a random seed, and say nothing. */
    if (g_strcmp0(key, "seed") == 0) {
        g_autofree char *value = g_strstrip(g_strdup(strpbrk(line, "=:") + 1));
        if (!g_ascii_string_to_signed(value, 10, G_MININT64, G_MAXINT64, NULL, NULL))
            return "expected a seed that is a whole number of at most 64 bits";
    }
    return NULL;
}

static const char *text_of(const cg_case *instance) {
    return cg_own_case_parts(instance).input.bytes;
}

static const char *next_line(const char *line) {
    const char *end = strchrnul(line, '\n');
    return end + (*end != '\0');
}

char *cg_contest_parameters(const char *whole) {
    GString *text = g_string_new("");
    for (const char *line = whole; *line; line = next_line(line)) {
        if (!is_ours(line))
            g_string_append_len(text, line, next_line(line) - line);
    }
    return g_string_free(text, FALSE);
}

char *cg_contest_value(const cg_case *instance, const char *key) {
    for (const char *line = text_of(instance); *line; line = next_line(line)) {
        const char *rest = is_ours(line) ? line + strlen(CG_OWN_KEY) : "";
        if (g_str_has_prefix(rest, key) && rest[strlen(key)] == '=') {
            return g_strchomp(
                g_strndup(rest + strlen(key) + 1, strcspn(rest, "\n") - strlen(key) - 1));
        }
    }
    return NULL;
}

/* -1 if the line is there and has no such number. */
static int number_of(const cg_case *instance, const char *key, int fallback) {
    g_autofree char *value = cg_contest_value(instance, key);
    guint64 number = (guint64)fallback;
    return value && !g_ascii_string_to_unsigned(value, 10, 0, CG_MOST_LEAGUES, &number, NULL)
               ? -1
               : (int)number;
}

static bool has_own(const cg_case *instance, const char *key) {
    g_autofree char *value = cg_contest_value(instance, key);
    return value != NULL;
}

cg_seating cg_contest_seating(const cg_case *instance) {
    cg_game_choice choice = cg_own_puzzle_of(instance->game)->choice;
    g_autofree char *opponent = cg_contest_value(instance, "opponent");
    g_autofree char *crash = cg_contest_value(instance, "crash");
    cg_seating seating = {.players = number_of(instance, "players", choice.players),
                          .saved_crash = crash ? (unsigned)g_ascii_strtoull(crash, NULL, 10) : 0,
                          .seat = number_of(instance, "seat", 0),
                          .is_saved = has_own(instance, "told")};
    for (int i = 0; opponent && choice.opponents && choice.opponents[i]; i++) {
        g_autofree char *name = g_strchomp(g_strescape(choice.opponents[i], NULL));
        seating.opponent = strcmp(name, opponent) == 0 ? i : seating.opponent;
    }
    return seating;
}

static cg_case *case_with(const cg_case *like, const GString *text) {
    cg_own_parts parts = cg_own_case_parts(like);
    parts.input = cg_own_text_in(text);
    return cg_own_case_new(like->game, parts, "", NULL);
}

static bool check_own_lines(const cg_case *instance, GError **error) {
    const cg_own_puzzle *puzzle = cg_own_puzzle_of(instance->game);
    cg_seating seating = cg_contest_seating(instance);
    int league = number_of(instance, "league", puzzle->choice.league);
    if (seating.players < puzzle->manifest.least_players ||
        seating.players > puzzle->manifest.most_players || seating.seat < 0 ||
        seating.seat >= seating.players)
        return cg_throw_invalid(
            error,
            CG_OWN_KEY "players and " CG_OWN_KEY
                       "seat do not fit this game, which has at most %d seats, counted from 0",
            puzzle->manifest.most_players);
    if (puzzle->choice.league && league != puzzle->choice.league)
        return cg_throw_invalid(
            error,
            "it was saved in league %d, and this is league %d: give --league %d, or delete it",
            league, puzzle->choice.league, league);
    g_autoptr(cg_saved_game) saved = cg_saved_game_read(instance, error);
    return saved != NULL;
}

static bool is_set_anew(const char *line, char **parameters) {
    for (; parameters && *parameters; parameters++) {
        g_autofree char *key = key_of(*parameters);
        if (has_key(line, key))
            return true;
    }
    return false;
}

static void note_unused_choices(const cg_case *instance, const char *name) {
    const cg_own_puzzle *puzzle = cg_own_puzzle_of(instance->game);
    int players = cg_contest_seating(instance).players;
    if (puzzle->warn && players != puzzle->choice.players)
        puzzle->warn("note: %s was saved with %d players, and keeps them", name, players);
    g_autofree char *parameters = cg_contest_parameters(text_of(instance));
    g_auto(GStrv) lines = g_strsplit(parameters, "\n", -1);
    for (char **set = puzzle->choice.parameters; puzzle->warn && set && *set; set++) {
        if (has_own(instance, "told") && !g_strv_contains((const char *const *)lines, *set))
            puzzle->warn("note: %s is a saved game, which --set %s cannot change", name, *set);
    }
}

/* Checks the case, and adds the chosen parameters, unless it is a saved game. An SDK would take a
 * random seed where there is none, so that case gets one which follows from its text. */
static cg_case *complete(const cg_case *instance, const char *name, GError **error) {
    const cg_own_puzzle *puzzle = cg_own_puzzle_of(instance->game);
    char **added = has_own(instance, "told") ? NULL : puzzle->choice.parameters;
    g_autoptr(GString) text = g_string_new("");
    bool has_seed = is_set_anew("seed", added);
    int number = 1;
    for (const char *start = text_of(instance); *start; start = next_line(start), number++) {
        g_autofree char *line = g_strndup(start, strcspn(start, "\n"));
        const char *flaw = is_ours(line) ? NULL : cg_flaw_in_parameter(line);
        if (flaw) {
            cg_set_invalid(error, "line %d is \"%.40s\": %s", number, line, flaw);
            return NULL;
        }
        has_seed = has_seed || has_key(line, "seed");
        if (*g_strchomp(line) && !is_set_anew(line, added))
            g_string_append_printf(text, "%s\n", line);
    }
    if (!check_own_lines(instance, error))
        return NULL;
    note_unused_choices(instance, name);
    if (!has_seed && cg_manifest_is_sdk(&puzzle->manifest))
        g_string_append_printf(text, "seed=%u\n", g_str_hash(text->str) >> 1);
    for (; added && *added; added++)
        g_string_append_printf(text, "%s\n", *added);
    cg_own_parts parts = cg_own_case_parts(instance);
    parts.input = cg_own_text_in(text);
    return cg_own_case_new(instance->game, parts, name, error);
}

static cg_case *draw(cg_own_puzzle *puzzle, cg_rng *rng, int size, GError **error) {
    g_autoptr(GString) text = g_string_new("");
    g_autoptr(cg_case) drawn = NULL;
    if (puzzle->programs[CG_GENERATOR]) {
        drawn = cg_own_generate(puzzle, rng, size, error);
    } else {
        g_string_printf(text, "seed=%d\n", cg_below(rng, G_MAXINT32));
        drawn = cg_own_case_new(&puzzle->game, (cg_own_parts){.input = cg_own_text_in(text)}, "",
                                error);
    }
    return drawn ? complete(drawn, "a generated case", error) : NULL;
}

static cg_case *generate(const cg_recipe *recipe, uint64_t index, GError **error) {
    cg_own_puzzle *puzzle = cg_own_puzzle_of(recipe->generator->game);
    cg_rng rng = cg_rng_at(recipe->seed, index);
    int size = cg_setting_draw(recipe->settings[0], 1, puzzle->manifest.max_size, &rng);
    return draw(puzzle, &rng, size, error);
}

static cg_case *search(const cg_game *game, uint64_t seed, uint64_t round, GError **error) {
    return generate(&(cg_recipe){.generator = cg_generator_of(game), .seed = ~seed}, round, error);
}

static int count_games(const cg_case *instance) {
    cg_game_choice choice = cg_own_puzzle_of(instance->game)->choice;
    int opponents =
        choice.opponents && *choice.opponents ? (int)g_strv_length(choice.opponents) : 1;
    return has_own(instance, "seat") ? 1 : opponents * cg_contest_seating(instance).players;
}

static GString *text_for_seat(const cg_case *instance, cg_seating seating) {
    cg_game_choice choice = cg_own_puzzle_of(instance->game)->choice;
    GString *text = g_string_new("");
    g_autofree char *parameters = cg_contest_parameters(text_of(instance));
    g_string_printf(text, "%s" CG_OWN_KEY "players=%d\n" CG_OWN_KEY "seat=%d\n", parameters,
                    seating.players, seating.seat);
    if (choice.league)
        g_string_append_printf(text, CG_OWN_KEY "league=%d\n", choice.league);
    if (choice.opponents && *choice.opponents) {
        g_autofree char *name = g_strescape(choice.opponents[seating.opponent], NULL);
        g_string_append_printf(text, CG_OWN_KEY "opponent=%s\n", name);
    }
    return text;
}

static cg_case *nth_game(const cg_case *instance, int nth) {
    if (has_own(instance, "seat"))
        return cg_case_copy(instance);
    int players = cg_contest_seating(instance).players;
    g_autoptr(GString) text = text_for_seat(
        instance,
        (cg_seating){.players = players, .seat = nth % players, .opponent = nth / players});
    return case_with(instance, text);
}

static cg_case *keep_game(const cg_case *instance, const cg_match *match, int seat) {
    cg_seating seating = cg_contest_seating(instance);
    if (seating.is_saved)
        return cg_case_copy(instance);
    seating.seat = seat;
    g_autoptr(GString) text = text_for_seat(instance, seating);
    size_t without_turns = text->len;
    cg_saved_game_write(text, match, seat);
    cg_case *whole = case_with(instance, text);
    return whole ? whole : case_with(instance, g_string_truncate(text, without_turns));
}

void cg_make_contest_source(cg_own_puzzle *puzzle) {
    cg_case_source *source = &puzzle->source;
    puzzle->generator.shrinker = NULL;
    source->cannot_generate = source->cannot_search = source->cannot_edit = NULL;
    source->read = complete;
    source->generate = generate;
    source->search = search;
    source->count_games = count_games;
    source->nth_game = nth_game;
    source->keep_game = keep_game;
    source->check_search = NULL;
    source->mutate = NULL;
    source->shrink = NULL;
    source->judge_fairness = NULL;
    source->prove = NULL;
}
