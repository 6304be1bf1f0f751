/* A program that the user has built with libFuzzer. */
#include "base/files.h"
#include "base/text.h"
#include "fuzz/campaign/cause.h"
#include "fuzz/campaign/corpus.h"
#include "fuzz/campaign/engine.h"
#include "fuzz/campaign/findings.h"
#include "fuzz/clients/clients.h"

#include <stdlib.h>
#include <string.h>

static char *find_program(const cg_fuzz_target *target, G_GNUC_UNUSED cg_fuzz_build build,
                          G_GNUC_UNUSED GError **error) {
    return g_strdup(target->data);
}

static const char *lacks(G_GNUC_UNUSED const cg_fuzz_target *target, cg_fuzz_build engine) {
    return engine == CG_AFL
               ? "AFL++ cannot see inside a program that was built for libFuzzer; give its sources"
               : NULL;
}

/* Each function has a line such as "COVERED_FUNC: hits: 5 edges: 3/4 parse /src/a.c:12", and then
 * an "UNCOVERED_PC" line for each edge that was not taken. */
static void read_functions(const char *log, cg_record *record) {
    cg_source_coverage *total = &record->source_coverage;
    g_auto(GStrv) functions = cg_matches("(?m)^(?:UN)?COVERED_FUNC: hits: \\d+ edges: (.*)", log);
    g_autoptr(GString) table = g_string_new("Edges taken in each function:");
    for (char **function = functions; *function; function++) {
        char *rest;
        total->branches.covered += strtol(*function, &rest, 10);
        total->branches.count += strtol(rest + 1, NULL, 10);
        g_string_append_printf(table, "\n  %s", *function);
    }
    total->table = cg_record_text(record, table->str);
    total->unreached = cg_record_strings(record);
    g_auto(GStrv) places =
        cg_matches("(?m)^(?|UNCOVERED_FUNC: .* |  UNCOVERED_PC: )(\\S.*:[1-9]\\d*)$", log);
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **place = places; *place && total->unreached->len < CG_MOST_UNREACHED; place++) {
        if (g_hash_table_add(listed, *place))
            g_ptr_array_add(total->unreached, cg_path_from_here(*place));
    }
}

/* It was not built for llvm-cov, so this is libFuzzer's own account of its edges. */
static cg_record *cover(const cg_campaign *campaign, cg_fuzz_target *target, GError **error) {
    g_autofree char *corpus = cg_ready_corpus(campaign, target, error);
    g_autoptr(cg_scratch) scratch = corpus ? cg_scratch_new(campaign->folder, error) : NULL;
    if (!scratch)
        return NULL;
    g_autofree char *artifacts = g_strdup_printf("-artifact_prefix=%s/", scratch);
    int status;
    g_autofree char *log = cg_libfuzzer_run(
        (cg_libfuzzer_call){.target = target,
                            .program = target->data,
                            .words = CG_WORDS("-runs=0", "-print_coverage=1", "-close_fd_mask=3",
                                              artifacts, scratch, corpus),
                            .names_frames = true},
        &status, error);
    if (!log)
        return NULL;
    g_autoptr(cg_record) record = cg_record_new(&(cg_record){
        .type = CG_RECORD_SOURCE_COVERAGE, .source_coverage = {.target = target->name}});
    read_functions(log, record);
    if (status)
        cg_set_error(error, "an input in %s fails: a campaign on %s shows why", corpus,
                     target->name);
    else if (!record->source_coverage.branches.count)
        cg_set_error(error, "%s does not say what it covers: build it with -g, or give its sources",
                     target->name);
    else
        return g_steal_pointer(&record);
    return NULL;
}

const cg_target_kind cg_built_program_kind = {.build = find_program,
                                              .lacks = lacks,
                                              .begin = cg_findings_begin,
                                              .examine = cg_findings_examine,
                                              .cover = cover,
                                              .free_data = g_free};
