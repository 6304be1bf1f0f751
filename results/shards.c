#include "results/shards.h"

enum { MOST_LISTED = 12 };

typedef struct part {
    long games, repeats, summaries, promised;
} part;

typedef struct run {
    char *id;
    const cg_game *game;
    int count;
    GHashTable *parts; /* shard number -> part */
} run;

struct cg_shards {
    GTree *runs;       /* "RUN/COUNT" -> run */
    GHashTable *games; /* a fingerprint of each game added */
};

bool cg_shard_parse(const char *text, cg_shard *shard) {
    g_auto(GStrv) halves = g_strsplit(text, "/", 2);
    guint64 number, count;
    if (g_strv_length(halves) != 2)
        return false;
    if (!g_ascii_string_to_unsigned(halves[1], 10, 1, CG_MAX_SHARDS, &count, NULL))
        return false;
    if (!g_ascii_string_to_unsigned(halves[0], 10, 1, count, &number, NULL))
        return false;
    *shard = (cg_shard){.number = (int)number, .count = (int)count};
    return true;
}

static void free_run(void *data) {
    run *old = data;
    g_hash_table_unref(old->parts);
    g_free(old->id);
    g_free(old);
}

cg_shards *cg_shards_new(void) {
    cg_shards *shards = g_new(cg_shards, 1);
    *shards = (cg_shards){.runs = g_tree_new_full(cg_compare_keys, NULL, g_free, free_run),
                          .games = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return shards;
}

void cg_shards_free(cg_shards *shards) {
    g_tree_unref(shards->runs);
    g_hash_table_unref(shards->games);
    g_free(shards);
}

static part *part_of(cg_shards *shards, const cg_game *game, const char *id,
                     const char *shard_text) {
    cg_shard shard;
    if (!id || !shard_text || !cg_shard_parse(shard_text, &shard))
        return NULL;
    g_autofree char *key = g_strdup_printf("%s/%d", id, shard.count);
    run *whole = g_tree_lookup(shards->runs, key);
    if (!whole) {
        whole = g_new(run, 1);
        *whole = (run){.id = g_strdup(id),
                       .game = game,
                       .count = shard.count,
                       .parts = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
        g_tree_insert(shards->runs, g_steal_pointer(&key), whole);
    }
    void *number = GINT_TO_POINTER(shard.number);
    if (!g_hash_table_contains(whole->parts, number))
        g_hash_table_insert(whole->parts, number, g_new0(part, 1));
    return g_hash_table_lookup(whole->parts, number);
}

bool cg_shards_add_game(cg_shards *shards, const cg_game_result *game) {
    part *in = part_of(shards, game->game, game->run, game->shard);
    if (!in)
        return true;
    bool fresh = g_hash_table_add(shards->games,
                                  g_strdup_printf("%s %ld %ld %x %s %s", game->run, game->index,
                                                  game->repeat, g_str_hash(game->case_name),
                                                  game->checksum, game->rules ? game->rules : ""));
    in->games++;
    in->repeats += !fresh;
    return fresh;
}

void cg_shards_add_cut_game(cg_shards *shards, const cg_game_result *game) {
    part_of(shards, game->game, game->run, game->shard);
}

static void promise(part *in, long games) {
    if (in) {
        in->summaries++;
        in->promised += CLAMP(games, 0, G_MAXINT32);
    }
}

void cg_shards_add_summary(cg_shards *shards, const cg_summary *summary) {
    promise(part_of(shards, summary->game, summary->run, summary->shard), summary->games);
    for (guint i = 0; summary->runs && i < summary->runs->len; i++) {
        cg_count merged = g_array_index(summary->runs, cg_count, i);
        promise(part_of(shards, summary->game, merged.name, CG_WHOLE_RUN), merged.count);
    }
}

static long games_counted(const run *whole) {
    g_autoptr(GList) parts = g_hash_table_get_values(whole->parts);
    long games = 0;
    for (const GList *each = parts; each; each = each->next) {
        const part *in = each->data;
        games += in->games - in->repeats;
    }
    return games;
}

void cg_shards_count_runs(const cg_shards *shards, cg_record *summary) {
    GArray *runs = summary->summary.runs = cg_record_array(summary, sizeof(cg_count));
    cg_count *last = NULL;
    /* The tree's order puts side by side the ways in which one run was split. */
    for (GTreeNode *node = g_tree_node_first(shards->runs); node; node = g_tree_node_next(node)) {
        const run *whole = g_tree_node_value(node);
        if (whole->game != summary->summary.game)
            continue;
        if (!last || g_strcmp0(last->name, whole->id) != 0) {
            g_array_append_vals(runs, &(cg_count){.name = cg_record_text(summary, whole->id)}, 1);
            last = &g_array_index(runs, cg_count, runs->len - 1);
        }
        last->count += games_counted(whole);
    }
}

static bool is_missing(const part *in) {
    return !in;
}

static bool is_repeated(const part *in) {
    return in && in->repeats;
}

static bool is_cut_off(const part *in) {
    return in && (!in->summaries || in->games < in->promised);
}

static void list_shards(const run *whole, bool (*is)(const part *in), const char *what,
                        GPtrArray *problems) {
    g_autoptr(GString) list = g_string_new("");
    int found = 0;
    for (int number = 1; number <= whole->count && found <= MOST_LISTED; number++) {
        if (!is(g_hash_table_lookup(whole->parts, GINT_TO_POINTER(number))))
            continue;
        if (++found > MOST_LISTED)
            g_string_append(list, " and more");
        else
            g_string_append_printf(list, "%s%d/%d", found > 1 ? ", " : "", number, whole->count);
    }
    if (found && whole->count == 1)
        g_ptr_array_add(problems, g_strdup_printf("%s: a run is %s", whole->game->name, what));
    else if (found)
        g_ptr_array_add(problems, g_strdup_printf("%s: shard%s %s %s %s", whole->game->name,
                                                  found > 1 ? "s" : "", list->str,
                                                  found > 1 ? "are" : "is", what));
}

static gboolean check_run(G_GNUC_UNUSED void *key, void *whole, void *problems) {
    list_shards(whole, is_missing, "missing", problems);
    list_shards(whole, is_repeated, "repeated: each game is counted once, as it first appears",
                problems);
    list_shards(whole, is_cut_off, "cut off: games, or the summary that ends a run, are not there",
                problems);
    return FALSE;
}

void cg_shards_check(const cg_shards *shards, GPtrArray *problems) {
    g_tree_foreach(shards->runs, check_run, problems);
}
