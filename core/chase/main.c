#include "core/chase/bot.h"

int main(int argc, char **argv) {
    return cg_bot_main(&cg_chase_bot, argc, argv);
}
