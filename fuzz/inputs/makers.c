#include "fuzz/inputs/makers.h"

#include "puzzle/casefile.h"

#include <string.h>

static void append_form(GString *input, const cg_case *instance, cg_form form) {
    g_autofree char *text = cg_case_print(instance, form);
    g_string_append(input, text);
}

void cg_make_case(GString *input, const cg_case *instance, cg_rng *rng) {
    append_form(input, instance, cg_one_in(rng, 8) ? CG_FORM_CODINGAME : CG_FORM_CASE);
}

/* A bot that follows a fastest win for a while, and then gives that win's answers at random. */
typedef struct stray_bot {
    cg_rng *rng;
    cg_solution win;
    int stray_from;
    bool cycles;        /* once it has strayed, it repeats its last two answers for ever */
    GPtrArray *answers; /* those chosen so far */
    GString *prompts;
} stray_bot;

static char *choose_answer(const stray_bot *bot, int turn) {
    if (turn < MIN(bot->stray_from, bot->win.turns))
        return bot->win.answers[turn];
    if (bot->cycles && turn > bot->stray_from && turn >= 2)
        return bot->answers->pdata[turn - 2];
    return bot->win.answers[cg_below(bot->rng, bot->win.turns)];
}

static cg_answer stray(cg_position *position, void *data) {
    const stray_bot *bot = data;
    if ((guint)position->turns == bot->answers->len)
        g_ptr_array_add(bot->answers, choose_answer(bot, position->turns));
    g_string_append(bot->prompts, position->step.input);
    const char *answer = bot->answers->pdata[position->turns];
    return (cg_answer){.text = answer, .size = strlen(answer)};
}

/* Appends the prompts, the answers, or both to what is not NULL. A few times, an answer that loses
 * is taken back, so that games go on for a while after the bot has strayed. */
static void play(const cg_case *instance, cg_rng *rng, GString *prompts, GString *answers) {
    static const char *const ends[] = {"\n", "\n", "\r\n", "\r"};
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    g_autoptr(GString) told = g_string_new("");
    stray_bot bot = {
        .rng = rng, .win = cg_case_solve(instance, 0, true), .answers = chosen, .prompts = told};
    bot.stray_from = cg_between(rng, 0, 2 * bot.win.turns);
    bot.cycles = cg_one_in(rng, 3);
    for (int tries = bot.win.turns ? cg_between(rng, 1, 6) : 0; tries; tries--) {
        g_string_truncate(told, 0);
        cg_position position = cg_position_start(instance, 0);
        cg_position_play(&position, stray, &bot);
        cg_position_end(&position);
        if (position.step.status == CG_WON)
            break;
        if (tries > 1)
            g_ptr_array_remove_index(chosen, chosen->len - 1);
    }
    const char *end = ends[cg_below(rng, G_N_ELEMENTS(ends))];
    g_string_replace(told, "\n", end, 0);
    if (prompts)
        g_string_append(prompts, told->str);
    for (guint turn = 0; answers && turn < chosen->len; turn++)
        g_string_append(g_string_append(answers, chosen->pdata[turn]), end);
    free(bot.win.answers);
}

void cg_make_output(GString *input, const cg_case *instance, cg_rng *rng) {
    append_form(input, instance, CG_FORM_CASE);
    play(instance, rng, NULL, g_string_append_c(input, '\0'));
}

void cg_make_prompts(GString *input, const cg_case *instance, cg_rng *rng) {
    append_form(input, instance, CG_FORM_SETUP);
    play(instance, rng, input, NULL);
}

void cg_make_turn(GString *input, const cg_case *instance, cg_rng *rng) {
    play(instance, rng, input, NULL);
    g_string_truncate(input, strcspn(input->str, "\r\n"));
}

void cg_make_answer(GString *input, const cg_case *instance, cg_rng *rng) {
    play(instance, rng, NULL, input);
    g_string_truncate(input, strcspn(input->str, "\r\n"));
}

