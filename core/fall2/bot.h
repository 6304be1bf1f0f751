/* Our bots for the two episodes. They differ only in whether they let rocks meet. */
#ifndef CG_CORE_FALL2_BOT_H
#define CG_CORE_FALL2_BOT_H

#include "core/bot.h"

extern const cg_bot cg_fall2_bot, cg_fall3_bot;

#endif
