/* The part of a `game` record that lets a view show the game without running it. */
#include "results/json.h"

#include <string.h>

static json_t *board_json(const cg_transcript *transcript, const cg_legend *legend) {
    static const char *const role_names[] = {[CG_THING] = "thing",
                                             [CG_HAZARD] = "hazard",
                                             [CG_WRONG_PLACE] = "wrong",
                                             [CG_RIGHT_PLACE] = "right",
                                             [CG_TURNED_LEFT] = "turned-left",
                                             [CG_TURNED_RIGHT] = "turned-right"};
    json_t *cells = json_array(), *tiles = json_array(), *kinds = json_array(),
           *roles = json_array();
    for (guint i = 0; i < transcript->first_cells->len; i++)
        json_array_append_new(cells,
                              json_integer(g_array_index(transcript->first_cells, uint8_t, i)));
    for (int i = 0; i < legend->tile_count; i++) {
        cg_tile tile = legend->tiles[i];
        json_array_append_new(tiles, json_pack("{s:o*, s:b, s:s*, s:o*}", "label",
                                               tile.label ? cg_json_text(tile.label, -1) : NULL,
                                               "solid", tile.solid, "passages", tile.passages,
                                               "locked", tile.locked ? json_true() : NULL));
    }
    for (int i = 0; i < legend->piece_kind_count; i++) {
        json_array_append_new(kinds, cg_json_text(legend->piece_kinds[i].name, -1));
        json_array_append_new(roles, json_string(role_names[legend->piece_kinds[i].role]));
    }
    return json_pack("{s:i, s:i, s:o, s:o, s:o, s:o}", "width", transcript->width, "height",
                     transcript->height, "cells", cells, "tiles", tiles, "piece_kinds", kinds,
                     "piece_roles", roles);
}

static json_t *frame_json(const cg_transcript *transcript, guint index) {
    cg_stored_frame stored = g_array_index(transcript->frames, cg_stored_frame, index);
    json_t *pieces = stored.piece_count ? json_array() : NULL;
    for (guint i = 0; i < stored.piece_count; i++) {
        cg_piece piece = g_array_index(transcript->pieces, cg_piece, stored.first_piece + i);
        json_array_append_new(pieces, json_pack("[i, i, i, o*]", piece.kind, piece.at.x, piece.at.y,
                                                piece.side ? json_integer(piece.side) : NULL));
    }
    json_t *changes = stored.change_count ? json_array() : NULL;
    for (guint i = 0; i < stored.change_count; i++) {
        cg_cell_change change =
            g_array_index(transcript->changes, cg_cell_change, stored.first_change + i);
        json_array_append_new(changes, json_pack("[i, i]", change.cell, change.tile));
    }
    const char *text = transcript->texts->pdata[index];
    bool changed = strcmp(text, index ? transcript->texts->pdata[index - 1] : "") != 0;
    return json_pack("{s:o*, s:o*, s:s*}", "pieces", pieces, "cells", changes, "text",
                     changed ? text : NULL);
}

static bool has_picture(const cg_transcript *transcript) {
    bool has = transcript->first_cells->len > 0;
    for (guint i = 0; i < transcript->texts->len; i++)
        has = has || *cg_string_at(transcript->texts, i);
    return has;
}

static void write_frames(const cg_transcript *transcript, guint first, json_t *object) {
    if (!has_picture(transcript))
        return;
    json_t *frames = json_array();
    for (guint i = first; i < transcript->frames->len; i++)
        json_array_append_new(frames, frame_json(transcript, i));
    json_object_set_new(object, "frames", frames);
}

static void write_answers_and_frames(const cg_transcript *transcript, json_t *object) {
    json_object_set_new(object, "answers", cg_json_texts(transcript->answers));
    if (transcript->messages->len)
        json_object_set_new(object, "messages", cg_json_texts(transcript->messages));
    write_frames(transcript, 0, object);
}

/* What the better game shares with the played one is left out. */
static void write_better(const cg_mistake *mistake, json_t *object) {
    json_t *answers = json_array();
    for (long turn = mistake->turn; mistake->better && turn <= mistake->better->answers->len;
         turn++)
        json_array_append_new(answers, cg_json_text(mistake->better->answers->pdata[turn - 1], -1));
    json_object_set_new(object, "better", answers);
    if (mistake->better)
        write_frames(mistake->better, (guint)mistake->turn, object);
}

void cg_replay_write(const cg_game_result *game, json_t *object) {
    json_object_set_new(object, "inputs", cg_json_texts(game->replay.played->inputs));
    write_answers_and_frames(game->replay.played, object);
    if (game->replay.played->first_cells->len)
        json_object_set_new(object, "board", board_json(game->replay.played, &game->game->legend));
    if (game->replay.errors_by_turn)
        json_object_set_new(object, "stderr_by_turn", cg_json_texts(game->replay.errors_by_turn));
    if (game->why.mistake.turn)
        write_better(&game->why.mistake, json_object_get(object, "mistake"));
    if (game->replay.solution) {
        json_t *solution = json_object();
        write_answers_and_frames(game->replay.solution, solution);
        json_object_set_new(object, "solution", solution);
    }
}

/* A number that is out of range stays out of range. */
static int int_in(const json_t *value) {
    return (int)CLAMP(cg_int_in(value), -1, G_MAXINT);
}

