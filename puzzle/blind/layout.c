#include "puzzle/blind/layout.h"

#include <string.h>

enum {
    FIRST_LINES = 3,
    HEADER_WORDS = 6,
    MOST_GUESSES = 64,
    BLOCKS_AHEAD = 5,
    PLAIN_NUMBERS = 1 << 20
};

bool cg_word_is_number(const char *word, gint64 *value) {
    const char *digits = word + (*word == '-');
    if (!g_ascii_isdigit(*digits) || (*digits == '0' && (digits[1] || digits > word)))
        return false;
    return g_ascii_string_to_signed(word, 10, -G_MAXINT64, G_MAXINT64, value, NULL);
}

/* How many lines from this one on have as many words as it has. */
static int run_from(const cg_layout *layout, int line) {
    int end = line;
    while (end < layout->lines && layout->word_counts[end] == layout->word_counts[line])
        end++;
    return end - line;
}

static int equally_long_from(const cg_layout *layout, int line) {
    size_t length = strlen(layout->text[line]);
    int end = line;
    while (end < layout->lines && strlen(layout->text[end]) == length)
        end++;
    return end - line;
}

static void add_guess(cg_layout *layout, cg_count_guess guess) {
    if (layout->counts->len < MOST_GUESSES)
        g_array_append_val(layout->counts, guess);
}

/* Adds each way in which `value` could count the block at line `start`: its lines; records of
 * several lines, or several lists; a tree's nodes; the words in each line; or the characters. A
 * guess is exact if the block ends where the lines change shape. `adjacent` is for the line after
 * the number. */
static void guess_block(cg_layout *layout, cg_place number, gint64 value, int start,
                        bool adjacent) {
    int run = run_from(layout, start), equally_long = equally_long_from(layout, start);
    cg_count_guess guess = {.number = number,
                            .what = CG_ROWS,
                            .first_line = start,
                            .lines = (int)value,
                            .count = (int)value};
    bool early = adjacent || start <= FIRST_LINES;
    guess.exact =
        value == run ||
        (early && (start + value == layout->lines || (value == equally_long && equally_long > 1)));
    if (guess.exact || (adjacent && value < run))
        add_guess(layout, guess);
    int rest = layout->lines - start;
    for (int as_lists = 0;
         as_lists < 2 && adjacent && value > 1 && rest > value && rest % value == 0; as_lists++)
        add_guess(layout, (cg_count_guess){.number = number,
                                           .what = CG_ROWS,
                                           .first_line = start,
                                           .lines = rest,
                                           .count = (int)value,
                                           .as_lists = as_lists});
    /* A tree has one edge fewer than it has nodes. */
    if (adjacent && value - 1 == run && layout->word_counts[start] > 1)
        add_guess(layout, (cg_count_guess){.number = number,
                                           .what = CG_ROWS,
                                           .first_line = start,
                                           .lines = run,
                                           .count = run});
    guess = (cg_count_guess){
        .number = number, .first_line = start, .count = guess.lines, .exact = true};
    if (value == layout->word_counts[start] && (value > 1 || run == 1)) {
        guess.what = CG_WORDS_ACROSS;
        guess.lines = run;
        /* Rows of a few words each are more often records than a table. */
        guess.exact = run == 1 || value > HEADER_WORDS;
        add_guess(layout, guess);
    } else if (value > 1 && (size_t)value == strlen(layout->text[start])) {
        guess.what = CG_CHARACTERS_ACROSS;
        guess.lines = equally_long;
        guess.exact = layout->word_counts[start] == 1;
        add_guess(layout, guess);
    }
}

static void guess_for_number(cg_layout *layout, cg_place number, gint64 value) {
    /* The block may follow that of an earlier number on the line, with no change of shape. */
    for (guint i = 0, earlier = layout->counts->len; i < earlier; i++) {
        cg_count_guess other = g_array_index(layout->counts, cg_count_guess, i);
        int end = other.first_line + other.lines;
        if (other.what == CG_ROWS && !other.exact && other.number.line == number.line && end > 0 &&
            end < layout->lines && value == run_from(layout, end))
            guess_block(layout, number, value, end, false);
    }
    for (int start = number.line + 1, ahead = 0; start < layout->lines && ahead < BLOCKS_AHEAD;
         ahead++) {
        guess_block(layout, number, value, start, !ahead);
        /* The first lines may each hold one number, and the rows after them one word. */
        start +=
            start < FIRST_LINES && layout->word_counts[start] == 1 ? 1 : run_from(layout, start);
    }
}

