/* Whatever a game puts in its steps and frames, the play loop ends in a verdict of that game or in
 * a break, and its transcript stays in range. With three seats, one that is out is not asked again,
 * and keeps its fault as its verdict. The input is what a made-up game does, byte by byte. */
#include "fuzz/targets/oracle.h"

#include "puzzle/registry.h"
#include "runner/match/transcript.h"

#include <math.h>

typedef struct script {
    cg_case head;
    size_t size;
    uint8_t bytes[64];
} script;

typedef struct scripted_play {
    const script *script;
    size_t next;
    uint8_t cells[4];
    cg_piece piece;
} scripted_play;

static const cg_game scripted_game;

/* Once the script has run out, every choice is the last one, which ends the game. */
static size_t choose(scripted_play *play, size_t count) {
    return play->next < play->script->size ? play->script->bytes[play->next++] % count : count - 1;
}

#define PICK(play, choices) ((choices)[choose(play, G_N_ELEMENTS(choices))])

static void fill_step(scripted_play *play, cg_step *step) {
    static const cg_status statuses[] = {CG_CONTINUE, CG_CONTINUE,   CG_CONTINUE,
                                         CG_LOST,     CG_GAME_BROKE, CG_WON};
    static const char *const inputs[] = {"1\n", "1\n2\n", "", "\xff\n", "1", NULL};
    static const char *const verdicts[] = {"own", CG_TIMEOUT, CG_WIN, "other", NULL};
    static const int lines[] = {1, 1, 2, 3, 0};
    static const double scores[] = {NAN, 0, 1, 2.5}, totals[] = {2, 1, 1, 0, 3};
    step->status = PICK(play, statuses);
    step->input = PICK(play, inputs);
    step->answer_lines = PICK(play, lines);
    step->verdict = PICK(play, verdicts);
    step->has_score = choose(play, 2);
    step->score = PICK(play, scores);
    if (play->script->head.game == &scripted_game)
        return;
    step->status = step->status == CG_WON ? CG_RANKED : step->status;
    step->seat = (int)choose(play, 5) - 1;
    step->scores = PICK(play, ((const double *[]){NULL, totals, totals + 1, totals + 2}));
}

static cg_play *start(const cg_case *instance, G_GNUC_UNUSED cg_rules rules, cg_step *step) {
    scripted_play *play = g_new0(scripted_play, 1);
    play->script = (const script *)instance;
    fill_step(play, step);
    return (cg_play *)play;
}

static void answer(cg_play *play, G_GNUC_UNUSED const char *text, G_GNUC_UNUSED size_t size,
                   cg_step *step) {
    fill_step((scripted_play *)play, step);
}

static void forfeit(cg_play *play, cg_step *step) {
    fill_step((scripted_play *)play, step);
}

static void end(cg_play *play) {
    g_free(play);
}

/* Mostly 0 or 1, which are in range for a tile, a kind and a coordinate. */
static int small_number(scripted_play *play) {
    static const int numbers[] = {-1, 2, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1};
    return PICK(play, numbers);
}

static void draw(cg_play *opaque, cg_frame *frame) {
    scripted_play *play = (scripted_play *)opaque;
    size_t cell = choose(play, G_N_ELEMENTS(play->cells));
    play->cells[cell] = (uint8_t)small_number(play);
    play->piece.kind = small_number(play);
    play->piece.at.x = small_number(play);
    play->piece.at.y = small_number(play);
    *frame = (cg_frame){.width = choose(play, 16) ? 2 : 1,
                        .height = 2,
                        .cells = play->cells,
                        .pieces = &play->piece,
                        .piece_count = 1};
}

static char *print(G_GNUC_UNUSED const cg_case *instance, G_GNUC_UNUSED cg_form form) {
    return strdup("body\n");
}

static cg_case *parse(cg_reader *reader, cg_error *error) {
    cg_line line;
    if (!cg_expect_line(reader, &line, "the body", error))
        return NULL;
    return cg_case_copy(&(cg_case){.game = &scripted_game, .size = sizeof(cg_case)});
}

