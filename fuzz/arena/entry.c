/* The arena as a fuzz target: an input is the text of a case, and running it is playing it. */
#include "fuzz/arena/arena.h"
#include "fuzz/inputs/mutator.h"
#include "puzzle/registry.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Tracing comparisons can take most of a game's time, so under libFuzzer few mutants are played so.
 */
enum { TRACED_ONE_IN = 8, MOST_BYTES = 4096 };
/* A weak bot loses thousands of games a second. Its cases are left ever more seldom. */
enum { FIRST_WAIT_US = 10000, LONGEST_WAIT_US = 2000000 };

static struct {
    const cg_game *game;
    cg_mutator *mutator;
    guint64 rule_sets;
    const char *folder; /* NULL outside a campaign */
    cg_arena_counts *counts;
    int verdicts_to; /* a descriptor, or -1 */
    /* The last mutant, which need not be proved fair again. */
    uint8_t mutant[MOST_BYTES];
    size_t mutant_size;
} arena;

static cg_arena_counts *map_counts(const char *folder) {
    static cg_arena_counts unseen;
    g_autofree char *path = folder ? g_build_filename(folder, CG_ARENA_COUNTS, NULL) : NULL;
    int fd = path ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666) : -1;
    if (fd < 0 || posix_fallocate(fd, 0, sizeof unseen) != 0)
        return &unseen;
    void *counts = mmap(NULL, sizeof unseen, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    close(fd);
    return counts == MAP_FAILED ? &unseen : counts;
}

int LLVMFuzzerInitialize(G_GNUC_UNUSED int *argc, G_GNUC_UNUSED char ***argv) {
    const char *name = g_getenv("CGRIG_FUZZ_TARGET"), *rules = g_getenv(CG_ARENA_RULES);
    arena.mutator = cg_mutator_new(name);
    if (!arena.mutator)
        g_error("CGRIG_FUZZ_TARGET names no game");
    arena.game = cg_arena_generator(name)->game;
    arena.rule_sets = rules ? g_ascii_strtoull(rules, NULL, 10) : 1;
    arena.folder = g_getenv(CG_ENGINE_FOLDER);
    arena.counts = map_counts(arena.folder);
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
    if (now < arena.counts->due_us[kind] || cg_position_blame(lost).excuse)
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
    cg_position end = cg_arena_play(instance, rules);
    /* A turn that ends in a forfeit has no answer. */
    int turns = end.turns + (end.faults[0].verdict != NULL);
    arena.counts->games++;
    arena.counts->turns += turns;
    if (arena.verdicts_to >= 0)
        dprintf(arena.verdicts_to, "verdict: %s %d\n", end.step.verdict, turns);
    if (end.step.status == CG_LOST && arena.folder)
        leave_suspect(&end, text, size);
    cg_position_end(&end);
    cg_feedback_pass_on();
}

/* A case that cannot be won is not played. Many a right bot crashes or hangs on one, and the engine
 * would then have to start again. */
int LLVMFuzzerTestOneInput(const uint8_t *text, size_t size) {
    bool is_mutant = size == arena.mutant_size && size && memcmp(text, arena.mutant, size) == 0;
    cg_traces_comparisons = cg_traces_comparisons || !is_mutant;
    g_autoptr(cg_case) instance = cg_arena_parse(arena.game, text, size);
    bool is_fair = instance && (is_mutant || cg_case_is_fair(instance));
    for (cg_rules rules = 0; is_fair && rules < cg_game_rules_count(arena.game); rules++) {
        if (arena.rule_sets >> rules & 1)
            play(instance, rules, text, size);
    }
    /* Until there is a game, the campaign takes the engine to be starting. */
    arena.counts->inputs += arena.counts->games > 0;
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *text, size_t size, size_t capacity, unsigned seed) {
    arena.mutant_size = cg_mutate_input(arena.mutator, text, size, MIN(capacity, MOST_BYTES), seed);
    memcpy(arena.mutant, text, arena.mutant_size);
    cg_traces_comparisons = seed % TRACED_ONE_IN == 0;
    return arena.mutant_size;
}
