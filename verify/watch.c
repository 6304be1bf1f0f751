/* Runs `verify` again whenever something that it depends on changes. */
#include "verify/verify.h"

#include "base/reads.h"
#include "puzzle/own/puzzle.h"
#include "runner/language/languages.h"
#include "runner/language/source.h"
#include "runner/process/interrupt.h"
#include "runner/process/tool.h"
#include "verify/project.h"

#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Changes are found by looking at the files, which also works where an editor replaces them, or on
 * a shared disk. */
enum { LOOK_MS = 200, STOP_MS = 5000 };

typedef struct watching {
    cg_watch_plan plan;
    cg_project *project; /* as it last could be read, or NULL */
    cg_reads *reads;     /* of the last run */
} watching;

/* Which changes to a file start a new run. */
typedef enum role {
    NAMED,     /* any change, as a setting names the file or its folder of cases */
    IN_PUZZLE, /* a change to a file that the last run read, or a new source or test */
    REGRESSION /* a change after the run, which writes to these itself */
} role;

typedef struct file_stamp {
    role role;
    char stamp[80];
} file_stamp;

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_ino == b->st_ino && a->st_dev == b->st_dev;
}

static bool is_own_output(const watching *w, const struct stat *file) {
    struct stat output;
    return (fstat(STDOUT_FILENO, &output) == 0 && is_same_file(file, &output)) ||
           (fstat(STDERR_FILENO, &output) == 0 && is_same_file(file, &output)) ||
           (w->plan.junit && stat(w->plan.junit, &output) == 0 && is_same_file(file, &output));
}

/* A look is a table from paths to their stamps. A file keeps the role in which it is first seen. */
static void see_file(const watching *w, GHashTable *look, const char *path, role role) {
    struct stat file;
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    if (stat(path, &file) != 0 || is_own_output(w, &file) || g_hash_table_contains(look, whole))
        return;
    file_stamp seen = {.role = role};
    snprintf(seen.stamp, sizeof seen.stamp, "%lu %ld %ld.%ld", (unsigned long)file.st_ino,
             (long)file.st_size, (long)file.st_ctim.tv_sec, file.st_ctim.tv_nsec);
    g_hash_table_insert(look, g_steal_pointer(&whole), g_memdup2(&seen, sizeof seen));
}

/* `path` may be NULL. */
static void see_tree(const watching *w, GHashTable *look, const char *path, role role) {
    if (path && !g_file_test(path, G_FILE_TEST_IS_DIR))
        see_file(w, look, path, role == IN_PUZZLE ? NAMED : role);
    g_autoptr(GPtrArray) files = path ? cg_list_files(path) : NULL;
    for (guint i = 0; files && i < files->len; i++)
        see_file(w, look, files->pdata[i], role);
}

/* `path` may be NULL. */
static void see_bot(const watching *w, GHashTable *look, const char *path) {
    see_tree(w, look, path, NAMED);
    g_auto(cg_source) source = {0};
    if (!path || !cg_language_takes_flags(cg_language_of(path)) ||
        !cg_source_bundle(&source, (cg_bundling){.path = path}, NULL))
        return;
    for (char **file = source.files; file && *file; file++)
        see_file(w, look, *file, NAMED);
}

/* What a command builds the bot from is not known, so all that looks like a source or a build's
 * settings is watched. The command may write such files itself, so only their content counts. */
static void see_sources(GHashTable *look, const char *folder, const char *bot) {
    g_autoptr(GPtrArray) files = cg_list_files(folder);
    g_autofree char *made = bot ? g_canonicalize_filename(bot, NULL) : NULL;
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *whole = g_canonicalize_filename(files->pdata[i], NULL);
        bool is_source =
            cg_language_of(whole) ||
            g_regex_match_simple("\\.(h|hh|hpp|toml|mk)$|/(Makefile|CMakeLists\\.txt)$", whole,
                                 G_REGEX_RAW, 0);
        g_autoptr(GBytes) bytes =
            is_source && g_strcmp0(whole, made) != 0 ? cg_file_bytes(whole, NULL) : NULL;
        if (!bytes)
            continue;
        g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bytes);
        file_stamp seen = {.role = NAMED};
        g_strlcpy(seen.stamp, checksum, sizeof seen.stamp);
        g_hash_table_insert(look, g_steal_pointer(&whole), g_memdup2(&seen, sizeof seen));
    }
}

