#include "cli/views/panel.h"

#include <string.h>

enum { WINDOW = 11, AXIS_WIDTH = 5, SCREEN_WIDTH = 80, MOST_PANELS = 3 };

/* The part of a panel's board that is drawn. */
typedef struct window {
    const cli_panel *panel;
    const cg_legend *legend;
    GArray *cells;
    GArray *pieces; /* cg_piece; an earlier one hides a later one */
    cg_point corner;
    int columns, rows;
    bool is_part; /* of the board */
} window;

/* Where the first piece of the first kind stands, or (-1, -1) if the frame has none. */
static cg_point followed_piece(const cg_transcript *transcript, guint frame) {
    guint count;
    const cg_piece *pieces = cg_transcript_pieces(transcript, frame, &count);
    for (guint i = 0; i < count; i++) {
        if (pieces[i].kind == 0)
            return pieces[i].at;
    }
    return (cg_point){.x = -1, .y = -1};
}

/* An arrow for the way that the followed piece last left this place, or 0. */
static char way_from(const cli_panel *shown, cg_point place) {
    for (guint frame = shown->last; frame > shown->first; frame--) {
        cg_point from = followed_piece(shown->transcript, frame - 1),
                 to = followed_piece(shown->transcript, frame);
        if (cg_same_point(from, place) && !cg_same_point(to, place) && to.x >= 0)
            return "<>^v"[to.x != from.x ? to.x > from.x : 2 + (to.y > from.y)];
    }
    return 0;
}

static char mark_of(const cg_legend *legend, int kind) {
    return g_ascii_isgraph(legend->piece_kinds[kind].mark) ? legend->piece_kinds[kind].mark : '?';
}

static bool is_rotation(cg_piece_role role) {
    return role == CG_TURNED_LEFT || role == CG_TURNED_RIGHT;
}

static bool is_mark(cg_piece_role role) {
    return role != CG_THING && role != CG_HAZARD;
}

static bool is_no_rotation(cg_piece_role role) {
    return !is_rotation(role);
}

/* Inserts those of a frame's pieces whose role is wanted, from `index` on. */
static void add_pieces(const window *shown, guint frame, bool (*wanted)(cg_piece_role),
                       guint index) {
    guint count;
    const cg_piece *pieces = cg_transcript_pieces(shown->panel->transcript, frame, &count);
    for (guint i = 0; i < count; i++) {
        if (wanted(shown->legend->piece_kinds[pieces[i].kind].role))
            g_array_insert_val(shown->pieces, index++, pieces[i]);
    }
}

static void list_pieces(const window *shown) {
    const cli_panel *panel = shown->panel;
    add_pieces(shown, panel->last, is_no_rotation, 0);
    if (panel->shows_marks && panel->last + 1 < panel->transcript->frames->len)
        add_pieces(shown, panel->last + 1, is_mark, MIN(shown->pieces->len, 1));
    for (guint frame = panel->last; !panel->shows_marks && frame > panel->first; frame--)
        add_pieces(shown, frame, is_rotation, shown->pieces->len);
}

/* The kind of the first piece on this place that is not of the kind `besides`, or -1. */
static int piece_at(const window *shown, cg_point place, int besides) {
    for (guint i = 0; i < shown->pieces->len; i++) {
        cg_piece piece = g_array_index(shown->pieces, cg_piece, i);
        if (cg_same_point(piece.at, place) && piece.kind != besides)
            return piece.kind;
    }
    return -1;
}

static cg_tile tile_at(const window *shown, cg_point place) {
    return shown->legend->tiles[g_array_index(shown->cells, uint8_t,
                                              place.y * shown->panel->transcript->width + place.x)];
}

/* The first row or column of a window that holds `focus`, within those from `low` to `high`. */
static int window_start(int focus, int low, int high) {
    return CLAMP(focus - WINDOW / 2, low, MAX(high + 1 - WINDOW, low));
}

