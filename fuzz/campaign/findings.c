#include "fuzz/campaign/findings.h"

#include "base/escape.h"
#include "base/files.h"
#include "fuzz/campaign/corpus.h"
#include "fuzz/campaign/engine.h"
#include "fuzz/campaign/replay.h"

#include <string.h>

/* A finding's folder is named TARGET-ID. */
enum { ID_DIGITS = 10 };
#define UNREPEATED "that does not repeat"

static char *replay_command(const cg_campaign *campaign, const cg_fuzz_target *target,
                            const char *folder) {
    g_autofree char *input = g_build_filename(folder, "input", NULL);
    GString *command = g_string_new("");
    cg_append_word(command, campaign->program);
    g_string_append_printf(command, " fuzz %s --replay", target->words);
    cg_append_word(command, input);
    return g_string_free(command, FALSE);
}

static char *name_for(const cg_fuzz_target *target, GBytes *input) {
    g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, input);
    return g_strdup_printf("%s-%.*s", target->name, ID_DIGITS, checksum);
}

static bool save_bytes(const char *folder, const char *name, GBytes *bytes, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    const void *data = g_bytes_get_data(bytes, NULL);
    return cg_file_save(path, data ? data : "", g_bytes_get_size(bytes), error);
}

/* An earlier folder for the same input stays, and gets the new report. */
static bool save_folder(const char *folder, GBytes *input, const char *text, GError **error) {
    g_autofree char *parent = g_path_get_dirname(folder);
    if (!cg_make_folder(parent, error))
        return false;
    g_autoptr(cg_scratch) draft = cg_scratch_new(parent, error);
    g_autoptr(GBytes) report = g_bytes_new(text, strlen(text));
    if (!draft || !save_bytes(draft, "input", input, error))
        return false;
    if (!save_bytes(draft, "report.txt", report, error))
        return false;
    if (!cg_scratch_publish(draft, folder, error))
        return false;
    g_autofree char *unpublished = g_build_filename(draft, "report.txt", NULL);
    g_autofree char *earlier = g_build_filename(folder, "report.txt", NULL);
    rename(unpublished, earlier);
    return true;
}

/* Saves and reports a finding. It fills in the fields that say where the finding is. */
static bool report(const cg_campaign *campaign, const cg_fuzz_target *target, GBytes *input,
                   cg_fuzz_finding finding, const char *log, GError **error) {
    g_autofree char *name = name_for(target, input);
    g_autofree char *folder = g_build_filename(campaign->folder, "findings", name, NULL);
    g_autofree char *command = replay_command(campaign, target, folder);
    g_autofree char *text =
        g_strdup_printf("Cause: %s\nReplay: %s\n\n%s", finding.cause, command, log);
    if (!save_folder(folder, input, text, error))
        return false;
    g_autofree char *regression = NULL;
    if (target->regressions && finding.repeats && !finding.regression) {
        regression = g_build_filename(target->regressions, name, NULL);
        finding.regression = regression;
        if (!save_bytes(target->regressions, name, input, error))
            return false;
    }
    finding.target = target->name;
    finding.path = folder;
    finding.replay_command = command;
    return cg_sink_put(campaign->sink,
                       cg_record_new(&(cg_record){.type = CG_RECORD_FINDING, .finding = finding}),
                       error);
}

/* That an input passes says nothing if it passed when it was found. */
static bool had_repeated(const char *folder) {
    g_autofree char *path = g_build_filename(folder, "report.txt", NULL);
    g_autofree char *text = NULL;
    return !g_file_get_contents(path, &text, NULL, NULL) || !strstr(text, UNREPEATED "\nReplay: ");
}

/* A finding may be older than its target's folder of regressions. */
static bool keep_as_regression(const cg_fuzz_target *target, const char *input, GError **error) {
    if (!target->regressions)
        return true;
    g_autoptr(GBytes) bytes = cg_file_bytes(input, error);
    if (!bytes)
        return false;
    g_autofree char *name = name_for(target, bytes);
    return save_bytes(target->regressions, name, bytes, error);
}

/* Runs an input that failed before, and reports it if it still does. `regression` is its path if it
 * is one, and otherwise NULL. */
static bool revisit(const cg_campaign *campaign, cg_fuzz_target *target, const char *input,
                    const char *regression, GHashTable *met, GError **error) {
    g_auto(cg_reproduction) seen = {0};
    if (!cg_reproduce(&seen, target, input, error))
        return false;
    g_autofree char *folder = g_path_get_dirname(input);
    if (!seen.cause.key && !regression && had_repeated(folder)) {
        campaign->sink.warn("the earlier finding %s passes now", folder);
        return keep_as_regression(target, input, error);
    }
    if (!seen.cause.key || !cg_is_new_cause(target, seen.cause.key, met))
        return true;
    g_autoptr(GBytes) bytes = cg_file_bytes(input, error);
    if (!bytes)
        return false;
    cg_fuzz_finding finding = {
        .cause = seen.cause.text, .repeats = true, .earlier = true, .regression = regression};
    return report(campaign, target, bytes, finding, seen.report, error);
}

