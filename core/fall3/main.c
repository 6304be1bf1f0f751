#include "core/fall2/bot.h"

int main(int argc, char **argv) {
    return cg_bot_main(&cg_fall3_bot, argc, argv);
}