static const cg_game scripted_game = {
    .name = "scripted",
    .verdicts = (const char *const[]){"own", NULL},
    .parse = parse,
    .print = print,
    .start = start,
    .answer = answer,
    .end = end,
    .draw = draw,
    .legend = {.tiles = (const cg_tile[]){{.solid = false}, {.solid = true}},
               .tile_count = 2,
               .piece_kinds = (const cg_piece_kind[]){{.name = "one"}, {.name = "other"}},
               .piece_kind_count = 2},
};

static cg_answer require_sound_turn(cg_position *position, G_GNUC_UNUSED void *unused) {
    const char *input = position->step.input;
    REQUIRE(position->step.answer_lines > 0 && (!*input || g_str_has_suffix(input, "\n")));
    return (cg_answer){.text = ""};
}

static cg_answer answer_or_crash(cg_position *position, void *unused) {
    REQUIRE(position->step.seat >= 0 && position->step.seat <= 2);
    REQUIRE(!position->faults[position->step.seat].verdict);
    cg_answer sound = require_sound_turn(position, unused);
    if (!choose((scripted_play *)position->play, 4))
        cg_position_forfeit(position, CG_CRASH, "", "");
    return sound;
}

static void play_three_seats(script game) {
    cg_game contest = scripted_game;
    contest.rivals = 2;
    contest.forfeit = game.size % 4 ? forfeit : NULL;
    game.head.game = &contest;
    cg_position position = cg_position_start(&game.head, 0);
    cg_position_play(&position, answer_or_crash, NULL);
    bool is_ranked = position.step.status == CG_RANKED;
    REQUIRE(is_ranked || position.step.status == CG_GAME_BROKE);
    int wins = 0;
    for (int seat = 0; seat <= 2; seat++) {
        const char *verdict = cg_position_verdict(&position, seat);
        REQUIRE((verdict != NULL) == is_ranked);
        REQUIRE(!is_ranked || !strcmp(verdict, CG_CRASH) == !!position.faults[seat].verdict);
        wins += !g_strcmp0(verdict, CG_WIN);
    }
    REQUIRE(wins <= 1);
    cg_position_end(&position);
}

static void require_in_range(const cg_transcript *transcript) {
    for (guint i = 0; i < transcript->pieces->len; i++) {
        cg_piece piece = g_array_index(transcript->pieces, cg_piece, i);
        REQUIRE((guint)piece.kind < 2 && (guint)piece.at.y < 2 &&
                (guint)piece.at.x < (guint)transcript->width);
    }
    for (guint i = 0; i < transcript->last_cells->len; i++)
        REQUIRE(g_array_index(transcript->last_cells, uint8_t, i) < 2);
}

/* A game that does not recognise its cases is known by its name, or by being named. */
static void require_known_by_name(const cg_case *instance, cg_form form) {
    cg_candidates candidates = {.games = (const cg_game *const[]){&scripted_game, NULL}};
    g_autofree char *text = cg_case_print(instance, form);
    cg_error error;
    g_autoptr(cg_case) again = cg_case_parse(candidates, text, strlen(text), &error);
    REQUIRE(again && again->game == &scripted_game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    script game = {.head = {.game = &scripted_game, .size = sizeof game},
                   .size = MIN(size, sizeof game.bytes)};
    memcpy(game.bytes, data, game.size);
    g_autoptr(cg_transcript) transcript = cg_transcript_new();
    cg_position position = cg_position_start(&game.head, 0);
    cg_play_recorded(&position, require_sound_turn, NULL, &transcript);
    cg_step last = position.step;
    if (last.status != CG_GAME_BROKE) {
        REQUIRE(position.turns > 0 && (int)transcript->frames->len == position.turns + 1);
        REQUIRE(cg_game_verdict_named(&scripted_game, cg_position_verdict(&position, 0)));
        REQUIRE((strcmp(last.verdict, CG_WIN) == 0) == (last.status == CG_WON));
        REQUIRE(!last.has_score || isfinite(last.score));
    }
    cg_position_end(&position);
    require_in_range(transcript);
    play_three_seats(game);
    require_known_by_name(&game.head, size % 2 ? CG_FORM_CASE : CG_FORM_CODINGAME);
    REQUIRE(cg_case_solve(&game.head, 0, true).kind == CG_UNKNOWN &&
            !cg_case_facts(&game.head).unusual);
    return 0;
}
