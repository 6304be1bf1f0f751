#include "puzzle/case_source.h"

#include "base/escape.h"
#include "runner/process/tool.h"

/* A built-in game's parser has checked its cases, and its generator has made them fair. The game
 * itself excuses a loss on any other that no bot could have avoided. */

static cg_case *read_case(const cg_case *parsed, G_GNUC_UNUSED const char *name,
                          G_GNUC_UNUSED GError **error) {
    return cg_case_copy(parsed);
}

static char *save(const cg_case *instance, const char *stem, GError **error) {
    g_autofree char *text = cg_case_print(instance, CG_FORM_CASE);
    g_autofree char *path = g_strconcat(stem, ".txt", NULL);
    return cg_file_save(path, text, strlen(text), error) ? g_steal_pointer(&path) : NULL;
}

static cg_case *generate(const cg_recipe *recipe, uint64_t index, GError **error) {
    cg_error cause;
    cg_case *made = cg_generate(recipe, index, &cause);
    if (!made)
        cg_set_error(error, "%s", cause.message);
    return made;
}

static cg_case *search(const cg_game *game, uint64_t seed, uint64_t round, GError **error) {
    cg_case *made = cg_stress_case(cg_source_of(game)->generator, seed, round);
    if (!made)
        cg_set_error(error, "the generator of %s gives no case", game->name);
    return made;
}

static cg_case *mutate(const cg_case *instance, int changes, cg_rng *rng, GError **error) {
    g_autoptr(cg_case) mutant = cg_mutate(cg_source_of(instance->game)->generator, instance, rng);
    return changes > 1 ? mutate(mutant, changes - 1, rng, error) : g_steal_pointer(&mutant);
}

static cg_player *default_player(const cg_game *game, cg_rules rules, cg_limits limits,
                                 GError **error) {
    g_autofree char *word = cg_file_word(game->name);
    g_autofree char *path = cg_installed_path("bin/cgrig-%s-bot", word);
    g_autofree char *name = g_path_get_basename(path);
    const char *rules_name = cg_game_rules_name(game, rules);
    const char *const *argv = CG_WORDS(path, rules_name ? "--rules" : NULL, rules_name);
    return game->bot ? cg_player_new(name, NULL, argv, NULL, limits, error) : NULL;
}

static cg_case_source source_for(const cg_generator *generator) {
    return (cg_case_source){.generator = generator,
                            .name = generator->game->name,
                            .extension = "txt",
                            .texts_name_their_game = true,
                            .read = read_case,
                            .save = save,
                            .generate = generate,
                            .search = search,
                            .mutate = generator->mutate ? mutate : NULL,
                            .default_player = default_player};
}

const cg_case_source *cg_source_of(const cg_game *game) {
    static GArray *sources;
    if (game->data)
        return game->data;
    if (!sources) {
        sources = g_array_new(FALSE, FALSE, sizeof(cg_case_source));
        for (const cg_generator *const *generator = cg_generators; *generator; generator++)
            g_array_append_vals(sources, (cg_case_source[]){source_for(*generator)}, 1);
    }
    const cg_case_source *source = &g_array_index(sources, cg_case_source, 0);
    while (source->generator->game != game)
        source++;
    return source;
}

cg_case *cg_case_of_match(const cg_case *instance, const cg_match *match) {
    const cg_case_source *source = cg_source_of(instance->game);
    return source->keep_game ? source->keep_game(instance, match, match->outcome.seat)
                             : cg_case_copy(instance);
}
