#include "puzzle/registry.h"

#include "puzzle/case_source.h"

#include <string.h>

const cg_game *cg_game_named(const char *name) {
    const cg_game *const *game = cg_games;
    while (*game && strcmp((*game)->name, name) != 0)
        game++;
    return *game;
}

const cg_generator *cg_generator_of(const cg_game *game) {
    return cg_source_of(game)->generator;
}

char *cg_rule_set_names(const cg_game *game) {
    if (!game->rule_sets)
        return g_strdup_printf("none, as %s has no rule sets", game->name);
    return g_strjoinv(" or ", (char **)game->rule_sets);
}

char *cg_under_rules(const cg_game *game, cg_rules rules) {
    const char *name = cg_game_rules_name(game, rules);
    return name ? g_strdup_printf(" under the %s rules", name) : g_strdup("");
}
