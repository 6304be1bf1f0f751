#include "bench/contest/contest.h"
#include "cli/commands/commands.h"
#include "judge/record.h"
#include "results/json.h"

#include <string.h>

static char *page_path;
static const GOptionEntry options[] = {
    CLI_VALUE("html", &page_path, "OUT", "Also write one self-contained page"),
    G_OPTION_ENTRY_NULL};

/* Under --json the games wait in a file, so that they can leave in the single run's order. */
typedef struct spool {
    FILE *file;
    GArray *lines;
    GHashTable *runs; /* a run's id -> its place among the others */
} spool;

typedef struct spooled {
    long run, index, offset;
} spooled;

static void spool_game(cg_record *record, void *data) {
    spool *games = data;
    const char *run = record->game.run ? record->game.run : "";
    if (!g_hash_table_contains(games->runs, run))
        g_hash_table_insert(games->runs, g_strdup(run),
                            GUINT_TO_POINTER(g_hash_table_size(games->runs)));
    spooled line = {.run = GPOINTER_TO_UINT(g_hash_table_lookup(games->runs, run)),
                    .index = record->game.index,
                    .offset = ftell(games->file)};
    g_array_append_val(games->lines, line);
    cg_game_set_shard(record, CG_WHOLE_RUN);
    cg_record_write(record, games->file);
}

static int compare_spooled(const void *first, const void *second) {
    const spooled *a = first, *b = second;
    return a->run != b->run ? (a->run > b->run) - (a->run < b->run)
                            : (a->index > b->index) - (a->index < b->index);
}

static bool print_spool(const spool *games, GError **error) {
    g_autofree char *line = NULL;
    size_t capacity = 0;
    g_array_sort(games->lines, compare_spooled);
    for (guint i = 0; i < games->lines->len; i++) {
        long offset = g_array_index(games->lines, spooled, i).offset;
        if (ferror(games->file) || fseek(games->file, offset, SEEK_SET) != 0)
            return cg_throw_errno(error, "cannot use a temporary file");
        if (getline(&line, &capacity, games->file) < 0)
            return cg_throw_errno(error, "cannot use a temporary file");
        fputs(line, stdout);
    }
    return cli_output_ok(error);
}

static void read_path(cg_results *results, const char *path) {
    bool piped = strcmp(path, "-") == 0;
    g_autoptr(FILE) file = piped ? NULL : fopen(path, "re");
    if (piped || file)
        cg_results_read(results, piped ? stdin : file, piped ? "<stdin>" : path);
    else
        g_ptr_array_add(results->problems, g_strdup_printf("%s: %s", path, g_strerror(errno)));
}

/* A record of an unknown type is a result only if it shows a finding. */
static bool holds_results(const cg_results *results) {
    for (guint i = 0; i < results->others->len; i++) {
        const cg_record *record = cg_record_at(results->others, i);
        if (record->type != CG_RECORD_OTHER || cg_shows_finding(record))
            return true;
    }
    return results->tallies->len > 0;
}

int cli_report(char **args) {
    cli_words words = cli_parse(
        &(cli_syntax){.operands = "FILE...",
                      .summary = "Merge saved --json results into one summary or page. A FILE may "
                                 "be - for standard input.",
                      .examples = "  cgrig judge chase --bot my_bot.py --json > results.jsonl\n  "
                                  "cgrig report results.jsonl --html report.html",
                      .options = {options, cli_json_option}},
        args);
    cli_expect_operands(words.operands, 1, G_MAXUINT, "a FILE of results");
    g_autoptr(GError) error = NULL;
    g_autoptr(cg_results) results = cg_results_new();
    g_autoptr(FILE) file = cli_json ? tmpfile() : NULL;
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(spooled));
    g_autoptr(GHashTable) runs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    spool games = {.file = file, .lines = lines, .runs = runs};
    if (cli_json && !file) {
        cg_set_errno(&error, "cannot make a temporary file");
        return cli_fail(error);
    }
    results->on_game = cli_json ? spool_game : NULL;
    results->data = &games;
    for (char **path = words.operands; *path; path++)
        read_path(results, *path);
    cg_merge_matches(results);
    cg_results_finish(results);
    cg_load_replays(results);
    bool empty = !holds_results(results);
    if (empty && !results->problems->len)
        g_ptr_array_add(results->problems, g_strdup("these files hold no results"));
    if (!print_spool(&games, &error))
        return cli_fail(error);
    int code = cli_view_results(results, false);
    if (!page_path || (empty && !results->recorded_problems->len))
        return code;
    if (!cli_write_html(results, page_path, &error))
        return cli_fail(error);
    cli_warn("wrote %s", page_path);
    return code;
}
