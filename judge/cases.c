#include "judge/cases.h"

#include "base/escape.h"
#include "runner/process/interrupt.h"

enum { FILES_LISTED = 20 };

cg_cases cg_cases_of(const cg_game *game, char **paths, guint64 seed, guint64 count, cg_sink sink) {
    return (cg_cases){.game = game,
                      .paths = paths,
                      .recipe = {.generator = cg_generator_of(game), .seed = seed},
                      .count = count,
                      .shard = {.number = 1, .count = 1},
                      .only = CG_NO_NUMBER,
                      .seat = CG_NO_NUMBER,
                      .sink = sink};
}

GString *cg_cases_stem(const cg_cases *cases) {
    GString *stem = g_string_new("");
    g_autofree char *game = cg_file_word(cases->game->name);
    g_string_printf(stem, "%s-%s%" G_GUINT64_FORMAT, game, cases->recipe.hard ? "hard-" : "",
                    cases->recipe.seed);
    return stem;
}

static bool hand_over(const cg_cases *cases, cg_listed_case one, cg_case_handler handle, void *data,
                      GError **error) {
    const cg_case_source *source = cg_source_of(cases->game);
    const cg_case *whole = one.instance;
    if (!source->count_games || cases->stay_whole)
        return handle(&one, data, error);
    int count = source->count_games(whole), taken = 0;
    one.needs_seat = count > 1;
    for (int nth = 0; nth < count; nth++) {
        g_autoptr(cg_case) game = source->nth_game(whole, nth);
        if (cases->seat != CG_NO_NUMBER && cases->seat != cg_case_seating(game).seat)
            continue;
        one.instance = game;
        taken++;
        if (!handle(&one, data, error))
            return false;
    }
    return taken ||
           cg_throw(error, "%s has no game in seat %ld; seats count from 0", one.name, cases->seat);
}

static bool each_generated(const cg_cases *cases, cg_case_handler handle, void *data,
                           GError **error) {
    g_autoptr(GString) stem = cg_cases_stem(cases);
    const cg_case_source *source = cg_source_of(cases->game);
    char name[128];
    bool one_only = cases->only != CG_NO_NUMBER;
    guint64 end = one_only ? (guint64)cases->only + 1 : cases->count;
    for (guint64 index = one_only ? end - 1 : (guint64)cases->shard.number - 1; index < end;
         index += (guint64)cases->shard.count) {
        g_autoptr(cg_case) instance = source->generate(&cases->recipe, index, error);
        snprintf(name, sizeof name, "%s-%06" G_GUINT64_FORMAT, stem->str, index);
        if (!instance) {
            g_prefix_error(error, "%s: ", name);
            return false;
        }
        if (!cg_not_interrupted(error))
            return false;
        cg_listed_case one = {
            .instance = instance, .name = name, .index = index, .rules = cases->rules};
        if (!hand_over(cases, one, handle, data, error))
            return false;
    }
    return true;
}

void cg_cases_refuse(cg_cases *cases, const char *name, const char *why) {
    cg_sink_problem(cases->sink, "%s: %s", name, why);
    cases->unreadable++;
}

