/* Keeps the latest cases that reached the bot's rarest features, for the mutator to start from.
 *
 * An engine spreads its time over a corpus in which most cases differ only in how long the bot's
 * loops ran. The code behind the most conditions is what the fewest games reach, so half of the
 * mutants are made from the cases here, as `stress --guided` makes all of its own. Always taking
 * the latest case keeps the parts that do not matter changing. */
#include "fuzz/arena/arena.h"

#include <string.h>

enum { KEPT = 16 };

/* AFL++ mutates in one process and plays in another, so this is in a file that both map. */
typedef struct focus {
    /* Games that reached each feature, and mutants that were made for it. The second count keeps a
     * feature that no mutant reaches again from being chosen for ever. */
    uint32_t uses[CG_FEATURES];
    struct kept {
        uint32_t feature, size;
        uint8_t text[CG_MOST_CASE_BYTES];
    } cases[KEPT];
} focus;

static focus *shared_focus(void) {
    static focus *shared;
    return shared = shared ? shared : cg_shared_memory("focus", sizeof *shared);
}

void cg_focus_learn(const uint32_t *features, size_t count, const uint8_t *text, size_t size) {
    focus *f = shared_focus();
    if (!count || size > CG_MOST_CASE_BYTES)
        return;
    uint32_t rarest = features[0];
    for (size_t i = 0; i < count; i++) {
        f->uses[features[i]] += f->uses[features[i]] < UINT32_MAX;
        rarest = f->uses[features[i]] < f->uses[rarest] ? features[i] : rarest;
    }
    struct kept *place = f->cases;
    for (struct kept *each = f->cases; each < f->cases + KEPT; each++) {
        if (!each->size || each->feature == rarest) {
            place = each;
            break;
        }
        place = f->uses[each->feature] > f->uses[place->feature] ? each : place;
    }
    if (place->size && f->uses[place->feature] < f->uses[rarest])
        return;
    place->feature = rarest;
    place->size = (uint32_t)size;
    memcpy(place->text, text, size);
}

cg_case *cg_focus_case(const cg_game *game) {
    focus *f = shared_focus();
    const struct kept *rarest = f->cases;
    for (const struct kept *each = f->cases; each < f->cases + KEPT && each->size; each++)
        rarest = f->uses[each->feature] < f->uses[rarest->feature] ? each : rarest;
    f->uses[rarest->feature]++;
    return cg_arena_parse(game, rarest->text, rarest->size);
}
