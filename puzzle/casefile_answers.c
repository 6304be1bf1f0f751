#include "puzzle/case_source.h"
#include "puzzle/casefile.h"

#include <string.h>

static bool answers_win(const cg_case *instance, cg_rules rules, const json_t *answers) {
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (size_t turn = 0; turn < json_array_size(answers); turn++) {
        const char *answer = json_string_value(json_array_get(answers, turn));
        if (!answer)
            return false;
        g_ptr_array_add(list, (char *)answer);
    }
    return cg_answers_win(
        instance, rules,
        (cg_answer_list){.answers = (char *const *)list->pdata, .count = (int)list->len});
}

static bool answers_hold(const cg_entry *entry, GError **error) {
    const json_t *answers = json_object_get(entry->record, "answers");
    if (!answers || strcmp(cg_text_of(entry->record, "type"), "case") != 0)
        return true;
    const cg_game *game = entry->instance->game;
    const char *named = cg_text_of(entry->record, "rules");
    cg_rules rules = *named ? cg_rules_named(game->rule_sets, named) : 0;
    if (rules < 0) {
        g_autofree char *known = cg_rule_set_names(game);
        return cg_throw_invalid(error, "%s:%ld:1: \"rules\" is \"%.24s\", expected %s", entry->file,
                                entry->line, named, known);
    }
    cg_solution best = cg_case_solve(entry->instance, rules, false);
    bool wins = answers_win(entry->instance, rules, answers);
    if (best.kind == CG_UNKNOWN || best.kind == CG_A_WIN)
        return wins ? true
                    : cg_throw_invalid(error, "%s:%ld:1: \"answers\" is not a win", entry->file,
                                       entry->line);
    if ((int)json_array_size(answers) == best.turns && (wins || !best.turns))
        return true;
    g_autofree char *under = cg_under_rules(game, rules);
    return cg_throw_invalid(error,
                            "%s:%ld:1: \"answers\" is not a fastest win, which takes %d turns%s",
                            entry->file, entry->line, best.turns, under);
}

bool cg_check_entry(const cg_entry *entry, char **warning, GError **error) {
    const cg_case_source *source = cg_source_of(entry->instance->game);
    if (!source->check)
        return answers_hold(entry, error);
    g_autoptr(cg_case) whole = source->read(entry->instance, entry->name, error);
    if (whole && source->check(whole, entry->name, warning, error))
        return true;
    g_prefix_error(error, "%s:%ld:1: ", entry->file, entry->line);
    return false;
}