static int int_at(const json_t *array, size_t index) {
    return int_in(json_array_get(array, index));
}

/* Updates `cells` and `frame`, which hold the frame before. */
static bool read_frame(const json_t *object, GArray *cells, GArray *pieces, cg_frame *frame) {
    size_t i;
    const json_t *each;
    json_array_foreach (json_object_get(object, "cells"), i, each) {
        if ((guint)int_at(each, 0) >= cells->len)
            return false;
        g_array_index(cells, uint8_t, int_at(each, 0)) = (uint8_t)int_at(each, 1);
    }
    g_array_set_size(pieces, 0);
    json_array_foreach (json_object_get(object, "pieces"), i, each) {
        cg_piece piece = {.kind = int_at(each, 0),
                          .at = {.x = int_at(each, 1), .y = int_at(each, 2)},
                          .side = (cg_side)int_at(each, 3)};
        g_array_append_val(pieces, piece);
    }
    frame->pieces = (const cg_piece *)(void *)pieces->data;
    frame->piece_count = (int)pieces->len;
    if (json_object_get(object, "text"))
        frame->text = cg_text_of(object, "text");
    return true;
}

/* False if the game draws, and the frames are missing or not valid. */
static bool read_frames(const cg_game *game, const json_t *board, const json_t *frames,
                        cg_transcript *transcript) {
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(uint8_t));
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(cg_piece));
    size_t i;
    const json_t *each;
    json_array_foreach (json_object_get(board, "cells"), i, each)
        g_array_append_vals(cells, &(uint8_t){(uint8_t)int_in(each)}, 1);
    cg_frame frame = {.width = int_in(json_object_get(board, "width")),
                      .height = int_in(json_object_get(board, "height")),
                      .cells = (const uint8_t *)cells->data};
    if ((long)frame.width * frame.height != cells->len)
        return false;
    json_array_foreach (frames, i, each) {
        if (!read_frame(each, cells, pieces, &frame))
            return false;
        if (cg_transcript_add_frame(transcript, &game->legend, &frame))
            return false;
    }
    return transcript->frames->len || !game->draw;
}

/* The first `count` elements of one array, and then all of another. */
static json_t *spliced(const json_t *start, long count, json_t *rest) {
    json_t *array = json_array();
    for (size_t i = 0; i < MIN((size_t)count, json_array_size(start)); i++)
        json_array_append(array, json_array_get(start, i));
    json_array_extend(array, rest);
    return array;
}

/* False if the mistake does not fit the game, or a game whose solver always gives one lacks it. */
static bool read_mistake(cg_record *record, const cg_transcript *played) {
    cg_game_result *game = &record->game;
    const json_t *source = record->source, *mistake = json_object_get(source, "mistake");
    long turn = game->why.mistake.turn;
    if (!mistake)
        return !game->game->solve || game->game->blame || !cg_game_is_finding(game) ||
               game->winnable != CG_IS_WINNABLE;
    if (turn < 1 || turn > MIN(played->inputs->len, played->answers->len + 1) ||
        !game->why.mistake.why)
        return false;
    if (!json_array_size(json_object_get(mistake, "better")))
        return true;
    g_autoptr(json_t) answers =
        spliced(json_object_get(source, "answers"), turn - 1, json_object_get(mistake, "better"));
    g_autoptr(json_t) frames =
        spliced(json_object_get(source, "frames"), turn, json_object_get(mistake, "frames"));
    game->why.mistake.better = cg_record_transcript(record, cg_transcript_new());
    cg_read_texts(answers, game->why.mistake.better->answers);
    return read_frames(game->game, json_object_get(source, "board"), frames,
                       game->why.mistake.better);
}

static bool read_replay(cg_record *record) {
    const cg_game *game = record->game.game;
    const json_t *board = json_object_get(record->source, "board");
    const json_t *solution = json_object_get(record->source, "solution");
    g_autoptr(cg_transcript) played = cg_transcript_new();
    g_autoptr(cg_transcript) best = solution ? cg_transcript_new() : NULL;
    cg_read_texts(json_object_get(record->source, "inputs"), played->inputs);
    cg_read_texts(json_object_get(record->source, "answers"), played->answers);
    cg_read_texts(json_object_get(record->source, "messages"), played->messages);
    if ((!played->inputs->len && !record->game.seats) ||

        !read_frames(game, board, json_object_get(record->source, "frames"), played))
        return false;
    if (!read_mistake(record, played))
        return false;
    if (best) {
        cg_read_texts(json_object_get(solution, "answers"), best->answers);
        if (!read_frames(game, board, json_object_get(solution, "frames"), best))
            return false;
    }
    record->game.replay.played = cg_record_transcript(record, g_steal_pointer(&played));
    record->game.replay.solution = cg_record_transcript(record, g_steal_pointer(&best));
    return true;
}

bool cg_replay_read(cg_record *record) {
    const json_t *errors = json_object_get(record->source, "stderr_by_turn");
    if (errors) {
        record->game.replay.errors_by_turn = cg_record_strings(record);
        cg_read_texts(errors, record->game.replay.errors_by_turn);
    }
    if (read_replay(record))
        return true;
    record->game.why.mistake = (cg_mistake){0};
    record->game.replay.played = cg_record_transcript(record, cg_transcript_new());
    cg_read_texts(json_object_get(record->source, "answers"), record->game.replay.played->answers);
    return false;
}
