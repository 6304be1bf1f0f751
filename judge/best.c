#include "judge/best.h"

#include "base/escape.h"
#include "base/files.h"
#include "base/text.h"

#include <string.h>

struct cg_best_scores {
    const char *folder;
    cg_sink sink;
    GHashTable *scores; /* a case's checksum -> double; NULL until the file has been read */
    FILE *file;         /* NULL if it cannot be written */
};

cg_best_scores *cg_best_scores_new(const char *folder, cg_sink sink) {
    return g_memdup2(&(cg_best_scores){.folder = folder, .sink = sink}, sizeof(cg_best_scores));
}

void cg_best_scores_free(cg_best_scores *best) {
    g_clear_pointer(&best->scores, g_hash_table_unref);
    if (best->file)
        fclose(best->file);
    g_free(best);
}

/* Says whether it is the first score of its case, or better than all before. */
static bool keep(const cg_best_scores *best, const cg_game *game, const char *checksum,
                 double score) {
    const double *known = g_hash_table_lookup(best->scores, checksum);
    if (known && (game->lower_score_is_better ? score >= *known : score <= *known))
        return false;
    g_hash_table_insert(best->scores, g_strdup(checksum), g_memdup2(&score, sizeof score));
    return true;
}

/* Returns whether the last line has its end. */
static bool read_scores(const cg_best_scores *best, const cg_game *game, const char *path) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &bytes, &size, NULL))
        return true;
    g_autoptr(GString) text = cg_plain_text(bytes, size);
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    for (char **line = lines; *line; line++) {
        char *number = strchr(g_strstrip(*line), ' '), *end = NULL;
        double score = number ? g_ascii_strtod(number, &end) : NAN;
        if (isfinite(score) && end > number && !*end) {
            *number = '\0';
            keep(best, game, *line, score);
        } else if (**line) {
            best->sink.warn(
                "%s:%td: warning: this line is passed over: expected a case's checksum and a score",
                path, line - lines + 1);
        }
    }
    return !text->len || g_str_has_suffix(text->str, "\n");
}

static void open_file(cg_best_scores *best, const cg_game *game) {
    best->scores = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_free(cg_state_folder_in(best->folder, "best", NULL));
    g_autofree char *word = cg_file_word(game->name);
    g_autofree char *path = g_strdup_printf("%s/.cgrig/best/%s.txt", best->folder, word);
    bool is_whole = read_scores(best, game, path);
    best->file = fopen(path, "ae");
    if (!best->file)
        best->sink.warn("warning: the best scores are not kept: %s: %s", path, g_strerror(errno));
    else if (!is_whole)
        fputc('\n', best->file);
}

void cg_best_scores_note(cg_best_scores *best, cg_game_result *game) {
    bool counts = cg_game_score_counts(game);
    if (!best->scores && !counts)
        return;
    if (!best->scores)
        open_file(best, game->game);
    bool is_known = g_hash_table_contains(best->scores, game->checksum);
    bool is_best = counts && keep(best, game->game, game->checksum, game->score);
    const double *score = g_hash_table_lookup(best->scores, game->checksum);
    game->best_score = score ? *score : NAN;
    game->is_new_best = is_best && is_known;
    if (!is_best || !best->file)
        return;
    fprintf(best->file, "%s %.17g\n", game->checksum, game->score);
    if (fflush(best->file) != 0) {
        best->sink.warn("warning: the best scores are not kept: %s", g_strerror(errno));
        fclose(g_steal_pointer(&best->file));
    }
}
