/* Any bytes as a bot's output give a verdict that holds up, however they are cut into reads, and a
 * loss has a mistake whose better line wins. The input is a case, a NUL, and the output. */
#include "fuzz/targets/oracle.h"

#include "judge/record.h"
#include "puzzle/registry.h"
#include "runner/match/answers.h"
#include "runner/match/transcript.h"

typedef struct bot_output {
    const char *bytes;
    size_t size, sent, chunk;
    cg_answer_reader reader;
} bot_output;

/* Output that runs out is a crash, as it is for a process. */
static cg_answer read_answer(cg_position *position, void *data) {
    bot_output *bot = data;
    for (; !cg_answer_is_ready(&bot->reader, position->step.answer_lines);
         bot->sent += bot->chunk) {
        if (bot->sent >= bot->size) {
            cg_position_forfeit(position, CG_CRASH, "its output ended", "more");
            return (cg_answer){0};
        }
        cg_answer_reader_add(&bot->reader, bot->bytes + bot->sent,
                             MIN(bot->chunk, bot->size - bot->sent));
    }
    return cg_answer_take(&bot->reader, position);
}

static void require_no_piece_in_a_wall(const cg_legend *legend, const cg_transcript *transcript) {
    for (guint i = 0; !transcript->changes->len && i < transcript->pieces->len; i++) {
        cg_piece piece = g_array_index(transcript->pieces, cg_piece, i);
        cg_point at = piece.at;
        REQUIRE(legend->piece_kinds[piece.kind].role != CG_THING ||
                !legend
                     ->tiles[g_array_index(transcript->first_cells, uint8_t,
                                           at.y * transcript->width + at.x)]
                     .solid);
    }
}

static void require_sound_mistake(const cg_case *instance, cg_rules rules, const char *verdict,
                                  cg_transcript *transcript) {
    g_autoptr(cg_record) record =
        cg_record_new(&(cg_record){.type = CG_RECORD_GAME,
                                   .game = {.game = instance->game,
                                            .verdict = verdict,
                                            .replay.played = transcript,
                                            .why.loop = cg_find_loop(transcript)}});
    cg_find_mistake(record, instance, rules);
    cg_mistake mistake = record->game.why.mistake;
    REQUIRE(mistake.turn >= 1 && mistake.turn <= transcript->inputs->len);
    REQUIRE(mistake.better
                ? cg_answers_win(instance, rules, cg_transcript_answers(mistake.better))
                : strstr(mistake.why, "too few turns") || strstr(mistake.why, "then shown"));
}

/* Returns the verdict and the answers, one to a line. */
static char *play(const cg_case *instance, cg_rules rules, bot_output bot) {
    g_autoptr(cg_transcript) transcript = cg_transcript_new();
    cg_position position = cg_position_start(instance, rules);
    bot.reader = cg_answer_reader_new();
    cg_play_recorded(&position, read_answer, &bot, &transcript);
    cg_answer_reader_clear(&bot.reader);
    cg_step last = position.step;
    cg_solution best = cg_case_solve(instance, rules, false);
    REQUIRE(last.status != CG_GAME_BROKE);
    if (last.status == CG_WON)
        REQUIRE(best.kind != CG_UNWINNABLE &&
                (best.kind != CG_FASTEST || position.turns >= best.turns));
    else
        REQUIRE(last.cause[0] && last.expected[0] && !(last.excuse && best.turns));
    if (last.status == CG_LOST && bot.chunk > 1 &&
        (instance->game->blame ? cg_position_blame(&position, 0).turn : best.turns))
        require_sound_mistake(instance, rules, last.verdict, transcript);
    if (!cg_case_facts(instance).warning)
        require_no_piece_in_a_wall(&instance->game->legend, transcript);
    cg_position_end(&position);
    g_ptr_array_add(transcript->answers, g_strdup(last.verdict));
    g_ptr_array_add(transcript->answers, NULL);
    return g_strjoinv("\n", (char **)transcript->answers->pdata);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *nul = memchr(data, 0, size);
    g_autoptr(cg_case) instance = nul ? case_in(NULL, data, (size_t)(nul - data)) : NULL;
    for (cg_rules rules = 0; instance && rules < cg_game_rules_count(instance->game); rules++) {
        bot_output bot = {
            .bytes = (const char *)nul + 1, .size = size - (size_t)(nul - data) - 1, .chunk = size};
        g_autofree char *at_once = play(instance, rules, bot);
        bot.chunk = 1;
        g_autofree char *by_bytes = play(instance, rules, bot);
        REQUIRE(strcmp(at_once, by_bytes) == 0);
    }
    return 0;
}
