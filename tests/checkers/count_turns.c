/* count-turns BOT: prints the sum of a bot's instructions over the turns of one generated tunnel,
 * and the seconds that counting them took, for bench/calibration/cost. */
#include "bench/turns/probe.h"
#include "judge/player.h"
#include "puzzle/case_source.h"
#include "runner/process/pause.h"

#include <stdio.h>

static bool count(const cg_player *bot, const cg_game *game, GError **error) {
    cg_recipe recipe = {.generator = cg_generator_of(game), .seed = 1};
    g_autoptr(cg_case) instance = cg_source_of(game)->generate(&recipe, 0, error);
    g_autoptr(cg_pool) referee = instance ? cg_pool_new(game, 1, NULL, NULL, error) : NULL;
    g_autoptr(cg_match) match =
        referee
            ? cg_pool_play(referee, (cg_match_request){.player = bot, .instance = instance}, error)
            : NULL;
    if (!match)
        return false;
    g_autoptr(cg_recording) recording = cg_recording_of(game, match);
    double start = cg_now();
    g_autoptr(cg_probe) probe = cg_probe_new(bot, CG_COUNTS, error);
    g_autoptr(cg_pool) pool =
        probe ? cg_pool_new(recording->head.game, 1, NULL, NULL, error) : NULL;
    g_autoptr(GPtrArray) readings = pool ? cg_probes_play(pool, &probe, 1, recording, error) : NULL;
    if (!readings || !cg_reading_is_whole(readings->pdata[0], bot, recording, error))
        return false;
    long total = 0;
    for (guint turn = 0; turn < recording->count; turn++)
        total += cg_cost_of(readings->pdata[0], turn);
    printf("%ld, %f\n", total, cg_now() - start);
    return true;
}

static void say_nothing(G_GNUC_UNUSED const char *format, ...) {
}

int main(int argc, char **argv) {
    g_autoptr(GError) error = NULL;
    cg_settings settings = {.game = cg_game_named("tunnel"), .file = argv[argc - 1]};
    g_autoptr(cg_player) bot =
        cg_make_player((cg_player_plan){.settings = &settings, .sink.warn = say_nothing}, &error);
    if (bot)
        cg_steady_player(bot);
    if (bot && count(bot, settings.game, &error))
        return 0;
    fprintf(stderr, "%s\n", error->message);
    return 2;
}
