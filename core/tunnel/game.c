#include "core/tunnel/game.h"

#include "core/alloc.h"
#include "core/tunnel/bot.h"
#include "core/tunnel/case.h"
#include "core/tunnel/plain.h"
#include "core/tunnel/protocol.h"

#include <stdio.h>
#include <string.h>

/* In the order of cg_tunnel_pair. */
static const char *const pair_names[CG_TUNNEL_PAIRS + 1] = {
    "1 TOP", "1 LEFT", "1 RIGHT", "2 LEFT",  "2 RIGHT",  "3 TOP",   "4 TOP",  "4 RIGHT",
    "5 TOP", "5 LEFT", "6 LEFT",  "6 RIGHT", "7 TOP",    "7 RIGHT", "8 LEFT", "8 RIGHT",
    "9 TOP", "9 LEFT", "10 TOP",  "11 TOP",  "12 RIGHT", "13 LEFT"};

enum { WRONG_ANSWER, BAD_OUTPUT };
enum { INDY, EXIT, RIGHT_ROOM, ANSWERED_ROOM, PIECES };

static const char *const verdicts[] = {
    [WRONG_ANSWER] = "wrong-answer", [BAD_OUTPUT] = CG_BAD_OUTPUT, NULL};
static const cg_tile tiles[CG_ROOM_TYPES] = {
    {.label = "0", .solid = true},       {.label = "1", .passages = "TB LB RB"},
    {.label = "2", .passages = "LR RL"}, {.label = "3", .passages = "TB"},
    {.label = "4", .passages = "TL RB"}, {.label = "5", .passages = "TR LB"},
    {.label = "6", .passages = "LR RL"}, {.label = "7", .passages = "TB RB"},
    {.label = "8", .passages = "LB RB"}, {.label = "9", .passages = "TB LB"},
    {.label = "10", .passages = "TL"},   {.label = "11", .passages = "TR"},
    {.label = "12", .passages = "RB"},   {.label = "13", .passages = "LB"}};
static const cg_piece_kind piece_kinds[PIECES] = {
    [INDY] = {.name = "Indy", .mark = '@'},
    [EXIT] = {.name = "the exit", .mark = 'E'},
    [RIGHT_ROOM] = {.name = "the right room", .mark = 'O', .role = CG_RIGHT_PLACE},
    [ANSWERED_ROOM] = {.name = "the answered room", .mark = 'X', .role = CG_WRONG_PLACE}};
static const cg_side entrance_sides[CG_ENTRANCES] = {
    [CG_FROM_TOP] = CG_TOP, [CG_FROM_LEFT] = CG_LEFT, [CG_FROM_RIGHT] = CG_RIGHT};

typedef struct tunnel_play {
    const cg_tunnel *tunnel;
    cg_indy indy;
    int turns;
    int marks; /* how many of RIGHT_ROOM and ANSWERED_ROOM are drawn */
    /* Steps and frames borrow from these. */
    cg_short_line input, expected;
    char cause[120], caption[32];
    cg_piece pieces[PIECES];
} tunnel_play;

static cg_indy fall(const cg_tunnel *tunnel, cg_indy indy) {
    return cg_indy_go(indy, cg_tunnel_way(cg_tunnel_rooms(tunnel), indy));
}

static bool recognises(cg_line first) {
    return *first.at >= '0' && *first.at <= '9' && cg_count_words(first) == 2;
}

static bool resembles(cg_line line) {
    size_t digits = 0;
    for (const char *at = line.at; at < line.end; at++)
        digits += *at >= '0' && *at <= '9';
    return 4 * digits >= (size_t)(line.end - line.at);
}

static cg_facts facts(const cg_case *instance) {
    const cg_tunnel *tunnel = cg_as_tunnel(instance);
    cg_rooms rooms = cg_tunnel_rooms(tunnel);
    cg_facts facts = {0};
    cg_indy indy = tunnel->start;
    bool is_met[CG_ROOM_TYPES][CG_ENTRANCES] = {0};
    for (int turn = 0; turn < tunnel->route.turns; turn++, indy = fall(tunnel, indy))
        is_met[cg_room_at(rooms, indy.at)][indy.from] = true;
    for (int type = 0, pair = 0; type < CG_ROOM_TYPES; type++) {
        for (int from = 0; from < CG_ENTRANCES; from++) {
            if (cg_tunnel_exit_side[type][from] != CG_BLOCKED)
                facts.features |= (unsigned)is_met[type][from] << pair++;
        }
    }
    if (tunnel->width > CG_TUNNEL_USUAL || tunnel->height > CG_TUNNEL_USUAL)
        facts.unusual = "larger than CodinGame's 20 x 20";
    else if (tunnel->start.from != CG_FROM_TOP)
        facts.unusual = "Indy starts from a side";
    if (tunnel->route.end == CG_ROUTE_DROPS)
        facts.warning =
            "the route misses the exit's column, so the room that it drops out of is the exit";
    else if (cg_tunnel_way(rooms, indy) == CG_BLOCKED)
        facts.warning = "the exit room has no entrance on Indy's side";
    return facts;
}

static void set_input(tunnel_play *game, cg_step *step) {
    game->input = cg_with_line_end(cg_tunnel_turn_line(game->indy));
    step->input = game->input.text;
    step->answer_lines = 1;
}

