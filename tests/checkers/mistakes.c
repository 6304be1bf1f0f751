/* Reads `judge --json`, and plays each mistake's better line under the plain twins alone. It exits
 * with 1 if a loss has no mistake, or one that does not hold. */
#include "base/json.h"
#include "core/case.h"
#include "core/chase/case.h"
#include "core/chase/plain.h"
#include "core/tunnel/case.h"
#include "core/tunnel/plain.h"
#include "puzzle/registry.h"

#include <stdlib.h>
#include <string.h>

static bool plain_chase_is_won(const cg_case *instance, bool referee, const GPtrArray *answers) {
    static const int steps[] = {-CG_PLAIN_MAZE_SIDE, CG_PLAIN_MAZE_SIDE, -1, 1};
    static const char letters[] = "UDLR";
    cg_plain_maze maze = cg_plain_maze_of(cg_maze_of(instance));
    for (int turn = 1; turn <= (int)MIN(answers->len, CG_CHASE_MAX_TURNS); turn++) {
        maze.player += steps[strchr(letters, *(char *)answers->pdata[turn - 1]) - letters];
        int gap = abs(maze.player - maze.sus);
        if (!maze.open[maze.player])
            return false;
        if (gap == 1 || gap == CG_PLAIN_MAZE_SIDE)
            return turn == (int)answers->len;
        if ((referee ? turn : turn - 1) % maze.k == 0)
            maze.sus = cg_chase_flee_plain(&maze);
    }
    return false;
}

static bool plain_tunnel_is_won(const cg_tunnel *tunnel, const GPtrArray *answers) {
    g_autofree cg_point *path = g_new(cg_point, (gsize)tunnel->width * (gsize)tunnel->height);
    int turns =
        cg_tunnel_route_plain(cg_tunnel_rooms(tunnel), tunnel->start, tunnel->exit_x, path).turns;
    bool won = turns == (int)answers->len;
    for (int turn = 0; won && turn < turns; turn++) {
        g_autofree char *room = g_strdup_printf("%d %d", path[turn].x, path[turn].y);
        won = strcmp(room, answers->pdata[turn]) == 0;
    }
    return won;
}

static bool better_line_wins(const json_t *game, const json_t *mistake) {
    g_autoptr(GPtrArray) answers = g_ptr_array_new_with_free_func(g_free);
    cg_read_texts(json_object_get(game, "answers"), answers);
    g_ptr_array_set_size(answers, (int)cg_int_of(mistake, "turn") - 1);
    cg_read_texts(json_object_get(mistake, "better"), answers);
    const char *text = cg_text_of(game, "text");
    cg_error error;
    g_autoptr(cg_case) instance = cg_case_parse(cg_any_game(NULL), text, strlen(text), &error);
    if (strcmp(instance->game->name, "tunnel") == 0)
        return plain_tunnel_is_won(cg_as_tunnel(instance), answers);
    return plain_chase_is_won(instance, strcmp(cg_text_of(game, "rules"), "referee") == 0, answers);
}

int main(void) {
    long losses = 0, won = 0, too_late = 0;
    for (json_t *record; (record = json_loadf(stdin, JSON_DISABLE_EOF_CHECK, NULL));
         json_decref(record)) {
        const json_t *mistake = json_object_get(record, "mistake");
        if (!json_object_get(record, "cause") || json_object_get(record, "excuse"))
            continue;
        losses++;
        if (json_array_size(json_object_get(mistake, "better")))
            won += better_line_wins(record, mistake);
        else
            too_late += strstr(cg_text_of(mistake, "why"), "too few turns were left") != NULL;
    }
    printf("| Lost games | %ld |\n| The answers before the mistake are followed by `better`, and "
           "the plain twin wins | %ld |\n"
           "| Too few turns were left | %ld |\n",
           losses, won, too_late);
    return !won || won + too_late != losses;
}
