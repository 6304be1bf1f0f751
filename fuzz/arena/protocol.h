/* How cgrig and the arena speak to each other. The arena is the library that plays an unchanged bot
 * inside a fuzz engine; docs/architecture.md says how. */
#ifndef CG_FUZZ_ARENA_PROTOCOL_H
#define CG_FUZZ_ARENA_PROTOCOL_H

#include <stdint.h>

/* These are in the engine's environment. The game's name is in CGRIG_FUZZ_TARGET, as the custom
 * mutator for AFL++ expects. */
#define CG_ARENA_RULES "CGRIG_ARENA_RULES" /* the number of a rule set, or the next word */
#define CG_ARENA_ALL_RULES "all"
/* The engine's folder. The arena keeps its counts there, and leaves suspects in CG_FAILED_FOLDER.
 */
#define CG_ENGINE_FOLDER "CGRIG_ENGINE_FOLDER"
/* If this is set, each game's verdict and turn go to standard output, after "verdict: ". */
#define CG_ARENA_SAYS "CGRIG_ARENA_SAYS"

/* Under an engine's folder, this one gets the inputs that fail. The arena puts a lost case there as
 * "lost-NUMBER-VERDICT", which appears whole. */
#define CG_FAILED_FOLDER "failed"
#define CG_LOST_PREFIX "lost-"

/* The content of this file in the engine's folder, which is mapped, and so outlasts a crash. */
#define CG_ARENA_COUNTS "counts"
enum { CG_MOST_VERDICTS = 16, CG_MOST_CASE_BYTES = 4096 };
typedef struct cg_arena_counts {
    long games, turns;
    /* For each of the game's verdicts: how many lost cases have been left, and when the next may
     * be. */
    long left[CG_MOST_VERDICTS];
    int64_t due_us[CG_MOST_VERDICTS];
    /* The text of the case that is being played. Its size is 0 between games. */
    size_t in_hand_size;
    char in_hand[CG_MOST_CASE_BYTES];
} cg_arena_counts;

/* A turn that takes this long in the arena is taken for a hang. */
enum { CG_HANG_FIRST_TURN_MS = 5000, CG_HANG_LATER_TURN_MS = 2000 };

#endif
