/* Starts libFuzzer programs: as an engine, and to replay, minimise and merge inputs. */
#include "base/files.h"
#include "fuzz/campaign/cause.h"
#include "fuzz/campaign/engine.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

long cg_number_after_last(const char *text, const char *label) {
    const char *found = g_strrstr(text, label);
    return found ? strtol(found + strlen(label), NULL, 10) : 0;
}

static char **environment_for(cg_libfuzzer_call call) {
    g_autofree char *common = g_strdup_printf("symbolize=%d:stack_trace_format=\"%s\"",
                                              call.names_frames, CG_FRAME_FORMAT);
    g_autofree char *asan =
        g_strdup_printf("ASAN_OPTIONS=%s:%s", common, call.target->asan_options);
    g_autofree char *ubsan =
        g_strdup_printf("UBSAN_OPTIONS=%s:print_stacktrace=1:halt_on_error=1", common);
    g_autofree char *msan = g_strconcat("MSAN_OPTIONS=", common, NULL);
    g_autoptr(GStrvBuilder) env = g_strv_builder_new();
    g_strv_builder_add_many(env, asan, ubsan, msan, "LSAN_OPTIONS", call.setting, NULL);
    if (call.target->env)
        g_strv_builder_addv(env, (const char **)call.target->env);
    return g_strv_builder_end(env);
}

cg_tool *cg_libfuzzer_start(cg_libfuzzer_call call, GError **error) {
    g_autofree char *timeout = g_strdup_printf("-timeout=%d", call.target->most_seconds);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, call.program, timeout, NULL);
    if (call.target->libfuzzer_flags)
        g_strv_builder_addv(words, (const char **)call.target->libfuzzer_flags);
    g_strv_builder_addv(words, (const char **)call.words);
    g_auto(GStrv) argv = g_strv_builder_end(words);
    g_auto(GStrv) env = environment_for(call);
    return cg_tool_start((cg_command){.argv = (const char *const *)argv,
                                      .env = (const char *const *)env,
                                      .folder = call.target->folder,
                                      .merged = true,
                                      .fixed_addresses = true},
                         error);
}

char *cg_libfuzzer_run(cg_libfuzzer_call call, int *status, GError **error) {
    g_autoptr(cg_tool) tool = cg_libfuzzer_start(call, error);
    if (!tool || !cg_tool_wait(tool, -1, error))
        return NULL;
    *status = tool->status;
    g_autoptr(GString) output = cg_tool_output(tool, STDOUT_FILENO);
    return g_utf8_make_valid(output->str, (gssize)output->len);
}

bool cg_plain_folder_open(cg_plain_folder *folder, const char *parent, const char *program,
                          const char *input, GError **error) {
    folder->scratch = cg_scratch_new(parent, error);
    if (!folder->scratch)
        return false;
    folder->fd = open(folder->scratch, O_RDONLY | O_CLOEXEC);
    g_snprintf(folder->path, sizeof folder->path, "/proc/%d/fd/%d", getpid(), folder->fd);
    g_snprintf(folder->program, sizeof folder->program, "%s/program", folder->path);
    g_snprintf(folder->input, sizeof folder->input, "%s/input", folder->path);
    if (program && (symlink(program, folder->program) != 0 || symlink(input, folder->input) != 0))
        return cg_throw_errno(error, folder->scratch);
    return true;
}

void cg_plain_folder_clear(cg_plain_folder *folder) {
    if (!folder->scratch)
        return;
    close(folder->fd);
    cg_scratch_free(folder->scratch);
}

bool cg_libfuzzer_merge(const cg_fuzz_target *target, const cg_plain_folder *folder,
                        const char *setting, GError **error) {
    g_autofree char *kept = g_build_filename(folder->path, "kept", NULL);
    g_autofree char *failed = g_build_filename(folder->path, CG_FAILED_FOLDER, NULL);
    if (!cg_make_folder(kept, error) || !cg_make_folder(failed, error))
        return false;
    g_autofree char *artifacts = g_strdup_printf("-artifact_prefix=%s/", failed);
    g_autofree char *control = g_strdup_printf("-merge_control_file=%s/control", folder->path);
    int status;
    g_autofree char *log = cg_libfuzzer_run(
        (cg_libfuzzer_call){.target = target,
                            .program = folder->program,
                            .words = CG_WORDS("-merge=1", "-close_fd_mask=3", artifacts, control,
                                              kept, folder->input),
                            .setting = setting},
        &status, error);
    if (!log)
        return false;
    if (status || !strstr(log, "MERGE-OUTER: succes"))
        return cg_throw(error, "%s did not run its corpus:\n%s", target->name, log);
    return true;
}

static cg_tool *start(const cg_engine_plan *plan, GError **error) {
    const cg_fuzz_target *target = plan->target;
    g_autofree char *seconds = g_strdup_printf("-max_total_time=%d", plan->most_seconds);
    g_autofree char *seed = g_strdup_printf("-seed=%u", MAX(plan->seed, 1));
    g_autofree char *length = g_strdup_printf("-max_len=%zu", target->most_bytes);
    g_autofree char *artifacts =
        g_strdup_printf("-artifact_prefix=%s/" CG_FAILED_FOLDER "/", plan->folder);
    g_autofree char *dictionary =
        plan->dictionary ? g_strconcat("-dict=", plan->dictionary, NULL) : NULL;
    g_autofree char *folder = g_strconcat(CG_ENGINE_FOLDER "=", plan->folder, NULL);
    /* The mask drops what the target prints. The frames are named only for the sake of a failure
     * that does not repeat, so that stops once there is a finding. */
    return cg_libfuzzer_start(
        (cg_libfuzzer_call){.target = target,
                            .program = target->programs[CG_LIBFUZZER],
                            .words = CG_WORDS(seconds, seed, length, artifacts, "-close_fd_mask=3",
                                              "-print_final_stats=1", "-print_funcs=0",
                                              plan->corpus, dictionary),
                            .setting = folder,
                            .names_frames = !g_hash_table_size(target->causes)},
        error);
}

static long execs(G_GNUC_UNUSED const char *folder, const char *log) {
    long total = cg_number_after_last(log, "stat::number_of_executed_units:");
    return total || !strstr(log, "INITED") ? total : cg_number_after_last(log, "\n#");
}

const cg_engine cg_libfuzzer = {
    .name = "libfuzzer",
    .build = CG_LIBFUZZER,
    .stop_signal = SIGUSR1,
    .rereads_corpus = true,
    .ready_message = "INITED",
    .start = start,
    .execs = execs,
};
