#include "core/game.h"

#include "core/alloc.h"

#include <string.h>

static int count_strings(const char *const *list) {
    int count = 0;
    while (list && list[count])
        count++;
    return count;
}

static bool lists_verdict(const cg_game *game, const char *name) {
    for (const char *const *verdict = game->verdicts; verdict && *verdict; verdict++) {
        if (strcmp(*verdict, name) == 0)
            return true;
    }
    return false;
}

const char *cg_game_verdict(const cg_game *game, int index) {
    static const char *const common[] = {CG_BAD_OUTPUT, CG_TIMEOUT, CG_CRASH, CG_MEMORY, NULL};
    int own = count_strings(game->verdicts);
    if (index <= own)
        return index ? game->verdicts[index - 1] : CG_WIN;
    for (const char *const *verdict = common; *verdict; verdict++) {
        if (!lists_verdict(game, *verdict) && ++own == index)
            return *verdict;
    }
    return NULL;
}

const char *cg_game_verdict_named(const cg_game *game, const char *name) {
    const char *verdict;
    for (int i = 0; (verdict = cg_game_verdict(game, i)); i++) {
        if (strcmp(verdict, name) == 0)
            break;
    }
    return verdict;
}

cg_seating cg_case_seating(const cg_case *instance) {
    const cg_game *game = instance->game;
    return game->seating ? game->seating(instance) : (cg_seating){.players = game->rivals + 1};
}

bool cg_is_faultless(const char *verdict) {
    return verdict && (strcmp(verdict, CG_WIN) == 0 || strcmp(verdict, CG_DRAW) == 0 ||
                       strcmp(verdict, CG_DEFEAT) == 0);
}

int cg_game_rules_count(const cg_game *game) {
    return game->rule_sets ? count_strings(game->rule_sets) : 1;
}

const char *cg_game_rules_name(const cg_game *game, cg_rules rules) {
    return game->rule_sets ? game->rule_sets[rules] : NULL;
}

cg_solution cg_solution_new(cg_solution_kind kind, int turns, size_t answer_size) {
    cg_solution solution = {.kind = kind, .turns = turns};
    if (!answer_size)
        return solution;
    size_t count = (size_t)turns;
    solution.answers = cg_alloc(count * (sizeof *solution.answers + answer_size));
    for (size_t turn = 0; turn < count; turn++)
        solution.answers[turn] = (char *)&solution.answers[count] + turn * answer_size;
    return solution;
}
