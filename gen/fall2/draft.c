#include "gen/fall2/draft.h"

#include "core/case.h"

#include <string.h>

static void note_rooms_of_rocks(cg_fall_draft *draft, const cg_fall_position *position) {
    for (int rock = 0; rock < CG_FALL_ROCKS; rock++) {
        cg_spot spot = position->pieces.rocks[rock];
        int room = CG_SPOT_ROOM(spot);
        if (!draft->taken[room] && cg_fall_next(&position->grid, spot))
            draft->mended.types[room] = position->grid.types[room];
    }
}

bool cg_fall_draft_of(const cg_fall *fall, cg_fall_draft *draft) {
    cg_fall_position position = cg_fall_opening(fall);
    cg_fall_proof proof;
    if (!cg_fall_prove(&position, &proof))
        return false;
    memset(draft, 0, sizeof *draft);
    memcpy(&draft->fall, fall, sizeof *fall);
    draft->mended = fall->grid;
    for (int turn = 0; turn <= proof.line.turns; turn++) {
        if (turn)
            cg_fall_play(&position, proof.line.moves[turn - 1], &(cg_fall_events){0});
        int room = CG_SPOT_ROOM(position.pieces.indy);
        draft->route.spots[draft->route.count++] = position.pieces.indy;
        draft->mended.types[room] = position.grid.types[room];
        draft->taken[room] = true;
        note_rooms_of_rocks(draft, &position);
    }
    for (int rock = 0; rock < fall->rock_count; rock++) {
        cg_fall_path path;
        cg_fall_trace_rock(draft, fall->arrivals[rock].spot, &path);
        for (int i = 0; i < path.count; i++)
            draft->taken[CG_SPOT_ROOM(path.spots[i])] = true;
    }
    return true;
}

void cg_fall_draft_put(cg_fall_draft *draft, int room, int type, bool locked) {
    draft->fall.grid.types[room] = draft->mended.types[room] = (uint8_t)type;
    draft->fall.grid.locked[room] = locked && type;
    draft->taken[room] = true;
}

bool cg_fall_draft_is_free(const cg_fall_draft *draft, int room) {
    return cg_fall_is_inside(&draft->mended, cg_fall_place(room)) && !draft->taken[room];
}

int cg_fall_route_index(const cg_fall_draft *draft, int room) {
    int index = draft->route.count - 1;
    while (index >= 0 && CG_SPOT_ROOM(draft->route.spots[index]) != room)
        index--;
    return index;
}

void cg_fall_trace_rock(const cg_fall_draft *draft, cg_spot start, cg_fall_path *path) {
    path->count = 0;
    for (cg_spot spot = start; spot; spot = cg_fall_next(&draft->mended, spot)) {
        if (path->count && !cg_fall_next(&draft->mended, spot))
            return;
        path->spots[path->count++] = spot;
        if (cg_fall_route_index(draft, CG_SPOT_ROOM(spot)) >= 0)
            return;
    }
}

cg_spot cg_fall_spot_beyond(int room, cg_way way) {
    cg_indy beyond = cg_indy_go((cg_indy){.at = cg_fall_place(room)}, way);
    return CG_SPOT(cg_fall_room(beyond.at), beyond.from);
}

int cg_fall_random_room(const cg_fall_grid *grid, cg_rng *rng) {
    int index = cg_below(rng, grid->width * grid->height);
    return cg_fall_room((cg_point){.x = index % grid->width, .y = index / grid->width});
}

void cg_fall_drop_rock(cg_fall *fall, int rock) {
    for (fall->rock_count--; rock < fall->rock_count; rock++)
        fall->arrivals[rock] = fall->arrivals[rock + 1];
    fall->arrivals[fall->rock_count] = (cg_fall_arrival){0};
}

cg_case *cg_fall_finish(cg_fall *fall) {
    cg_fall_grid *grid = &fall->grid;
    if (CG_SPOT_ROOM(fall->start) == grid->exit)
        return NULL;
    grid->locked[CG_SPOT_ROOM(fall->start)] = grid->locked[grid->exit] = true;
    for (int rock = 0; rock < fall->rock_count; rock++)
        grid->locked[CG_SPOT_ROOM(fall->arrivals[rock].spot)] = true;
    for (int room = 0; room < CG_FALL_ROOMS; room++)
        grid->locked[room] = grid->locked[room] && grid->types[room];

    /* Cases are compared as bytes, and an assignment may leave anything in a struct's padding. */
    cg_fall clean;
    cg_fall_clear(&clean, fall->head.game);
    clean.grid.width = grid->width;
    clean.grid.height = grid->height;
    clean.grid.exit = grid->exit;
    memcpy(clean.grid.types, grid->types, sizeof grid->types);
    memcpy(clean.grid.locked, grid->locked, sizeof grid->locked);
    memcpy(clean.arrivals, fall->arrivals, sizeof fall->arrivals);
    clean.rock_count = fall->rock_count;
    clean.start = fall->start;
    return cg_case_copy(&clean.head);
}
