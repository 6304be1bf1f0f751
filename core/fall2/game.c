/* The Fall, Episode 2, behind the common interface. */
#include "core/fall2/bot.h"
#include "core/fall2/referee.h"

static cg_case *parse(cg_reader *reader, cg_error *error) {
    return cg_fall_parse(&cg_fall2_game, reader, error);
}

const cg_game cg_fall2_game = {.name = "fall2",
                               .parse = parse,
                               .features = cg_fall2_features,
                               .bot = &cg_fall2_bot,
                               CG_FALL_GAME};
