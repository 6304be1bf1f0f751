#include "fuzz/campaign/findings.h"

#include "base/escape.h"
#include "base/files.h"
#include "base/text.h"

#include <string.h>
#include <unistd.h>

enum { MINIMISE_MS = 4000, MOST_EXAMINED = 32 };

/* Addresses and values are left out, so that one fault has one cause. */
static char *cause_in(const char *report, const cg_target *target) {
    char *oracle = cg_first_match("(oracle failed: [^\\n]*)", report);
    if (oracle)
        return oracle;
    /* Where a slow input happened to be stopped says nothing. */
    if (strstr(report, "libFuzzer: timeout"))
        return g_strdup_printf("timeout in %s", target->name);
    g_autofree char *kind = cg_first_match("(?|runtime error: ([a-z]+(?: [a-z]+)*)|ERROR: \\w+: "
                                           "(?:detected )?([A-Za-z-]+(?: leaks| signal)?))",
                                           report);
    g_autofree char *place = cg_first_match("#\\d+ "
                                            "0x[^\\n]*?\\b((?:core|gen|base|runner|puzzle|results|"
                                            "bench|fuzz)/(?!alloc\\.h)[\\w/]+\\.[ch]:\\d+)",
                                            report);
    return g_strdup_printf("%s in %s", kind ? kind : "crash", place ? place : target->name);
}

bool cg_reproduce(cg_reproduction *reproduction, const cg_target *target, const char *input,
                  GError **error) {
    g_autofree char *program = cg_engine_program(&cg_libfuzzer, target, error);
    g_autofree char *path = g_canonicalize_filename(input, NULL);
    if (!program)
        return false;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return cg_throw(error, "%s: no such file", input);
    g_autoptr(cg_tool) tool =
        cg_tool_start(cg_libfuzzer_command(CG_WORDS(program, "-timeout=10", path), NULL), error);
    if (!tool)
        return false;
    if (!cg_tool_wait(tool, -1, error))
        return false;
    g_autoptr(GString) output = cg_tool_output(tool, STDOUT_FILENO);
    if (!strstr(output->str, "Running: "))
        return cg_throw(error, "%s did not start:\n%s", program, output->str);
    reproduction->report = g_utf8_make_valid(output->str, (gssize)output->len);
    reproduction->cause = tool->status ? cause_in(reproduction->report, target) : NULL;
    return true;
}

void cg_reproduction_clear(cg_reproduction *reproduction) {
    g_clear_pointer(&reproduction->report, g_free);
    g_clear_pointer(&reproduction->cause, g_free);
}

GHashTable *cg_causes_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* Notes the cause, and says whether this campaign has yet to report it. */
static bool is_new(const cg_findings *findings, const char *cause, GHashTable *met) {
    g_hash_table_add(met, g_strdup(cause));
    return g_hash_table_add(findings->causes, g_strdup(cause));
}

static char *replay_command(const cg_findings *findings, const cg_target *target,
                            const char *folder) {
    g_autofree char *input = g_build_filename(folder, "input", NULL);
    GString *command = g_string_new("");
    for (const char *const *word =
             CG_WORDS(findings->program, "fuzz", target->name, "--replay", input);
         *word; word++)
        cg_append_word(command, *word);
    return g_string_free(command, FALSE);
}

static bool announce(const cg_findings *findings, const cg_target *target, const char *folder,
                     const char *cause, bool repeats, bool earlier, GError **error) {
    g_autofree char *command = replay_command(findings, target, folder);
    cg_fuzz_finding finding = {.target = target->name,
                               .cause = cause,
                               .repeats = repeats,
                               .earlier = earlier,
                               .path = folder,
                               .replay_command = command};
    return cg_sink_put(findings->sink,
                       cg_record_new(&(cg_record){.type = CG_RECORD_FINDING, .finding = finding}),
                       error);
}

bool cg_findings_revisit(const cg_findings *findings, const cg_target *target, GHashTable *met,
                         GError **error) {
    g_autoptr(GPtrArray) folders = cg_list_folder(findings->folder, NULL);
    g_autofree char *prefix = g_strdup_printf("%s/%s-", findings->folder, target->name);
    for (guint i = 0; folders && i < folders->len; i++) {
        const char *folder = folders->pdata[i];
        g_autofree char *input = g_build_filename(folder, "input", NULL);
        g_auto(cg_reproduction) reproduction = {0};
        if (!g_str_has_prefix(folder, prefix))
            continue;
        if (!cg_reproduce(&reproduction, target, input, error))
            return false;
        if (!reproduction.cause)
            findings->sink.warn("the earlier finding %s passes now", folder);
        else if (is_new(findings, reproduction.cause, met) &&
                 !announce(findings, target, folder, reproduction.cause, true, true, error))
            return false;
    }
    return true;
}

/* Returns the path of the smallest input with the same cause, and replaces the report with its own.
 */
