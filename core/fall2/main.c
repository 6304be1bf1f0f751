#include "core/fall2/bot.h"

int main(int argc, char **argv) {
    return cg_bot_main(&cg_fall2_bot, argc, argv);
}
