#include "core/tunnel/bot.h"

int main(int argc, char **argv) {
    return cg_bot_main(&cg_tunnel_bot, argc, argv);
}
