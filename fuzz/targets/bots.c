/* Any bytes as a referee's input get well-formed answers or a refusal with a place. And where they
 * start with a case, our bot wins it in the fewest turns, or lasts to the limit if nothing wins.
 * Where a game hides part of a case, it wins those that are fair. */
#include "fuzz/targets/oracle.h"

#include "puzzle/registry.h"

/* False once the bot refuses a line. Leaves the last line's answer, or NULL, in `*answer`. */
static bool feed(const cg_bot *bot, void *memory, const char *text, size_t size,
                 const char **answer) {
    cg_reader reader = {.line_start = text, .at = text, .end = text + size, .line = 1};
    for (cg_line line; cg_next_line(&reader, &line);) {
        cg_error error;
        *answer = NULL;
        if (!bot->hear(memory, line, answer, &error)) {
            require_inside(&error, text, size);
            return false;
        }
        REQUIRE(!*answer || strspn(*answer, "ADEFGHILRTUW 0123456789") == strlen(*answer));
    }
    return true;
}

static cg_answer ask_bot(cg_position *position, void *memory) {
    const char *input = position->step.input, *answer = NULL;
    REQUIRE(feed(position->game->bot, memory, input, strlen(input), &answer) && answer);
    return (cg_answer){.text = answer, .size = strlen(answer)};
}

static void require_best_play(const cg_case *instance, cg_rules rules) {
    const cg_bot *bot = instance->game->bot;
    g_autofree void *memory = bot->start(rules);
    g_autofree char *setup = cg_case_print(instance, CG_FORM_SETUP);
    const char *answer = NULL;
    REQUIRE(feed(bot, memory, setup, strlen(setup), &answer) && !answer);
    cg_position position = cg_position_start(instance, rules);
    cg_position_play(&position, ask_bot, memory);
    int best = cg_case_solve(instance, rules, false).turns;
    if (instance->game->is_fair)
        REQUIRE(position.step.status == CG_WON ? best > 0 : !cg_case_is_fair(instance));
    else
        REQUIRE(best ? position.step.status == CG_WON && position.turns == best
                     : position.step.excuse != NULL);
    cg_position_end(&position);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = (const char *)data;
    for (const cg_game *const *game = cg_games; *game; game++) {
        if (!(*game)->bot)
            continue;
        cg_rules rules = (cg_rules)(size % (size_t)cg_game_rules_count(*game));
        g_autofree void *memory = (*game)->bot->start(rules);
        const char *answer;
        feed((*game)->bot, memory, text, size, &answer);

        cg_reader reader;
        cg_error error;
        g_autoptr(cg_case) instance =
            cg_reader_open(&reader, text, size, &error) ? (*game)->parse(&reader, &error) : NULL;
        if (instance)
            require_best_play(instance, rules);
    }
    return 0;
}
