#include "fuzz/campaign/replay.h"

#include "base/files.h"
#include "base/text.h"
#include "fuzz/campaign/engine.h"
#include "gen/rng.h"

#include <string.h>
#include <sys/stat.h>

enum { MINIMISE_MS = 4000, MOST_REPORT_BYTES = 1 << 17, MOST_SEEDS_TRIED = 4 };

/* Returns what the program printed. Without `in_full` that has neither the target's own output nor
 * the names of frames. */
static char *run_on(cg_fuzz_target *target, const char *input, bool in_full, bool *failed,
                    GError **error) {
    const char *program = cg_target_program(target, CG_LIBFUZZER, error);
    if (!program)
        return NULL;
    g_autofree char *path = g_canonicalize_filename(input, NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        cg_set_error(error, "%s: no such file", input);
        return NULL;
    }
    int status;
    const char *mask = in_full ? "-close_fd_mask=0" : "-close_fd_mask=3";
    g_autofree char *output = cg_libfuzzer_run((cg_libfuzzer_call){.target = target,
                                                                   .program = program,
                                                                   .words = CG_WORDS(mask, path),
                                                                   .names_frames = in_full},
                                               &status, error);
    if (!output)
        return NULL;
    if (!strstr(output, "Running: ")) {
        g_autofree char *how = cg_describe_status(status);
        g_autofree char *said = cg_usual_report(output);
        cg_set_error(error, "%s ran nothing under libFuzzer: it %s before its first input%s%s",
                     target->name, how, *said ? ":\n" : "", g_strchomp(said));
        return NULL;
    }
    /* A target that calls _exit(0) has not finished its input either. */
    *failed = status || !strstr(output, "Executed ");
    return g_steal_pointer(&output);
}

bool cg_reproduce(cg_reproduction *reproduction, cg_fuzz_target *target, const char *input,
                  GError **error) {
    bool failed;
    g_autofree char *output = run_on(target, input, false, &failed, error);
    if (!output)
        return false;
    /* A target that hangs would take as long again, and may print all the while. */
    if (failed && !strstr(output, "libFuzzer: timeout")) {
        bool failed_again;
        char *in_full = run_on(target, input, true, &failed_again, error);
        if (!in_full)
            return false;
        g_free(failed_again ? output : in_full);
        output = failed_again ? in_full : output;
    }
    size_t length = strlen(output);
    g_autofree char *end = g_utf8_make_valid(output + length - MIN(length, MOST_REPORT_BYTES), -1);
    reproduction->report = cg_usual_report(end);
    reproduction->cause = failed ? cg_cause_in(end, target->name) : (cg_cause){0};
    return true;
}

void cg_reproduction_clear(cg_reproduction *reproduction) {
    g_clear_pointer(&reproduction->report, g_free);
    cg_cause_clear(&reproduction->cause);
}

cg_record *cg_replay_input(cg_fuzz_target *target, const char *input, GError **error) {
    g_auto(cg_reproduction) seen = {0};
    if (!cg_reproduce(&seen, target, input, error))
        return NULL;
    cg_reproduction_result result = {
        .target = target->name, .cause = seen.cause.text, .report = seen.report};
    return cg_record_new(&(cg_record){.type = CG_RECORD_REPRODUCTION, .reproduction = result});
}

bool cg_cause_key_of(cg_fuzz_target *target, const char *input, const char **key, GError **error) {
    bool failed;
    g_autofree char *output = run_on(target, input, false, &failed, error);
    *key = NULL;
    if (!output || !failed)
        return output != NULL;
    g_auto(cg_reproduction) seen = {.cause = cg_cause_in(output, target->name)};
    g_auto(GStrv) offsets = cg_matches("\\+0x[0-9a-f]+", output);
    g_autofree char *stacks = g_strjoinv("", offsets);
    g_autofree char *trace = g_strconcat(seen.cause.text, stacks, NULL);
    *key = g_hash_table_lookup(target->traces, trace);
    if (*key)
        return true;
    if (!strstr(output, "libFuzzer: timeout")) {
        cg_reproduction_clear(&seen);
        if (!cg_reproduce(&seen, target, input, error))
            return false;
    }
    *key = seen.cause.key;
    if (*key)
        g_hash_table_insert(target->traces, g_steal_pointer(&trace),
                            g_steal_pointer(&seen.cause.key));
    return true;
}

static int compare_sizes(const void *a, const void *b) {
    struct stat first = {0}, second = {0};
    stat(*(char *const *)a, &first);
    stat(*(char *const *)b, &second);
    return (first.st_size > second.st_size) - (first.st_size < second.st_size);
}