static window window_on(const cg_legend *legend, const cli_panel *panel) {
    const cg_transcript *transcript = panel->transcript;
    window shown = {.panel = panel,
                    .legend = legend,
                    .cells = cg_transcript_cells(transcript, panel->last),
                    .pieces = g_array_new(FALSE, FALSE, sizeof(cg_piece))};
    list_pieces(&shown);
    cg_point low = {.x = transcript->width - 1, .y = transcript->height - 1}, high = {0};
    for (int cell = 0; cell < transcript->width * transcript->height; cell++) {
        cg_point place = {.x = cell % transcript->width, .y = cell / transcript->width};
        if (!tile_at(&shown, place).solid || piece_at(&shown, place, -1) >= 0) {
            low = (cg_point){.x = MIN(low.x, place.x), .y = MIN(low.y, place.y)};
            high = (cg_point){.x = MAX(high.x, place.x), .y = MAX(high.y, place.y)};
        }
    }
    cg_point focus = followed_piece(transcript, panel->last);
    shown.corner = (cg_point){.x = window_start(focus.x, low.x, high.x),
                              .y = window_start(focus.y, low.y, high.y)};
    shown.columns = CLAMP(high.x - low.x + 1, 1, WINDOW);
    shown.rows = CLAMP(high.y - low.y + 1, 1, WINDOW);
    shown.is_part = high.x - low.x >= WINDOW || high.y - low.y >= WINDOW;
    return shown;
}

/* A label and a mark need a gap from the next cell's. */
static int cell_width(const window *shown) {
    return shown->legend->tiles[0].label && !shown->legend->tiles[0].picture ? 4 : 3;
}

static int width_of(const window *shown) {
    return MAX(AXIS_WIDTH + shown->columns * cell_width(shown),
               2 + (int)strlen(shown->panel->title.text)) +
           2;
}

static cli_style style_of(const window *shown, int kind) {
    if (kind <= 0)
        return shown->panel->path_style;
    cg_piece_role role = shown->legend->piece_kinds[kind].role;
    if (is_rotation(role))
        return shown->panel->path_style;
    return !is_mark(role) ? CLI_NOTE : role == CG_WRONG_PLACE ? CLI_BAD : CLI_GOOD;
}

/* The middle column always shows the tile. The right one shows a piece or the way taken, and the
 * left one a rotation or a second piece. */
static void draw_picture(const window *shown, cg_tile tile, cg_point place) {
    int first = piece_at(shown, place, -1), second = piece_at(shown, place, first);
    bool swapped = first >= 0 && is_rotation(shown->legend->piece_kinds[first].role);
    int kinds[3] = {swapped ? first : second, -1, swapped ? second : first};
    for (int column = 0; column < 3; column++) {
        g_autofree char *part = g_utf8_substring(tile.picture, column, column + 1);
        int mark = kinds[column] >= 0 ? mark_of(shown->legend, kinds[column])
                   : column == 2      ? way_from(shown->panel, place)
                                      : 0;
        if (mark)
            cli_say(style_of(shown, kinds[column]), "%c", mark);
        else
            cli_say(tile.solid ? CLI_FAINT : CLI_PLAIN, "%s", part);
    }
}

static void draw_cell(const window *shown, cg_point place) {
    cg_tile tile = tile_at(shown, place);
    int kind = piece_at(shown, place, -1);
    int mark = kind < 0 ? way_from(shown->panel, place) : mark_of(shown->legend, kind);
    if (tile.picture) {
        draw_picture(shown, tile, place);
    } else if (tile.label) {
        cli_say(tile.solid ? CLI_FAINT : CLI_PLAIN, "%2.2s", cli_one_line(tile.label).text);
        cli_say(style_of(shown, kind), "%c", mark ? mark : ' ');
    } else if (mark) {
        cli_say(style_of(shown, kind), tile.solid ? "#%c#" : " %c ", mark);
    } else {
        cli_say(CLI_FAINT, tile.solid ? "###" : " . ");
    }
}

