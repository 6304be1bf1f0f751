/* The arena as a fuzz target: an input is the text of a case, and running it is playing it. */
#include "fuzz/arena/arena.h"
#include "fuzz/inputs/mutator.h"
#include "puzzle/registry.h"

#include <string.h>

#include <unistd.h>

/* A weak bot loses thousands of games a second. Its cases are left ever more seldom. */
enum { FIRST_WAIT_US = 10000, LONGEST_WAIT_US = 2000000 };

static struct {
    const cg_game *game;
    cg_mutator *mutator;
    cg_rules first_rules;
    int rule_sets;
    const char *folder; /* NULL outside a campaign */
    cg_arena_counts *counts;
    int verdicts_to; /* a descriptor, or -1 */
} arena;

int LLVMFuzzerInitialize(G_GNUC_UNUSED int *argc, G_GNUC_UNUSED char ***argv) {
    const char *name = g_getenv("CGRIG_FUZZ_TARGET"), *rules = g_getenv(CG_ARENA_RULES);
    arena.mutator = cg_mutator_new(name);
    if (!arena.mutator)
        g_error("CGRIG_FUZZ_TARGET names no game");
    arena.game = cg_arena_generator(name)->game;
    bool takes_all = g_strcmp0(rules, CG_ARENA_ALL_RULES) == 0;
    arena.first_rules = rules && !takes_all ? (cg_rules)g_ascii_strtoull(rules, NULL, 10) : 0;
    arena.rule_sets = takes_all ? cg_game_rules_count(arena.game) : 1;
    arena.folder = g_getenv(CG_ENGINE_FOLDER);
    arena.counts = cg_shared_memory(CG_ARENA_COUNTS, sizeof *arena.counts);
    arena.verdicts_to = g_getenv(CG_ARENA_SAYS) ? dup(STDOUT_FILENO) : -1;
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *build = g_path_get_dirname(program);
    g_autofree char *bot = g_build_filename(build, "bot.so", NULL);
    cg_streams_open();
    cg_image_load(bot);
    cg_heap_keep();
    cg_process_keep();
    cg_feedback_open();
    return 0;
}

static int number_of_verdict(const char *verdict) {
    int number = 0;
    while (number < CG_MOST_VERDICTS - 1 &&
           g_strcmp0(cg_game_verdict(arena.game, number), verdict) != 0)
        number++;
    return number;
}

/* Whose fault a loss is may take long to tell, so that is asked only of one that would be left. */
static void leave_suspect(const cg_position *lost, const uint8_t *text, size_t size) {
    const char *verdict = lost->step.verdict;
    int kind = number_of_verdict(verdict);
    gint64 now = g_get_monotonic_time();
    if (now < arena.counts->due_us[kind] || cg_position_blame(lost, 0).excuse)
        return;
    long left = ++arena.counts->left[kind];
    arena.counts->due_us[kind] = now + MIN(FIRST_WAIT_US * left * left, LONGEST_WAIT_US);
    g_autofree char *draft = g_build_filename(arena.folder, "suspect", NULL);
    g_autofree char *path = g_strdup_printf("%s/" CG_FAILED_FOLDER "/" CG_LOST_PREFIX "%ld-%s",
                                            arena.folder, left, verdict);
    /* If the case cannot be left, the engine must not go on as if it had been won. */
    if (!g_file_set_contents_full(draft, (const char *)text, (gssize)size, G_FILE_SET_CONTENTS_NONE,
                                  0666, NULL) ||
        rename(draft, path) != 0)
        abort();
}

static void play(const cg_case *instance, cg_rules rules, const uint8_t *text, size_t size) {
    size_t kept = MIN(size, CG_MOST_CASE_BYTES);
    memcpy(arena.counts->in_hand, text, kept);
    arena.counts->in_hand_size = kept;
    cg_position end = cg_arena_play(instance, rules);
    arena.counts->in_hand_size = 0;
    /* A turn that ends in a forfeit has no answer. */
    int turns = end.turns + (end.faults[0].verdict != NULL);
    arena.counts->games++;
    arena.counts->turns += turns;
    if (arena.verdicts_to >= 0)
        dprintf(arena.verdicts_to, "verdict: %s %d\n", end.step.verdict, turns);
    if (end.step.status == CG_LOST && arena.folder)
        leave_suspect(&end, text, size);
    cg_position_end(&end);
    cg_feedback_pass_on(text, size);
}

/* An input is one game, so among several rule sets its text chooses one. */
static cg_rules rules_for(const uint8_t *text, size_t size) {
    uint32_t hash = 0;
    for (size_t i = 0; arena.rule_sets > 1 && i < size; i++)
        hash = (hash + text[i]) * 0x9E3779B1U;
    return arena.first_rules + (int)(hash >> 16) % arena.rule_sets;
}

/* A case that cannot be won is not played, though proving that only after a loss would save the
 * proof. Many a right bot crashes or hangs on such a case, and the engine would then have to start
 * again. */
int LLVMFuzzerTestOneInput(const uint8_t *text, size_t size) {
    g_autoptr(cg_case) instance = cg_arena_fair_case(arena.game, text, size);
    if (instance)
        play(instance, rules_for(text, size), text, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *text, size_t size, size_t capacity, unsigned seed) {
    return cg_mutate_input(arena.mutator, text, size, capacity, seed);
}
