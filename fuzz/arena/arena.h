/* The parts of the arena, as they see each other. */
#ifndef CG_FUZZ_ARENA_ARENA_H
#define CG_FUZZ_ARENA_ARENA_H

#include "core/play.h"
#include "fuzz/arena/protocol.h"
#include "gen/gen.h"

#include <glib.h>
#include <stdio.h>
#include <sys/types.h>

/* The bot is linked with --wrap for each function that is exported under such a name, so its calls
 * of NAME, and those of the C++ library inside it, come here. Nothing else in the process does. */

#define CG_STANDS_IN(result, name, ...)                                                            \
    result in_place_of_##name(__VA_ARGS__) __asm__("__wrap_" #name);                               \
    result in_place_of_##name(__VA_ARGS__)

/* image.c: the bot's code and static memory. */

/* Loads the bot, and runs none of its code. Ends the process if that fails. */
void cg_image_load(const char *path);
/* The address of something that the bot exports. Ends the process if there is none. */
void *cg_image_symbol(const char *name);
/* Puts the bot's memory back as it was loaded. */
void cg_image_reset(void);
/* Runs its constructors and then its main. */
int cg_image_run(void);

/* heap.c: what the bot has allocated or opened. */

/* What it has taken so far is never released. */
void cg_heap_keep(void);
void cg_heap_release(void);

/* streams.c: its standard streams. */

/* Replaces stdin, stdout and stderr for the whole process. The engines keep the ones they had. */
void cg_streams_open(void);
void cg_streams_reset(void);

/* process.c: what else a process has. */

/* The exit handlers that have been registered so far stay for every game. */
void cg_process_keep(void);
void cg_process_reset(void);
G_NORETURN void cg_process_exit(void);

/* game.c: one game. */

/* Plays the case from the bot's start, and returns where the game ended. The caller ends that. */
cg_position cg_arena_play(const cg_case *instance, cg_rules rules);
/* The bot's standard input and output. Neither returns once the game is over. */
ssize_t cg_bot_reads(char *buffer, size_t size);
ssize_t cg_bot_writes(const char *bytes, size_t size);
/* Ends the game as lost, for a reason outside the rules. */
G_NORETURN void cg_bot_forfeits(const char *verdict);

/* feedback.c: what the engine learns from a game. */

/* Comes after cg_image_load. */
void cg_feedback_open(void);
/* Comes after each game, and takes the text of its case. */
void cg_feedback_pass_on(const uint8_t *text, size_t size);

/* focus.c: the cases that reach what few others do. */

/* A feature is an edge of the bot, or the nearest that one of its comparisons has ever come. */
enum { CG_FEATURES = 1 << 14 };
void cg_focus_learn(const uint32_t *features, size_t count, const uint8_t *text, size_t size);
/* NULL until there has been a game. */
cg_case *cg_focus_case(const cg_game *game);

/* shared.c: a file of that name and size in the engine's folder, mapped. It starts as zeroes.
 * Outside a campaign it is ordinary memory. */
void *cg_shared_memory(const char *name, size_t size);

/* mutator.c: cases, as the texts that an engine holds. */

/* NULL if there is no such game. */
const cg_generator *cg_arena_generator(const char *game);
/* NULL if the text is no case of the game. */
cg_case *cg_arena_parse(const cg_game *game, const uint8_t *text, size_t size);
/* NULL too if a right bot may lose that case. */
cg_case *cg_arena_fair_case(const cg_game *game, const uint8_t *text, size_t size);

#endif
