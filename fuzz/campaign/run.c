#include "fuzz/campaign/run.h"

#include "base/files.h"
#include "base/text.h"
#include "fuzz/campaign/corpus.h"
#include "runner/process/pause.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define RUNS "runs"

enum { STOP_MS = 15000, SHORT_STOP_MS = 500, LOG_TAIL = 1500 };

/* Takes the folder and its lock. */
static cg_engine_run *new_run(const cg_campaign *campaign, cg_fuzz_target *target,
                              const cg_engine *engine, char *folder, int lock) {
    cg_engine_run *run = g_new(cg_engine_run, 1);
    *run = (cg_engine_run){.campaign = campaign,
                           .target = target,
                           .engine = engine,
                           .folder = folder,
                           .lock = lock,
                           .log = g_string_new(""),
                           .paused_before_us = cg_paused_us(),
                           .taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return run;
}

/* It is locked before it gets a name that another campaign would look at. */
static char *new_folder(const char *parent, int *lock, GError **error) {
    if (!cg_make_folder(parent, error))
        return NULL;
    g_autofree char *hidden = cg_hidden_new(parent, true, lock, error);
    if (!hidden)
        return NULL;
    g_autofree char *folder = g_build_filename(parent, strrchr(hidden, '-') + 1, NULL);
    if (rename(hidden, folder) == 0)
        return g_steal_pointer(&folder);
    cg_set_errno(error, folder);
    close(*lock);
    return NULL;
}

cg_engine_run *cg_engine_run_start(const cg_campaign *campaign, cg_fuzz_target *target,
                                   const cg_engine *engine, double seconds, unsigned seed,
                                   GError **error) {
    g_autofree char *parent = cg_campaign_folder(campaign, RUNS, target);
    int lock;
    char *folder = new_folder(parent, &lock, error);
    if (!folder)
        return NULL;
    g_autoptr(cg_engine_run) run = new_run(campaign, target, engine, folder, lock);
    run->is_taken_in = true;
    g_autofree char *failed = g_build_filename(folder, CG_FAILED_FOLDER, NULL);
    if (!cg_make_folder(failed, error))
        return NULL;
    const char *words = target->dictionary;
    g_autofree char *dictionary = words ? g_build_filename(folder, "dictionary", NULL) : NULL;
    if (words && !cg_file_save(dictionary, words, strlen(words), error))
        return NULL;
    g_autofree char *corpus = cg_campaign_folder(campaign, "corpus", target);
    run->tool =
        engine->start(&(cg_engine_plan){.target = target,
                                        .corpus = corpus,
                                        .folder = folder,
                                        .dictionary = dictionary,
                                        .most_seconds = (int)seconds + 2 * CG_ENGINE_START_SECONDS,
                                        .seed = seed},
                      error);
    run->is_taken_in = !run->tool;
    return run->tool ? g_steal_pointer(&run) : NULL;
}

cg_fuzz_result cg_engine_run_look(cg_engine_run *run) {
    if (run->tool) {
        g_string_free(run->log, TRUE);
        run->log = cg_tool_output(run->tool, STDOUT_FILENO);
    }
    cg_fuzz_result result = {0};
    if (run->target->kind->count)
        run->target->kind->count(run->folder, &result);
    else
        result.execs = run->engine->execs(run->folder, run->log->str);
    return result;
}

/* An engine ends after the input in hand, which may be one that hangs, and then prints its counts.
 * That is not waited for as long if the target can finish the input itself. */
void cg_engine_run_stop(cg_engine_run *run) {
    run->ended_itself = run->tool->done && cg_paused_us() == run->paused_before_us;
    run->status = run->tool->status;
    cg_tool_stop(run->tool, run->engine->stop_signal,
                 run->target->kind->finish_input ? SHORT_STOP_MS : STOP_MS);
    cg_engine_run_look(run);
    g_clear_pointer(&run->tool, cg_tool_free);
}

/* libFuzzer writes a failure as it dies, so that is read only once it has been stopped. */
static void list_failed(cg_engine_run *run, cg_yield yield) {
    g_autofree char *folder = g_build_filename(run->folder, CG_FAILED_FOLDER, NULL);
    g_autoptr(GPtrArray) paths = cg_list_files(folder);
    for (guint i = 0; i < paths->len; i++) {
        const char *name = strrchr(paths->pdata[i], '/') + 1;
        bool is_fatal = !g_str_has_prefix(name, CG_LOST_PREFIX);
        if (g_str_has_prefix(name, "slow-unit-") || (is_fatal && run->tool))
            continue;
        g_ptr_array_add(g_str_has_prefix(name, "timeout-") ? yield.slow : yield.failures,
                        g_strdup(paths->pdata[i]));
        if (is_fatal && !run->last_failure)
            run->last_failure = g_strdup(paths->pdata[i]);
    }
}

/* AFL++ makes a file before it writes to it. */
static bool take(const cg_engine_run *run, const char *path) {
    struct stat file;
    return !g_hash_table_contains(run->taken, path) && stat(path, &file) == 0 &&
           (file.st_size || !run->tool) && g_hash_table_add(run->taken, g_strdup(path));
}

static char *log_without_colours(const cg_engine_run *run) {
    g_autoptr(GRegex) colour = g_regex_new("\\x1b[[(][0-9;?]*[A-Za-z]|\\x0f", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(colour, run->log->str, -1, 0, "", 0, NULL);
}

/* Three kinds of input count only if they fail again. A slow one may have been held up by the
 * machine. One that has no log is from an earlier campaign, and the target may have been mended
 * since. And a seed that fails under AFL++ alone shows a target that does not suit that engine. */
static bool examine_all(const cg_engine_run *run, const GPtrArray *paths, bool were_slow,
                        GHashTable *met, GError **error) {
    g_autofree char *seeds = g_build_filename(run->folder, CG_SEEDS_FOLDER, NULL);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (!take(run, path))
            continue;
        bool must_repeat = were_slow || !run->log->len || g_str_has_prefix(path, seeds);
        g_autofree char *log = must_repeat ? NULL : log_without_colours(run);
        cg_suspect suspect = {.path = path, .log = log, .was_slow = were_slow};
        if (!run->target->kind->examine(run->campaign, run->target, suspect, met, error))
            return false;
    }
    return true;
}

bool cg_engine_run_take_in(cg_engine_run *run, GHashTable *met, GError **error) {
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) failures = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) slow = g_ptr_array_new_with_free_func(g_free);
    cg_yield yield = {.inputs = inputs, .failures = failures, .slow = slow};
    list_failed(run, yield);
    if (run->engine->list)
        run->engine->list(run->folder, run->log->str, yield);
    g_autofree char *corpus = cg_campaign_folder(run->campaign, "corpus", run->target);
    for (guint i = 0; i < inputs->len; i++) {
        if (take(run, inputs->pdata[i]) && !cg_corpus_add_file(corpus, inputs->pdata[i], error))
            return false;
    }
    if (met && !examine_all(run, failures, false, met, error))
        return false;
    if (met && !examine_all(run, slow, true, met, error))
        return false;
    run->is_taken_in = !run->tool && (met || failures->len + slow->len == 0);
    return true;
}

