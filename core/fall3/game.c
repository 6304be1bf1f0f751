/* The Fall, Episode 3, behind the common interface. */
#include "core/fall2/bot.h"
#include "core/fall2/referee.h"

static cg_case *parse(cg_reader *reader, cg_error *error) {
    return cg_fall_parse(&cg_fall3_game, reader, error);
}

const cg_game cg_fall3_game = {.name = "fall3",
                               .parse = parse,
                               .features = cg_fall3_features,
                               .bot = &cg_fall3_bot,
                               CG_FALL_GAME};
