/* The best score that a project has seen on each case. They are kept in .cgrig/best/GAME.txt, which
 * only ever gains lines, so that runs side by side lose none. */
#ifndef CG_JUDGE_BEST_H
#define CG_JUDGE_BEST_H

#include "results/sink.h"

typedef struct cg_best_scores cg_best_scores;

/* `folder` is the one that has .cgrig. Nothing is read before the first game with a score. */
cg_best_scores *cg_best_scores_new(const char *folder, cg_sink sink);
void cg_best_scores_free(cg_best_scores *best);

/* Sets the game's `best_score` and `is_new_best`, and keeps its score if that is the best. */
void cg_best_scores_note(cg_best_scores *best, cg_game_result *game);

#endif