/* AFL++ never runs the empty input. */
static bool examine_empty_input(const cg_campaign *campaign, cg_fuzz_target *target,
                                GHashTable *met, GError **error) {
    g_auto(cg_memory_file) empty = {0};
    if (!cg_memory_file_open(&empty, error))
        return false;
    return cg_findings_examine(campaign, target, (cg_suspect){.path = empty.path}, met, error);
}

/* The engines cut short an input of the corpus that is over their limit, and a merge does not. */
static bool examine_long_inputs(const cg_campaign *campaign, cg_fuzz_target *target,
                                GHashTable *met, GError **error) {
    g_autofree char *corpus = cg_campaign_folder(campaign, "corpus", target);
    if (cg_largest_input(corpus) <= target->most_bytes)
        return true;
    g_auto(cg_plain_folder) folder = {0};
    if (!cg_plain_folder_open(&folder, campaign->folder, target->programs[CG_LIBFUZZER], corpus,
                              error))
        return false;
    if (!cg_libfuzzer_merge(target, &folder, NULL, error))
        return false;
    g_autofree char *failed = g_build_filename(folder.scratch, CG_FAILED_FOLDER, NULL);
    g_autoptr(GPtrArray) paths = cg_list_files(failed);
    for (guint i = 0; i < paths->len; i++) {
        if (!cg_findings_examine(campaign, target, (cg_suspect){.path = paths->pdata[i]}, met,
                                 error))
            return false;
    }
    return true;
}

bool cg_findings_begin(const cg_campaign *campaign, cg_fuzz_target *target, GHashTable *met,
                       GError **error) {
    if (!cg_check_target(campaign, target, error))
        return false;
    g_autofree char *findings = g_build_filename(campaign->folder, "findings", NULL);
    g_autoptr(GPtrArray) folders = cg_list_folder(findings, NULL);
    g_autofree char *own = g_strdup_printf("/%s-[0-9a-f]{%d}$", target->name, ID_DIGITS);
    for (guint i = 0; folders && i < folders->len; i++) {
        g_autofree char *input = g_build_filename(folders->pdata[i], "input", NULL);
        if (g_regex_match_simple(own, folders->pdata[i], G_REGEX_RAW, 0) &&
            !revisit(campaign, target, input, NULL, met, error))
            return false;
    }
    g_autoptr(GPtrArray) inputs = target->regressions ? cg_list_files(target->regressions) : NULL;
    for (guint i = 0; inputs && i < inputs->len; i++) {
        if (!revisit(campaign, target, inputs->pdata[i], inputs->pdata[i], met, error))
            return false;
    }
    return examine_empty_input(campaign, target, met, error) &&
           examine_long_inputs(campaign, target, met, error);
}

static bool report_unrepeated(const cg_campaign *campaign, const cg_fuzz_target *target,
                              cg_suspect suspect, GHashTable *met, GError **error) {
    g_autofree char *cause = g_strdup_printf("a failure in %s " UNREPEATED, target->name);
    if (!cg_is_new_cause(target, cause, met))
        return true;
    g_autoptr(GBytes) bytes = cg_file_bytes(suspect.path, error);
    if (!bytes)
        return false;
    g_autofree char *log = cg_usual_report(suspect.log);
    return report(campaign, target, bytes, (cg_fuzz_finding){.cause = cause}, log, error);
}

bool cg_findings_examine(const cg_campaign *campaign, cg_fuzz_target *target, cg_suspect suspect,
                         GHashTable *met, GError **error) {
    /* Each timeout takes all its time to confirm, and all of a target's count as one cause. */
    g_auto(cg_cause) timeout = cg_timeout_cause(target->name);
    const char *key = timeout.key;

    g_auto(cg_reproduction) seen = {0};
    if (!suspect.was_slow && !cg_cause_key_of(target, suspect.path, &key, error))
        return false;
    if (key && !g_hash_table_contains(target->causes, key)) {
        if (!cg_reproduce(&seen, target, suspect.path, error))
            return false;
        key = seen.cause.key;
    }
    if (!key && strstr(strrchr(suspect.path, '/'), "/timeout-"))
        campaign->sink.warn("note: an input held %s up for %d s, and passed when it was run again",
                            target->name, target->most_seconds);
    if (!key)
        return suspect.log ? report_unrepeated(campaign, target, suspect, met, error) : true;
    if (!cg_is_new_cause(target, key, met))
        return true;
    g_autoptr(GBytes) least = cg_minimise_input(campaign, target, suspect.path, &seen, error);
    if (!least)
        return false;
    return report(campaign, target, least,
                  (cg_fuzz_finding){.cause = seen.cause.text, .repeats = true}, seen.report, error);
}