typedef struct reading {
    cg_cases *cases;
    cg_case_handler handle;
    void *data;
    GError **error;
    guint64 index, first_of_file;
    GString *file; /* of the last case */
    long other_games, other_files, answers;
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

static bool handle_if_valid(reading *r, cg_listed_case one) {
    g_autoptr(GError) flaw = NULL;
    g_autoptr(cg_case) whole = cg_source_of(r->cases->game)->read(one.instance, one.name, &flaw);
    if (whole) {
        one.instance = whole;
        return hand_over(r->cases, one, r->handle, r->data, r->error);
    }
    if (!cg_not_interrupted(r->error))
        return false;
    if (g_error_matches(flaw, CG_ERROR, CG_ERROR_PUZZLE))
        return cg_throw(r->error, "%s", flaw->message);
    cg_cases_refuse(r->cases, one.name, flaw->message);
    return true;
}

static bool visit(const cg_entry *entry, void *data) {
    reading *r = data;
    if (!cg_not_interrupted(r->error))
        return false;
    if (entry->error) {
        r->cases->sink.problem(entry->error->message);
        r->cases->unreadable++;
    } else if (entry->answer_to &&
               g_strv_contains((const char **)r->cases->paths, entry->answer_to)) {
        r->answers++; /* A pattern such as tests/1.* names both files of a test. */
    } else if (!entry->instance && r->cases->has_only_cases &&
               !g_regex_match_simple("(^|/)readme[^/]*$", entry->file,
                                     G_REGEX_RAW | G_REGEX_CASELESS, 0)) {
        cg_cases_refuse(r->cases, entry->file, entry->passed_over);
    } else if (!entry->instance) {
        cg_note_passed_over(entry, &r->other_files, r->cases->sink);
    } else if (entry->instance->game != r->cases->game) {
        r->other_games++;
    } else if (takes_next(r, entry->file)) {
        if (entry->warning)
            r->cases->sink.warn("%s: warning: %s", entry->name, entry->warning);
        cg_listed_case one = {.instance = entry->instance,
                              .name = entry->name,
                              .index = r->index - 1,
                              .file = entry->file,
                              .index_in_file = r->index - 1 - r->first_of_file,
                              .rules = entry->rules && !r->cases->overrides_rules
                                           ? cg_rules_named(r->cases->game->rule_sets, entry->rules)
                                           : r->cases->rules};
        return handle_if_valid(r, one);
    }
    return true;
}

void cg_note_passed_over(const cg_entry *entry, long *count, cg_sink sink) {
    if (++*count <= FILES_LISTED)
        sink.warn("passed over %s: %s", entry->file, entry->passed_over);
}

void cg_end_passed_over(long count, cg_sink sink) {
    if (count > FILES_LISTED)
        sink.warn("passed over %ld files in all", count);
}

bool cg_cases_each(cg_cases *cases, cg_case_handler handle, void *data, GError **error) {
    if (!cases->paths[0])
        return each_generated(cases, handle, data, error);
    g_autoptr(GString) file = g_string_new("");
    reading r = {.cases = cases, .handle = handle, .data = data, .error = error, .file = file};
    for (char **path = cases->paths; *path; path++) {
        guint64 before = r.index;
        g_string_truncate(file, 0);
        long others = cases->unreadable + r.answers;
        if (!cg_walk_path(*path, cases->game, visit, &r))
            return false;
        if (r.index == before && cases->unreadable + r.answers == others && !cases->may_be_empty) {
            if (cases->game->has_no_turns)
                cg_sink_problem(cases->sink,
                                "%s holds no in/out test, such as NAME.in with NAME.out; for a "
                                "puzzle with a referee, name the folder of its puzzle.ini",
                                *path);
            else
                cg_sink_problem(cases->sink, "%s holds no %s case", *path, cases->game->name);
            cases->unreadable++;
        }
    }
    if (r.other_games)
        cases->sink.warn("passed over %ld case%s of another game", r.other_games,
                         r.other_games == 1 ? "" : "s");
    cg_end_passed_over(r.other_files, cases->sink);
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
    for (const cg_option *option = recipe->generator->options; option->name; option++) {
        cg_setting setting = recipe->settings[option - recipe->generator->options];
        if (!setting.given)
            continue;
        g_string_append_printf(words, " --%s", option->name);
        if (option->choices)
            cg_append_word(words, option->choices[setting.low]);
        else
            g_string_append_printf(words, " %d", setting.low);
        if (setting.high != setting.low)
            g_string_append_printf(words, "-%d", setting.high);
    }
}

static bool can_be_read_again(const char *file) {
    return g_file_test(file, G_FILE_TEST_IS_REGULAR) &&
           !g_regex_match_simple("^/(dev/(fd/|stdin)|proc/)", file, G_REGEX_RAW, 0);
}

char *cg_case_words(const cg_cases *cases, const cg_listed_case *one) {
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
    if (one->needs_seat)
        g_string_append_printf(words, " --seat %d", cg_case_seating(one->instance).seat);
    return g_string_free(words, FALSE);
}

double cg_cases_fraction(const cg_cases *cases, guint64 index) {
    return cases->paths[0] ? -1 : (double)index / (double)cases->count;
}

GString *cg_describe_cases(const cg_cases *cases) {
    GString *text = g_string_new("");
    append_recipe(&cases->recipe, text);
    g_string_append_printf(text, " %" G_GUINT64_FORMAT " %ld", cases->count, cases->only);
    if (cases->seat != CG_NO_NUMBER)
        g_string_append_printf(text, " %ld", cases->seat);
    for (char **path = cases->paths; *path; path++)
        g_string_append_printf(text, "\n%s", *path);
    return text;
}
