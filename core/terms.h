/* The words that all games share: places, rule sets, answers and verdicts. */
#ifndef CG_CORE_TERMS_H
#define CG_CORE_TERMS_H

#include <stdbool.h>

/* x grows rightwards and y downwards from the top left. */
typedef struct cg_point {
    int x, y;
} cg_point;

static inline bool cg_same_point(cg_point a, cg_point b) {
    return a.x == b.x && a.y == b.y;
}

/* Which source to follow where a puzzle's statement and its referee disagree. */
typedef enum cg_rules { CG_STATEMENT, CG_REFEREE, CG_RULES_COUNT } cg_rules;

typedef enum cg_verdict {
    CG_PLAYING,
    CG_WIN,
    CG_WRONG_ANSWER,
    CG_WALL,
    CG_OFF_BOARD,
    CG_BAD_OUTPUT,
    CG_TURN_LIMIT,
    CG_TIMEOUT,
    CG_CRASH,
    CG_MEMORY,
    CG_VERDICT_COUNT
} cg_verdict;

/* One line of a turn, to or from a bot: NUL-terminated, without its line end. */
typedef struct cg_message {
    char text[16];
} cg_message;

extern const char *const cg_rules_names[CG_RULES_COUNT];
extern const char *const cg_verdict_names[CG_VERDICT_COUNT];

/* False, leaving `rules` alone, if no rule set has that name. */
bool cg_rules_named(const char *name, cg_rules *rules);

#endif