enum { TITLE_LINE = -2, AXIS_LINE = -1 };

/* Returns how many characters it drew. */
static int draw_line(const window *shown, int line) {
    if (line == TITLE_LINE) {
        cli_say(CLI_BOLD, "  %s", shown->panel->title.text);
        return 2 + (int)strlen(shown->panel->title.text);
    }
    if (line >= shown->rows)
        return 0;
    if (line == AXIS_LINE)
        cli_say(CLI_FAINT, "%*s", AXIS_WIDTH, "y\\x ");
    else
        cli_say(CLI_FAINT, "%*d ", AXIS_WIDTH - 1, shown->corner.y + line);
    for (int x = shown->corner.x; x < shown->corner.x + shown->columns; x++) {
        /* Numbers of three digits would touch, so only every other one is shown. */
        if (line == AXIS_LINE && x >= 100 && x % 2)
            cli_say(CLI_FAINT, "   ");
        else if (line == AXIS_LINE)
            cli_say(CLI_FAINT, x < 100 ? "%2d " : "%3d", x);
        else
            draw_cell(shown, (cg_point){.x = x, .y = shown->corner.y + line});
        cli_say(CLI_PLAIN, "%*s", cell_width(shown) - 3, "");
    }
    return AXIS_WIDTH + shown->columns * cell_width(shown);
}

static void draw_side_by_side(const window *windows, int count) {
    int rows = 0;
    for (int i = 0; i < count; i++)
        rows = MAX(rows, windows[i].rows);
    cli_say(CLI_PLAIN, "\n");
    for (int line = TITLE_LINE; line < rows; line++) {
        for (int i = 0; i < count; i++) {
            int drawn = draw_line(&windows[i], line);
            cli_say(CLI_PLAIN, "%*s", i + 1 < count ? width_of(&windows[i]) - drawn : 0, "");
        }
        cli_say(CLI_PLAIN, "\n");
    }
}

static bool shows_kind(const window *windows, int count, int kind) {
    for (int i = 0; i < count; i++) {
        for (guint at = 0; at < windows[i].pieces->len; at++) {
            if (g_array_index(windows[i].pieces, cg_piece, at).kind == kind)
                return true;
        }
    }
    return false;
}

static bool has_locks(const cg_legend *legend) {
    for (int tile = 0; tile < legend->tile_count; tile++) {
        if (legend->tiles[tile].locked)
            return true;
    }
    return false;
}

void cli_view_panels(const cg_legend *legend, const cli_panel *panels, int count,
                     const char *caption) {
    window windows[MOST_PANELS];
    count = MIN(count, MOST_PANELS);
    for (int i = 0; i < count; i++)
        windows[i] = window_on(legend, &panels[i]);
    for (int first = 0, end = 0; first < count; first = end) {
        for (int width = 0;
             end < count && (!width || width + width_of(&windows[end]) <= SCREEN_WIDTH); end++)
            width += width_of(&windows[end]);
        draw_side_by_side(windows + first, end - first);
    }
    cli_say(CLI_FAINT, " ");
    for (int kind = 0; kind < legend->piece_kind_count; kind++) {
        if (shows_kind(windows, count, kind))
            cli_say(CLI_FAINT, " %c %s,", mark_of(legend, kind),
                    cli_one_line(legend->piece_kinds[kind].name).text);
    }
    if (windows[0].is_part)
        cli_say(CLI_FAINT, " only part of the board,");
    if (has_locks(legend))
        cli_say(CLI_FAINT, " double lines locked,");
    cli_say(CLI_FAINT, " < > ^ v the way taken%s%s\n", *caption ? "; " : "",
            cli_one_line(caption).text);
    for (int i = 0; i < count; i++) {
        g_array_unref(windows[i].cells);
        g_array_unref(windows[i].pieces);
    }
}
