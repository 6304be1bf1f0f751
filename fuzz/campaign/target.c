#include "fuzz/campaign/target.h"

#include "base/escape.h"

#include <string.h>

cg_fuzz_target *cg_fuzz_target_new(cg_fuzz_target fields) {
    cg_fuzz_target *target = g_memdup2(&fields, sizeof fields);
    target->most_bytes = fields.most_bytes ? fields.most_bytes : CG_USUAL_INPUT_BYTES;
    target->most_seconds = fields.most_seconds ? fields.most_seconds : CG_USUAL_INPUT_SECONDS;
    target->causes = cg_causes_new();
    target->traces = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return target;
}

void cg_fuzz_target_free(cg_fuzz_target *target) {
    if (target->kind->free_data)
        target->kind->free_data(target->data);
    char *texts[] = {target->name,       target->folder,      target->words,
                     target->dictionary, target->regressions, target->mutator};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    for (int build = 0; build < CG_FUZZ_BUILDS; build++)
        g_free(target->programs[build]);
    g_strfreev(target->seeds);
    g_strfreev(target->env);
    g_hash_table_unref(target->causes);
    g_hash_table_unref(target->traces);
    g_free(target);
}

char *cg_target_name_for(const char *path) {
    g_autofree char *stem = g_path_get_basename(path);
    char *dot = strrchr(stem, '.');
    if (dot && dot != stem)
        *dot = '\0';
    return cg_file_word(stem);
}

const char *cg_target_program(cg_fuzz_target *target, cg_fuzz_build build, GError **error) {
    if (!target->programs[build])
        target->programs[build] = target->kind->build(target, build, error);
    return target->programs[build];
}

GHashTable *cg_causes_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

bool cg_is_new_cause(const cg_fuzz_target *target, const char *cause, GHashTable *met) {
    g_hash_table_add(met, g_strdup(cause));
    return g_hash_table_add(target->causes, g_strdup(cause));
}