/* Returns the path of each step that libFuzzer took, the smallest first. */
static GPtrArray *minimising_steps(const cg_fuzz_target *target, const cg_plain_folder *folder,
                                   GError **error) {
    g_autofree char *steps = g_build_filename(folder->path, "steps/", NULL);
    if (!cg_make_folder(steps, error))
        return NULL;
    g_autofree char *artifacts = g_strconcat("-artifact_prefix=", steps, NULL);
    g_autoptr(cg_tool) tool = cg_libfuzzer_start(
        (cg_libfuzzer_call){.target = target,
                            .program = folder->program,
                            .words = CG_WORDS("-minimize_crash=1", "-runs=20000",
                                              "-close_fd_mask=3", artifacts, folder->input)},
        error);
    if (!tool || !cg_tool_wait(tool, MINIMISE_MS, error))
        return NULL;
    g_clear_pointer(&tool, cg_tool_free);
    GPtrArray *paths = cg_list_files(steps);
    g_ptr_array_sort(paths, compare_sizes);
    return paths;
}

/* libFuzzer takes any failure for the one that it started from, so each step is checked. An input
 * that hangs is left as it is: one run of it takes longer than all the time for this. */
GBytes *cg_minimise_input(const cg_campaign *campaign, cg_fuzz_target *target, const char *input,
                          cg_reproduction *reproduction, GError **error) {
    if (g_str_has_prefix(reproduction->cause.text, "timeout in "))
        return cg_file_bytes(input, error);
    g_autofree char *absolute = g_canonicalize_filename(input, NULL);
    g_auto(cg_plain_folder) folder = {0};
    if (!cg_plain_folder_open(&folder, campaign->folder, target->programs[CG_LIBFUZZER], absolute,
                              error))
        return NULL;
    g_autoptr(GPtrArray) steps = minimising_steps(target, &folder, error);
    if (!steps)
        return NULL;
    for (guint i = 0; i < steps->len; i++) {
        const char *key;
        g_auto(cg_reproduction) smaller = {0};
        if (!cg_cause_key_of(target, steps->pdata[i], &key, error))
            return NULL;
        if (g_strcmp0(key, reproduction->cause.key) != 0)
            continue;
        if (!cg_reproduce(&smaller, target, steps->pdata[i], error))
            return NULL;
        if (!smaller.cause.key)
            continue;
        cg_reproduction larger = *reproduction;
        *reproduction = smaller;
        smaller = larger;
        return cg_file_bytes(steps->pdata[i], error);
    }
    return cg_file_bytes(input, error);
}

/* The empty input, a few of random bytes, and the first of the corpus. */
static GPtrArray *trial_inputs(const cg_campaign *campaign, const cg_fuzz_target *target,
                               const char *scratch, GError **error) {
    static const size_t sizes[] = {0, 1, 64, CG_USUAL_INPUT_BYTES};
    char bytes[CG_USUAL_INPUT_BYTES];
    cg_rng rng = {0};
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (char)cg_rng_next(&rng);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_ptr_array_add(paths, g_strdup_printf("%s/%zu-bytes", scratch, sizes[i]));
        if (!cg_file_save(paths->pdata[i], bytes, sizes[i], error))
            return NULL;
    }
    g_autofree char *corpus = cg_campaign_folder(campaign, "corpus", target);
    g_autoptr(GPtrArray) seeds = cg_list_files(corpus);
    for (guint i = 0; i < MIN(seeds->len, MOST_SEEDS_TRIED); i++)
        g_ptr_array_add(paths, g_strdup(seeds->pdata[i]));
    return g_steal_pointer(&paths);
}

bool cg_check_target(const cg_campaign *campaign, cg_fuzz_target *target, GError **error) {
    g_autoptr(cg_scratch) scratch = cg_scratch_new(campaign->folder, error);
    g_autoptr(GPtrArray) inputs = scratch ? trial_inputs(campaign, target, scratch, error) : NULL;
    if (!inputs)
        return false;
    for (guint i = 0; i < inputs->len; i++) {
        bool failed;
        g_autofree char *output = run_on(target, inputs->pdata[i], false, &failed, error);
        if (!output)
            return false;
        if (!g_regex_match_simple("INFO: Loaded \\d+ modules|Extra Counters", output, G_REGEX_RAW,
                                  0))
            return cg_throw(error,
                            "%s reports no coverage, so nothing could guide an engine: compile all "
                            "its sources with -fsanitize=fuzzer or -fsanitize=fuzzer-no-link",
                            target->name);
        if (!failed)
            return true;
    }
    g_auto(cg_reproduction) seen = {0};
    if (!cg_reproduce(&seen, target, inputs->pdata[0], error))
        return false;
    return !seen.cause.text ||
           cg_throw(error, "%s fails on every input, so it cannot be fuzzed: %s\n%s", target->name,
                    seen.cause.text, g_strchomp(seen.report));
}
