/* The reference bot for tunnel. */
#ifndef CG_CORE_TUNNEL_BOT_H
#define CG_CORE_TUNNEL_BOT_H

#include "core/bot.h"

extern const cg_bot cg_tunnel_bot;

#endif
