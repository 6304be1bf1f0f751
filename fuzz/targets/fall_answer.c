/* Exactly the known spellings are answers, and one inside the grid prints as it was written. */
#include "fuzz/targets/oracle.h"

#include "core/fall2/protocol.h"

#include <glib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const cg_fall_grid grid = {.width = 13, .height = CG_FALL_SIDE};
    static GRegex *proper;
    if (!proper)
        proper = g_regex_new("^(WAIT|((0|-?([1-9]\\d{0,8}|1000000000)) ){2}(LEFT|RIGHT))\\z",
                             G_REGEX_RAW, 0, NULL);
    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
    cg_fall_answer answer = cg_fall_parse_answer((const char *)data, size, &grid);
    bool is_proper = strlen(text) == size && g_regex_match(proper, text, 0, NULL);
    REQUIRE((answer.spelling == CG_FALL_ANSWER) == is_proper);
    if (!is_proper)
        return 0;
    char *rest;
    long x = strtol(text, &rest, 10), y = strtol(rest, NULL, 10);
    if (x < 0 || x >= grid.width || y < 0 || y >= grid.height)
        REQUIRE(answer.move.room == CG_OFF_GRID);
    else
        REQUIRE(strcmp(cg_fall_answer_line(answer.move).text, text) == 0);
    return 0;
}