static void append_json(GString *input, const json_t *value, size_t flags) {
    g_autofree char *text = json_dumps(value, flags);
    g_string_append_printf(input, "%s\n", text);
}

static void append_yaml_test(GString *input, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_string_append(input, "title:\n  2: seed\ntestIn: |\n");
    for (char **line = lines; *line; line++)
        g_string_append_printf(input, "  %s\n", *line);
}

void cg_make_case_file(GString *input, const cg_case *instance, cg_rng *rng) {
    cg_solution win = cg_case_solve(instance, 0, true);
    g_autoptr(json_t) test = cg_codingame_test(instance, "seed");
    g_autoptr(json_t) tests = json_pack("{s:[O,O]}", "testCases", test, test);
    int form = cg_below(rng, 6);
    if (form == 0)
        cg_make_case(input, instance, rng);
    else if (form == 1)
        append_json(input, test, JSON_INDENT(1));
    else if (form == 2)
        append_json(input, tests, JSON_INDENT(1));
    else if (form == 3)
        append_yaml_test(input, cg_text_of(test, "testIn"));
    else
        cg_append_case_record(input, instance, "seed", 0, win);
    free(win.answers);
}

void cg_make_results(GString *input, const cg_case *instance, cg_rng *rng) {
    g_autofree char *text = cg_case_print(instance, CG_FORM_CASE);
    int verdicts = 0;
    while (cg_game_verdict(instance->game, verdicts))
        verdicts++;
    for (int index = 0; index < 2; index++) {
        int verdict = index ? cg_below(rng, verdicts) : 0;
        int us = cg_below(rng, 100000);
        g_autoptr(json_t) game =
            json_pack("{s:s, s:s, s:s, s:s, s:i, s:i, s:[i,i], s:s, s:s, s:i, s:s*, s:s*}", "type",
                      "game", "game", instance->game->name, "case", "seed", "verdict",
                      cg_game_verdict(instance->game, verdict), "turns", 2, "best", 2, "latency_us",
                      us, us / 7, "run", "1", "shard", "1/2", "index", index, "group",
                      cg_case_facts(instance).group, "text", index ? text : NULL);
        append_json(input, game, JSON_COMPACT);
    }
    g_autoptr(json_t) summary =
        json_pack("{s:s, s:s, s:i, s:s, s:s, s:{s:i}, s:{s:i}}", "type", "summary", "game",
                  instance->game->name, "games", 2, "run", "1", "shard", "1/2", "first_turn_us",
                  "limit", 9, "later_turns_us", "limit", 9);
    append_json(input, summary, JSON_COMPACT);
}

void cg_make_bench_output(GString *input, const cg_case *instance, cg_rng *rng) {
    double ns = cg_below(rng, 1000) / 8.0;
    g_autoptr(json_t) output =
        json_pack("{s:[{s:s, s:i, s:f, s:f, s:s}]}", "benchmarks", "name", instance->game->name,
                  "iterations", 100, "cpu_time", ns, "real_time", ns, "time_unit", "ns");
    append_json(input, output, JSON_INDENT(1));
}

void cg_make_recipe(GString *input, const cg_case *instance, cg_rng *rng) {
    int seed = cg_below(rng, 1000);
    g_string_append_printf(input, "%s %d %d", instance->game->name, seed, cg_below(rng, 100));
    for (const cg_option *option = cg_generator_of(instance->game)->options; option->name;
         option++) {
        if (!cg_one_in(rng, 3))
            continue;
        if (option->choices)
            g_string_append_printf(input, " %s=%s", option->name, option->choices[0]);
        else
            g_string_append_printf(input, " %s=%d-%d", option->name, option->min,
                                   cg_between(rng, option->min, 30));
    }
}

void cg_make_bytes(GString *input, G_GNUC_UNUSED const cg_case *instance, cg_rng *rng) {
    for (int left = cg_between(rng, 4, 40); left; left--)
        g_string_append_c(input, (char)cg_below(rng, 256));
}