static char *minimise(const cg_target *target, const char *input, const char *scratch,
                      cg_reproduction *reproduction, GError **error) {
    g_autofree char *program = cg_engine_program(&cg_libfuzzer, target, NULL);
    g_autofree char *least = g_build_filename(scratch, "least", NULL);
    /* libFuzzer starts itself again through a shell, with no quoting: give it plain names only. */
    g_autofree char *link = g_build_filename(scratch, "start", NULL);
    g_autofree char *self = g_build_filename(scratch, "target", NULL);
    if (symlink(input, link) != 0 || symlink(program, self) != 0)
        return g_strdup(input);
    g_autoptr(cg_tool) tool = cg_tool_start(
        cg_libfuzzer_command(CG_WORDS("env", "ASAN_OPTIONS=symbolize=0", "./target",
                                      "-minimize_crash=1", "-runs=20000", "-timeout=10",
                                      "-exact_artifact_path=least", "start"),
                             scratch),
        error);
    if (!tool)
        return NULL;
    if (!cg_tool_wait(tool, MINIMISE_MS, error))
        return NULL;
    g_clear_pointer(&tool, cg_tool_free);
    g_auto(cg_reproduction) smaller = {0};
    if (!cg_reproduce(&smaller, target, least, NULL) ||
        g_strcmp0(smaller.cause, reproduction->cause) != 0)
        return g_strdup(input);
    g_free(reproduction->report);
    reproduction->report = g_steal_pointer(&smaller.report);
    return g_steal_pointer(&least);
}

/* Returns the finding's folder. */
static char *save(const cg_findings *findings, const cg_target *target, const char *input,
                  const char *cause, const char *report, GError **error) {
    g_autofree char *bytes = NULL;
    gsize size;
    if (!g_file_get_contents(input, &bytes, &size, error))
        return NULL;
    g_autoptr(cg_scratch) draft = cg_scratch_new(findings->folder, error);
    if (!draft)
        return NULL;
    g_autofree char *checksum =
        g_compute_checksum_for_data(G_CHECKSUM_SHA1, (const guchar *)bytes, size);
    g_autofree char *folder =
        g_strdup_printf("%s/%s-%.10s", findings->folder, target->name, checksum);
    g_autofree char *command = replay_command(findings, target, folder);
    g_autofree char *text = g_strdup_printf("Cause: %s\nReplay: %s\n\n%s", cause, command, report);
    g_autofree char *input_path = g_build_filename(draft, "input", NULL);
    g_autofree char *report_path = g_build_filename(draft, "report.txt", NULL);
    if (!cg_file_save(input_path, bytes, size, error))
        return NULL;
    if (!cg_file_save(report_path, text, strlen(text), error))
        return NULL;
    return cg_scratch_publish(draft, folder, error) ? g_steal_pointer(&folder) : NULL;
}

/* `log` is NULL for an input that was only slow. */
static bool examine(const cg_findings *findings, const cg_target *target, const char *input,
                    const char *log, GHashTable *met, GError **error) {
    g_auto(cg_reproduction) reproduction = {0};
    g_autoptr(cg_scratch) scratch = cg_scratch_new(findings->folder, error);
    if (!scratch)
        return false;
    if (!cg_reproduce(&reproduction, target, input, error))
        return false;
    if (!reproduction.cause && !log)
        return true;
    bool repeats = reproduction.cause != NULL;
    g_autofree char *cause =
        repeats ? g_strdup(reproduction.cause)
                : g_strdup_printf("a failure in %s that does not repeat", target->name);
    if (!is_new(findings, cause, met))
        return true;
    g_autofree char *least =
        repeats ? minimise(target, input, scratch, &reproduction, error) : g_strdup(input);
    if (!least)
        return false;
    g_autofree char *folder =
        save(findings, target, least, cause, repeats ? reproduction.report : log, error);
    if (!folder)
        return false;
    return announce(findings, target, folder, cause, repeats, false, error);
}

bool cg_findings_add(const cg_findings *findings, const cg_target *target, cg_suspect_inputs found,
                     const char *log, GHashTable *met, GError **error) {
    guint failures = found.failures->len, postponed = 0;
    bool going = cg_make_folder(findings->folder, error);
    for (guint i = 0; i < failures; i++) {
        if (going && i < MOST_EXAMINED)
            going = examine(findings, target, found.failures->pdata[i], log, met, error);
        if (!going || i >= MOST_EXAMINED) {
            g_free(save(findings, target, found.failures->pdata[i], "not examined", "", NULL));
            postponed++;
        }
    }
    if (postponed)
        findings->sink.warn(
            "%u failing inputs of %s were saved unexamined; the next campaign replays them",
            postponed, target->name);
    /* Each timeout takes ten seconds to confirm, and all of a target's count as one cause. */
    size_t causes = g_hash_table_size(met);
    for (guint i = 0; going && i < found.slow->len && g_hash_table_size(met) == causes; i++)
        going = examine(findings, target, found.slow->pdata[i], NULL, met, error);
    return going;
}