static void guess_counts(cg_layout *layout) {
    for (int line = 0; line < layout->lines && layout->counts->len < MOST_GUESSES; line++) {
        int words = layout->word_counts[line];
        bool stands_out = line < FIRST_LINES ||
                          (line + 1 < layout->lines && words != layout->word_counts[line + 1] &&
                           words != layout->word_counts[line - 1]);
        const cg_count_guess *block = cg_layout_block_of(layout, line);
        bool header =
            stands_out && words <= HEADER_WORDS && !(block && block->exact && block->lines > 1);
        gint64 value;
        for (int word = 0; header && word < words; word++) {
            if (cg_word_is_number(layout->words[line][word], &value) && value > 0 &&
                value < G_MAXINT / 2)
                guess_for_number(layout, (cg_place){.line = line, .word = word}, value);
        }
        if (words > 1 && cg_word_is_number(layout->words[line][0], &value) && value == words - 1)
            add_guess(layout, (cg_count_guess){.number.line = line,
                                               .what = CG_WORDS_ACROSS,
                                               .first_line = line,
                                               .lines = 1,
                                               .first = 1,
                                               .count = words - 1});
    }
}

static bool is_row_of_cells(const cg_layout *layout, int line) {
    gint64 value;
    const char *text = layout->text[line];
    bool numbers = true;
    for (char **word = layout->words[line]; *word; word++)
        numbers = numbers && cg_word_is_number(*word, &value);
    return strlen(text) > 1 && g_str_is_ascii(text) &&
           (!numbers || (layout->word_counts[line] == 1 && strlen(text) > 3));
}

static void find_grids(cg_layout *layout, char simplest) {
    for (int line = 0; line < layout->lines;) {
        cg_grid grid = {.first_line = line,
                        .height = equally_long_from(layout, line),
                        .width = (int)strlen(layout->text[line]),
                        .simplest = simplest};
        bool cells = grid.height > 1 || layout->word_counts[line] == 1;
        for (int y = 0; y < grid.height && cells; y++)
            cells = is_row_of_cells(layout, line + y);
        for (int y = 0; y < grid.height && cells; y++) {
            for (const char *at = layout->text[line + y]; *at; at++)
                grid.tally[(int)*at]++;
        }
        for (int character = 1; character < 128 && !simplest; character++) {
            if (grid.tally[character] > grid.tally[(int)grid.simplest])
                grid.simplest = (char)character;
        }
        if (cells)
            g_array_append_val(layout->grids, grid);
        line += grid.height;
    }
}

cg_layout cg_layout_of(const char *text, char simplest) {
    cg_layout layout = {.text = g_strsplit(text, "\n", -1),
                        .counts = g_array_new(FALSE, FALSE, sizeof(cg_count_guess)),
                        .grids = g_array_new(FALSE, FALSE, sizeof(cg_grid))};
    layout.lines = MAX((int)g_strv_length(layout.text) - 1, 0);
    layout.words = g_new(char **, (gsize)layout.lines);
    layout.word_counts = g_new(int, (gsize)layout.lines);
    for (int line = 0; line < layout.lines; line++) {
        layout.words[line] = g_strsplit(layout.text[line], " ", -1);
        layout.word_counts[line] = (int)g_strv_length(layout.words[line]);
    }
    guess_counts(&layout);
    find_grids(&layout, simplest);
    return layout;
}

void cg_layout_clear(cg_layout *layout) {
    for (int line = 0; line < layout->lines; line++)
        g_strfreev(layout->words[line]);
    g_free(layout->words);
    g_free(layout->word_counts);
    g_strfreev(layout->text);
    g_clear_pointer(&layout->counts, g_array_unref);
    g_clear_pointer(&layout->grids, g_array_unref);
}

bool cg_layout_is_count(const cg_layout *layout, cg_place place) {
    for (guint i = 0; i < layout->counts->len; i++) {
        const cg_count_guess *guess = &g_array_index(layout->counts, cg_count_guess, i);
        if (guess->exact && guess->number.line == place.line && guess->number.word == place.word)
            return true;
    }
    return false;
}

const cg_count_guess *cg_layout_block_of(const cg_layout *layout, int line) {
    const cg_count_guess *best = NULL;
    for (guint i = 0; i < layout->counts->len; i++) {
        const cg_count_guess *guess = &g_array_index(layout->counts, cg_count_guess, i);
        if (guess->what == CG_ROWS && guess->count == guess->lines && line >= guess->first_line &&
            line < guess->first_line + guess->lines && (!best || guess->exact >= best->exact))
            best = guess;
    }
    return best;
}

long cg_layout_weight(const cg_layout *layout) {
    enum { NUMBER_BITS = 38 };
    long parts = layout->lines, numbers = 0;
    for (int line = 0; line < layout->lines; line++) {
        for (char **word = layout->words[line]; *word; word++) {
            gint64 value = 0;
            parts += cg_word_is_number(*word, &value) ? 1 : 1 + (long)strlen(*word);
            long size = ABS(value);
            /* Past that size, only a change in the length or the leading bits counts. */
            long bits = (long)g_bit_storage((gulong)size);
            numbers += size < PLAIN_NUMBERS ? size + (value < 0)
                                            : PLAIN_NUMBERS + (bits << 10) + (size >> (bits - 10));
        }
    }
    for (guint i = 0; i < layout->grids->len; i++) {
        const cg_grid *grid = &g_array_index(layout->grids, cg_grid, i);
        parts += (long)grid->width * grid->height - grid->tally[(int)grid->simplest];
    }
    return parts << NUMBER_BITS | MIN(numbers, (1L << NUMBER_BITS) - 1);
}
