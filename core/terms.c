#include "core/terms.h"

#include <string.h>

const char *const cg_rules_names[CG_RULES_COUNT] = {
    [CG_STATEMENT] = "statement",
    [CG_REFEREE] = "referee",
};

const char *const cg_verdict_names[CG_VERDICT_COUNT] = {
    [CG_PLAYING] = "playing",
    [CG_WIN] = "win",
    [CG_WRONG_ANSWER] = "wrong-answer",
    [CG_WALL] = "wall",
    [CG_OFF_BOARD] = "off-board",
    [CG_BAD_OUTPUT] = "bad-output",
    [CG_TURN_LIMIT] = "turn-limit",
    [CG_TIMEOUT] = "timeout",
    [CG_CRASH] = "crash",
    [CG_MEMORY] = "memory",
};

bool cg_rules_named(const char *name, cg_rules *rules) {
    for (cg_rules each = 0; each < CG_RULES_COUNT; each++) {
        if (strcmp(name, cg_rules_names[each]) == 0) {
            *rules = each;
            return true;
        }
    }
    return false;
}