static cg_play *start(const cg_case *instance, cg_rules rules, cg_step *step) {
    (void)rules;
    const cg_tunnel *tunnel = cg_as_tunnel(instance);
    tunnel_play *game = cg_alloc(sizeof *game);
    *game = (tunnel_play){.tunnel = tunnel, .indy = tunnel->start};
    set_input(game, step);
    return (cg_play *)game;
}

static void lose(tunnel_play *game, int verdict, cg_step *step) {
    cg_point right = fall(game->tunnel, game->indy).at;
    game->pieces[RIGHT_ROOM] = (cg_piece){.kind = RIGHT_ROOM, .at = right};
    game->marks++;
    game->expected = cg_tunnel_answer_line(right);
    snprintf(game->cause, sizeof game->cause, "a type %d room entered from %s leads to %s",
             cg_room_at(cg_tunnel_rooms(game->tunnel), game->indy.at),
             cg_entrance_names[game->indy.from], game->expected.text);
    step->status = CG_LOST;
    step->verdict = verdicts[verdict];
    step->cause = verdict == BAD_OUTPUT ? "an answer is two numbers, X Y" : game->cause;
    step->expected = game->expected.text;
}

static void answer(cg_play *play, const char *text, size_t size, cg_step *step) {
    tunnel_play *game = (tunnel_play *)play;
    cg_indy next = fall(game->tunnel, game->indy);
    cg_point said;
    cg_error error;
    if (!cg_tunnel_parse_answer(text, size, &said, &error)) {
        lose(game, BAD_OUTPUT, step);
    } else if (!cg_same_point(said, next.at)) {
        game->pieces[ANSWERED_ROOM] = (cg_piece){.kind = ANSWERED_ROOM, .at = said};
        game->marks = said.x >= 0 && said.x < game->tunnel->width && said.y >= 0 &&
                      said.y < game->tunnel->height;
        lose(game, WRONG_ANSWER, step);
    } else {
        game->indy = next;
        step->status = ++game->turns == game->tunnel->route.turns ? CG_WON : CG_CONTINUE;
    }
    set_input(game, step);
}

static void end(cg_play *play) {
    free(play);
}

static void draw(cg_play *play, cg_frame *frame) {
    tunnel_play *game = (tunnel_play *)play;
    const cg_tunnel *tunnel = game->tunnel;
    if (!game->caption[0])
        snprintf(game->caption, sizeof game->caption, "W H = %d %d", tunnel->width, tunnel->height);
    game->pieces[INDY] =
        (cg_piece){.kind = INDY, .at = game->indy.at, .side = entrance_sides[game->indy.from]};
    game->pieces[EXIT] = (cg_piece){.kind = EXIT, .at = tunnel->route.last.at};
    *frame = (cg_frame){.width = tunnel->width,
                        .height = tunnel->height,
                        .cells = tunnel->types,
                        .pieces = game->pieces,
                        .piece_count = RIGHT_ROOM + game->marks,
                        .text = game->caption};
}

static cg_solution solve(const cg_play *play, bool with_answers) {
    const tunnel_play *game = (const tunnel_play *)play;
    cg_solution solution = cg_solution_new(CG_FASTEST, game->tunnel->route.turns - game->turns,
                                           with_answers ? sizeof(cg_short_line) : 0);
    cg_indy indy = game->indy;
    for (int turn = 0; with_answers && turn < solution.turns; turn++) {
        indy = fall(game->tunnel, indy);
        memcpy(solution.answers[turn], cg_tunnel_answer_line(indy.at).text, sizeof(cg_short_line));
    }
    return solution;
}

static cg_solution solve_plain(const cg_play *play, bool with_answers) {
    const tunnel_play *game = (const tunnel_play *)play;
    const cg_tunnel *tunnel = game->tunnel;
    cg_point *path = cg_alloc(sizeof *path * (size_t)tunnel->width * (size_t)tunnel->height);
    int turns =
        cg_tunnel_route_plain(cg_tunnel_rooms(tunnel), game->indy, tunnel->exit_x, path).turns;
    cg_solution solution =
        cg_solution_new(CG_FASTEST, turns, with_answers ? sizeof(cg_short_line) : 0);
    for (int turn = 0; with_answers && turn < turns; turn++)
        snprintf(solution.answers[turn], sizeof(cg_short_line), "%d %d", path[turn].x,
                 path[turn].y);
    free(path);
    return solution;
}

const cg_game cg_tunnel_game = {
    .name = "tunnel",
    .first_turn_ms = 1000,
    .later_turn_ms = 150,
    /* They play alike. Both exist so that one --rules serves a script that runs both games. */
    .rule_sets = cg_statement_or_referee,
    .verdicts = verdicts,
    .parse = cg_tunnel_parse,
    .print = cg_tunnel_print,
    .start = start,
    .answer = answer,
    .end = end,
    .recognises = recognises,
    .resembles = resembles,
    .facts = facts,
    .features = pair_names,
    .feature_kind = "(room, entrance) pairs",
    .draw = draw,
    .legend = {.tiles = tiles,
               .tile_count = CG_ROOM_TYPES,
               .piece_kinds = piece_kinds,
               .piece_kind_count = PIECES},
    .solve = solve,
    .solve_plain = solve_plain,
    .bot = &cg_tunnel_bot,
};
