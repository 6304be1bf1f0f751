#include "results/losses.h"

#include <string.h>

enum { CAUSE_BYTES = 200 };

cg_losses cg_losses_new(void) {
    return (cg_losses){.kinds = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                       .named = cg_records_new()};
}

void cg_losses_clear(cg_losses *losses) {
    g_ptr_array_unref(losses->kinds);
    g_ptr_array_unref(losses->named);
}

cg_record *cg_loss_in_brief(const cg_game_result *game) {
    const char *whole = game->why.cause ? game->why.cause : "";
    size_t length = MIN(strcspn(whole, "\n"), CAUSE_BYTES);
    g_autofree char *cause = g_utf8_make_valid(whole, (gssize)length);
    cg_game_result brief = {.game = game->game,
                            .case_name = game->case_name,
                            .checksum = game->checksum,
                            .bot = game->bot,
                            .rules = game->rules,
                            .verdict = game->verdict,
                            .turns = game->turns,
                            .why = {.cause = cause, .excuse = game->why.excuse},
                            .commands.trace = game->commands.trace};
    return cg_record_new(&(cg_record){.type = CG_RECORD_GAME, .game = brief});
}

static void keep_name(cg_losses *losses, const cg_record *record) {
    if (cg_game_is_lost(&record->game) && losses->named->len < CG_LOSSES_NAMED)
        g_ptr_array_add(losses->named, cg_loss_in_brief(&record->game));
}

static bool is_of_kind(const cg_game_result *game, const GPtrArray *kind) {
    const cg_game_result *first = &cg_record_at(kind, 0)->game;
    return game->game == first->game && g_strcmp0(game->verdict, first->verdict) == 0 &&
           g_strcmp0(game->bot, first->bot) == 0 &&
           g_strcmp0(game->bot_version, first->bot_version) == 0 &&
           !game->why.excuse == !first->why.excuse;
}

/* Once the sample is full, a loss replaces one of the largest kind, if that has two more than its
 * own. */
void cg_losses_add(cg_losses *losses, cg_record *record) {
    GPtrArray *own = NULL, *largest = NULL;
    for (guint i = 0; i < losses->kinds->len; i++) {
        GPtrArray *kind = losses->kinds->pdata[i];
        own = is_of_kind(&record->game, kind) ? kind : own;
        largest = largest && largest->len > kind->len ? largest : kind;
    }
    losses->count++;
    if (losses->kept < CG_LOSSES_KEPT) {
        losses->kept++;
    } else if (largest && largest->len > (own ? own->len : 0) + 1) {
        keep_name(losses, cg_record_at(largest, largest->len - 1));
        g_ptr_array_set_size(largest, (int)largest->len - 1);
    } else {
        keep_name(losses, record);
        return;
    }
    if (!own) {
        own = cg_records_new();
        g_ptr_array_add(losses->kinds, own);
    }
    g_ptr_array_add(own, cg_record_ref(record));
}

static void take_turns(const cg_losses *losses, bool findings, GPtrArray *list) {
    for (guint nth = 0; nth < CG_LOSSES_KEPT; nth++) {
        for (guint i = 0; i < losses->kinds->len; i++) {
            const GPtrArray *kind = losses->kinds->pdata[i];
            if (nth < kind->len && cg_shows_finding(cg_record_at(kind, nth)) == findings)
                g_ptr_array_add(list, cg_record_ref(cg_record_at(kind, nth)));
        }
    }
}

GPtrArray *cg_losses_list(const cg_losses *losses) {
    GPtrArray *list = cg_records_new();
    take_turns(losses, true, list);
    take_turns(losses, false, list);
    return list;
}