static GHashTable *look_at_files(watching *w) {
    GHashTable *look = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    cg_project *fresh = cg_read_project(w->plan.project_file, NULL);
    see_file(w, look, w->plan.project_file, NAMED);
    /* It also becomes usable when a file that it names comes. */
    if (fresh) {
        g_hash_table_insert(look, g_strdup("usable"), g_new0(file_stamp, 1));
        g_clear_pointer(&w->project, cg_project_free);
        w->project = fresh;
    }
    const char *bot = w->plan.bot_words[0] || !w->project ? w->plan.bot_words[0] : w->project->bot;
    bool is_made =
        w->project && (w->plan.has_build || (w->project->build && !w->plan.bot_words[0]));
    if (is_made)
        see_sources(look, w->project->folder, bot);
    for (char **word = w->plan.bot_words; *word && !is_made; word++) {
        if (cg_language_of(*word) || g_file_test(*word, G_FILE_TEST_IS_EXECUTABLE))
            see_bot(w, look, *word);
    }
    if (!w->project || !w->project->game)
        return look;
    see_tree(w, look, w->project->regressions, REGRESSION);
    see_bot(w, look, is_made ? NULL : w->project->bot);
    see_tree(w, look, w->project->cases, NAMED);
    if (cg_game_named(w->project->game))
        return look;
    g_autoptr(GPtrArray) places = cg_own_puzzle_places(w->project->game);
    for (guint i = places->len; i--;)
        see_tree(w, look, places->pdata[i], IN_PUZZLE);
    return look;
}

static bool would_be_read(const char *path) {
    return cg_language_of(path) ||
           g_regex_match_simple(
               "\\.(ini|in|out|ans|json|ya?ml)$|/(cases|config)/|(in|out)put[^/]*(/[^/]+)?$", path,
               G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

/* Whether a file of `look` that matters is not in `other`, or is different there. */
static bool has_change(const watching *w, GHashTable *look, GHashTable *other,
                       bool in_regressions) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, look);
    for (void *path, *value; g_hash_table_iter_next(&each, &path, &value);) {
        const file_stamp *seen = value, *there = g_hash_table_lookup(other, path);
        if ((seen->role == REGRESSION) != in_regressions ||
            (there && strcmp(seen->stamp, there->stamp) == 0))
            continue;
        if (seen->role != IN_PUZZLE || cg_was_read(w->reads, path) ||
            (!there && would_be_read(path)))
            return true;
    }
    return false;
}

/* The regressions are held against the look `after` the run, and left out if that is NULL. */
static bool has_changed(watching *w, GHashTable *before, GHashTable *after) {
    g_autoptr(GHashTable) now = look_at_files(w);
    return has_change(w, before, now, false) || has_change(w, now, before, false) ||
           (after && (has_change(w, after, now, true) || has_change(w, now, after, true)));
}

/* An editor may save in several steps, so this waits until two looks agree. */
static bool wait_until_still(watching *w, GError **error) {
    for (;;) {
        g_autoptr(GHashTable) before = look_at_files(w);
        if (!cg_poll(NULL, 0, LOOK_MS, error))
            return false;
        if (!has_changed(w, before, before))
            return true;
    }
}

static void listen_for_reads(watching *w, GHashTable *look) {
    g_clear_pointer(&w->reads, cg_reads_free);
    w->reads = cg_reads_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, look);
    for (void *path, *seen; g_hash_table_iter_next(&each, &path, &seen);) {
        if (((file_stamp *)seen)->role == IN_PUZZLE)
            cg_reads_listen(w->reads, path);
    }
}

/* Runs `verify` and returns at the next change, which ends a run that is still going. */
static bool run_until_change(watching *w, GError **error) {
    g_autoptr(GHashTable) before = look_at_files(w);
    listen_for_reads(w, before);
    g_autoptr(cg_tool) run = cg_tool_start((cg_command){.argv = (const char *const *)w->plan.argv,
                                                        .shown = true,
                                                        .pauses_itself = true},
                                           error);
    if (!run)
        return false;
    while (!run->done) {
        bool going = cg_tool_wait(run, LOOK_MS, error);
        cg_reads_collect(w->reads);
        if (!going || has_changed(w, before, NULL)) {
            cg_tool_stop(run, SIGTERM, STOP_MS);
            return going;
        }
    }
    g_autoptr(GHashTable) after = look_at_files(w);
    w->plan.sink.warn("watching for changes; Ctrl-C ends this");
    while (!has_changed(w, before, after)) {
        if (!cg_poll(NULL, 0, LOOK_MS, error))
            return false;
    }
    return true;
}

void cg_watch(cg_watch_plan plan, GError **error) {
    watching w = {.plan = plan};
    while (run_until_change(&w, error) && wait_until_still(&w, error))
        plan.sink.warn("a file has changed, so verifying again");
    g_clear_pointer(&w.project, cg_project_free);
    g_clear_pointer(&w.reads, cg_reads_free);
}