/* The lines that name a cause may come long before the end of the log. */
bool cg_engine_run_fail(const cg_engine_run *run, bool ran_nothing, GError **error) {
    g_autofree char *plain = log_without_colours(run);
    const char *tail = plain + strlen(plain) - MIN(strlen(plain), LOG_TAIL);
    g_auto(GStrv) lines =
        cg_matches("(?m)^.*(?:ABORT|ERROR|FATAL|OS message|invalid option|error while).*$", plain);
    g_autoptr(GString) causes = g_string_new("");
    for (char **line = lines; *line && causes->len < LOG_TAIL; line++)
        g_string_append_printf(causes, "%s\n", g_strstrip(*line));
    g_autofree char *how = cg_describe_status(run->status);
    if (run->status)
        g_string_append_printf(causes, "It %s.\n", how);
    const char *advice = run->engine->advice ? run->engine->advice(run->target) : NULL;
    if (advice)
        g_string_append_printf(causes, "%s\n", advice);
    return cg_throw(error, "%s %s on %s.\n%sIts last output:\n%s", run->engine->name,
                    ran_nothing ? "ran nothing" : "ended early", run->target->name, causes->str,
                    tail);
}

void cg_engine_run_free(cg_engine_run *run) {
    g_clear_pointer(&run->tool, cg_tool_free);
    if (run->is_taken_in)
        cg_remove_tree(run->folder);
    else
        run->campaign->sink.warn("failing inputs of %s may be left in %s; the next campaign on it "
                                 "examines them",
                                 run->target->name, run->folder);
    close(run->lock);
    g_string_free(run->log, TRUE);
    g_hash_table_unref(run->taken);
    g_free(run->last_failure);
    g_free(run->folder);
    g_free(run);
}

bool cg_recover_runs(const cg_campaign *campaign, cg_fuzz_target *target, GHashTable *met,
                     GError **error) {
    g_autofree char *parent = cg_campaign_folder(campaign, RUNS, target);
    g_autoptr(GPtrArray) folders = cg_list_folder(parent, NULL);
    for (guint i = 0; folders && i < folders->len; i++) {
        g_autofree char *failed = g_build_filename(folders->pdata[i], CG_FAILED_FOLDER, NULL);
        if (!g_file_test(failed, G_FILE_TEST_IS_DIR))
            continue;
        int lock = open(folders->pdata[i], O_RDONLY | O_CLOEXEC);
        if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
            close(lock);
            continue;
        }
        /* AFL++'s list holds all that libFuzzer's does. */
        g_autoptr(cg_engine_run) run =
            new_run(campaign, target, &cg_afl, g_strdup(folders->pdata[i]), lock);
        if (!cg_engine_run_take_in(run, met, error))
            return false;
    }
    return true;
}
