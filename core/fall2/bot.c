#include "core/fall2/bot.h"

#include "core/alloc.h"
#include "core/fall2/planner.h"
#include "core/fall2/protocol.h"

typedef struct fall_memory {
    unsigned unsettled;
    int setup_lines, turn_lines, rock_count;
    cg_fall_grid grid;
    cg_fall_pieces shown;
    cg_fall_planner planner;
    cg_short_line answer;
} fall_memory;

static void *start_fall_bot(int episode) {
    fall_memory *memory = cg_alloc(sizeof *memory);
    *memory = (fall_memory){.unsettled = cg_fall_unsettled_in(episode)};
    return memory;
}

static void *start_fall2_bot(cg_rules rules) {
    (void)rules;
    return start_fall_bot(2);
}

static void *start_fall3_bot(cg_rules rules) {
    (void)rules;
    return start_fall_bot(3);
}

static bool hear_setup(fall_memory *memory, cg_line line, cg_error *error) {
    if (!cg_fall_parse_setup(line, memory->setup_lines++, &memory->grid, error))
        return false;
    if (memory->grid.exit)
        cg_fall_planner_start(&memory->planner, &memory->grid, memory->unsettled);
    return true;
}

/* A turn's lines are Indy, the number of rocks, and each rock. */
static bool hear_piece(fall_memory *memory, cg_line line, cg_error *error) {
    int index = memory->turn_lines++;
    if (index == 1)
        return cg_fall_parse_rock_count(line, &memory->rock_count, error);
    cg_spot *spot = index ? &memory->shown.rocks[index - 2] : &memory->shown.indy;
    if (!cg_fall_read_spot(&line, &memory->grid, spot, error))
        return false;
    return cg_expect_end(&line, error);
}

static bool hear_fall_line(void *block, cg_line line, const char **answer, cg_error *error) {
    fall_memory *memory = block;
    if (!memory->grid.exit)
        return hear_setup(memory, line, error);
    if (!hear_piece(memory, line, error))
        return false;
    if (memory->turn_lines < 2 + memory->rock_count)
        return true;
    memory->answer = cg_fall_answer_line(cg_fall_planner_move(&memory->planner, &memory->shown));
    memory->shown = (cg_fall_pieces){0};
    memory->turn_lines = 0;
    *answer = memory->answer.text;
    return true;
}

const cg_bot cg_fall2_bot = {.start = start_fall2_bot, .hear = hear_fall_line};
const cg_bot cg_fall3_bot = {.start = start_fall3_bot, .hear = hear_fall_line};
