/* Takes rows or columns out of a case, and joins up the paths that this breaks. */
#include "gen/fall2/draft.h"

#include "gen/tunnel/dig.h"

typedef struct cutting {
    const cg_fall_draft *old;
    cg_fall_cut cut;
    cg_fall_draft smaller;
} cutting;

/* A path as the column where it leaves each row of the smaller grid, or in the last ends. */
typedef struct course {
    cg_indy start;
    int last_row, columns[CG_FALL_SIDE];
} course;

static void copy_kept_rooms(cutting *c) {
    const cg_fall_grid *grid = &c->old->fall.grid;
    cg_fall_draft *smaller = &c->smaller;
    smaller->fall.grid.width = smaller->mended.width = grid->width - c->cut.size.x;
    smaller->fall.grid.height = smaller->mended.height = grid->height - c->cut.size.y;
    for (cg_point at = {0}; at.y < smaller->mended.height; at.y++) {
        for (at.x = 0; at.x < smaller->mended.width; at.x++) {
            int from =
                cg_fall_room((cg_point){.x = at.x < c->cut.corner.x ? at.x : at.x + c->cut.size.x,
                                        .y = at.y < c->cut.corner.y ? at.y : at.y + c->cut.size.y});
            cg_fall_draft_put(smaller, cg_fall_room(at), grid->types[from], grid->locked[from]);
            smaller->mended.types[cg_fall_room(at)] = c->old->mended.types[from];
        }
    }
}

/* A column that is cut out gives way to the next. */
static int new_column(const cutting *c, int x) {
    int past = x - c->cut.corner.x;
    x -= past < 0 ? 0 : past < c->cut.size.x ? past : c->cut.size.x;
    return x < c->smaller.mended.width ? x : x - 1;
}

/* False if all of the path's rows are cut out. */
static bool plot_course(const cutting *c, const cg_fall_path *path, course *plotted) {
    *plotted = (course){.start.from = CG_SPOT_FROM(path->spots[0]), .last_row = -1};
    for (int i = 0; i < path->count; i++) {
        cg_point at = cg_fall_place(CG_SPOT_ROOM(path->spots[i]));
        int past = at.y - c->cut.corner.y;
        if (past >= 0 && past < c->cut.size.y)
            continue;
        at = (cg_point){.x = new_column(c, at.x), .y = past < 0 ? at.y : at.y - c->cut.size.y};
        if (plotted->last_row < 0)
            plotted->start.at = at;
        plotted->columns[plotted->last_row = at.y] = at.x;
    }
    if (plotted->start.from != CG_FROM_TOP)
        plotted->start.at.x = plotted->start.from == CG_FROM_LEFT ? 0 : c->smaller.mended.width - 1;
    return plotted->last_row >= 0;
}

/* A room that does not lead the right way becomes a locked one that does. Where a rock comes to the
 * route, its own path ends. */
static void follow_course(cg_fall_draft *draft, const course *plotted, cg_fall_path *path) {
    path->count = 0;
    for (cg_indy piece = plotted->start; piece.at.y <= plotted->last_row;) {
        int room = cg_fall_room(piece.at), aim = plotted->columns[piece.at.y];
        int index = cg_fall_route_index(draft, room), type = draft->mended.types[room];
        cg_spot spot = path->spots[path->count++] = CG_SPOT(room, piece.from);
        if (index >= 0) {
            if (!cg_fall_way(type, spot) &&
                cg_fall_way(type, draft->route.spots[index]) == CG_GO_DOWN)
                cg_fall_draft_put(draft, room, 1, true);
            return;
        }
        cg_way way = piece.at.x < aim ? CG_GO_RIGHT : piece.at.x > aim ? CG_GO_LEFT : CG_GO_DOWN;
        bool is_last = way == CG_GO_DOWN && piece.at.y == plotted->last_row;
        if (is_last ? !cg_fall_way(type, spot) : cg_fall_way(type, spot) != way)
            cg_fall_draft_put(draft, room, cg_room_for(piece.from, way, NULL), true);
        piece = cg_indy_go(piece, way);
    }
}

static bool lay_route(cutting *c) {
    cg_fall_draft *smaller = &c->smaller;
    cg_fall_path route;
    course plotted;
    if (!plot_course(c, &c->old->route, &plotted))
        return false;
    follow_course(smaller, &plotted, &route);
    smaller->route = route;
    smaller->fall.start = route.spots[0];
    smaller->fall.grid.exit = CG_SPOT_ROOM(route.spots[route.count - 1]);
    /* Nobody can mend these two any more. */
    int ends[] = {CG_SPOT_ROOM(smaller->fall.start), smaller->fall.grid.exit};
    for (int i = 0; i < 2; i++)
        cg_fall_draft_put(smaller, ends[i], smaller->mended.types[ends[i]], true);
    return true;
}

/* Sets the turn on which a rock must appear to come to the route together with Indy. False if its
 * path does not end there. */
static bool turn_to_meet(const cg_fall_draft *draft, const cg_fall_path *path, int *turn) {
    int index = cg_fall_route_index(draft, CG_SPOT_ROOM(path->spots[path->count - 1]));
    *turn = index + 2 - path->count;
    return index >= 0;
}

/* A rock that does not come to the route is moved in time as far as the last one that does. */
static void lay_rocks(cutting *c) {
    cg_fall *fall = &c->smaller.fall;
    bool timed[CG_FALL_ROCKS] = {0};
    int turns[CG_FALL_ROCKS] = {0}, shift = 0;
    for (int rock = 0; rock < c->old->fall.rock_count; rock++) {
        cg_fall_arrival arrival = c->old->fall.arrivals[rock];
        cg_fall_path before, after;
        course plotted;
        cg_fall_trace_rock(c->old, arrival.spot, &before);
        if (!plot_course(c, &before, &plotted))
            continue;
        follow_course(&c->smaller, &plotted, &after);
        int then = 0, now = 0, kept = fall->rock_count++;
        timed[kept] =
            turn_to_meet(c->old, &before, &then) && turn_to_meet(&c->smaller, &after, &now);
        shift = timed[kept] ? now - then : shift;
        turns[kept] = arrival.turn + (timed[kept] ? shift : 0);
        fall->arrivals[kept].spot = after.spots[0];
    }
    for (int rock = 0; rock < fall->rock_count; rock++) {
        int turn = turns[rock] + (timed[rock] ? 0 : shift);
        fall->arrivals[rock].turn = (uint16_t)(turn < 1               ? 1
                                               : turn < CG_FALL_TURNS ? turn
                                                                      : CG_FALL_TURNS);
    }
}

cg_case *cg_fall_cut_out(const cg_fall_draft *draft, cg_fall_cut cut) {
    const cg_fall_grid *grid = &draft->fall.grid;
    if (cut.corner.x + cut.size.x > grid->width || cut.corner.y + cut.size.y > grid->height ||
        cut.size.x == grid->width || cut.size.y == grid->height)
        return NULL;
    cutting c = {.old = draft, .cut = cut};
    cg_fall_clear(&c.smaller.fall, draft->fall.head.game);
    copy_kept_rooms(&c);
    if (!lay_route(&c))
        return NULL;
    lay_rocks(&c);
    return cg_fall_finish(&c.smaller.fall);
}
