/* How a benchmark program and a bot are each compared between two commits. */
#include "bench/history/history.h"

#include "base/text.h"
#include "bench/contest/contest.h"
#include "bench/revisions/export.h"
#include "bench/revisions/git.h"
#include "puzzle/own/puzzle.h"
#include "results/standings.h"
#include "runner/language/build.h"
#include "runner/language/toolchain.h"

#include <sys/stat.h>

static GPtrArray *compare_programs(const void *builder, const cg_comparison_plan *how,
                                   const char *base, const char *commit, GError **error) {
    g_autofree char *program = cg_build_revision(builder, commit, error);
    if (!program)
        return NULL;
    g_autofree char *base_program = base ? cg_build_revision(builder, base, error) : NULL;
    if (base && !base_program)
        return NULL;
    return cg_compare_programs(how, base_program, program, error);
}

void cg_subject_of_program(cg_subject *subject, const cg_builder *builder) {
    *subject = (cg_subject){.compare = compare_programs,
                            .data = builder,
                            .key = g_strdup(builder->key),
                            .toolchain = g_strdup(builder->compiler),
                            .advice = "raise --time"};
}

/* A history has only rows, so a case that only the new bot loses must show in the row of wins. */
static void blame_for_losses(cg_record *record, const cg_record *totals) {
    cg_comparison *row = &record->comparison;
    const cg_bots_result *bots = &totals->bots;
    if (totals->type != CG_RECORD_BOTS || !bots->findings ||
        !g_str_has_suffix(row->name, "/wins") || strcmp(row->unit, "wins") != 0)
        return;
    cg_sole_loss first = g_array_index(bots->only_new_loses, cg_sole_loss, 0);
    row->verdict = CG_SLOWER;
    row->why = cg_record_printf(
        record, "only this commit loses %ld of the cases, such as %s: %s on turn %ld",
        bots->findings, first.path, first.verdict, first.turns);
}

static void make_baseline(cg_comparison *row) {
    if (row->verdict != CG_SKIPPED)
        *row = (cg_comparison){.name = row->name,
                               .verdict = CG_ADDED,
                               .unit = row->unit,
                               .clock = row->clock,
                               .ratio = NAN,
                               .low = NAN,
                               .high = NAN,
                               .base_amount = NAN,
                               .new_amount = row->new_amount,
                               .elo = CG_NO_ELO,
                               .normalised_elo = NAN,
                               .threshold = row->threshold};
}

/* A commit with no base is compared with itself. That is not worth counting instructions for, so in
 * their place it has only its first row, the wins. Nor are they counted to bisect on another row.
 */
static GPtrArray *compare_bots(const void *data, const cg_comparison_plan *how, const char *base,
                               const char *commit, GError **error) {
    cg_bot_runs runs = *(const cg_bot_runs *)data;
    runs.sides.revisions[CG_BASE] = base ? base : commit;
    runs.sides.revisions[CG_NEW] = commit;
    runs.how = *how;
    runs.how.most_counted = ((const cg_bot_runs *)data)->how.most_counted;
    runs.how.instructions =
        how->instructions && base && (!how->only || g_str_has_suffix(how->only, "/instructions"));
    bool keeps_only_wins = how->instructions && !base;
    runs.is_step = true;
    bool is_contest = runs.cases->game->rivals;
    /* Strength is only ever against another commit, so one deal shows that this one can play. */
    runs.how.seconds = is_contest && !base ? 0 : runs.how.seconds;
    g_autoptr(GPtrArray) records =
        (is_contest ? cg_compare_at_contest : cg_compare_bots)(&runs, error);
    if (!records)
        return NULL;
    g_autoptr(GPtrArray) rows = cg_records_new();
    for (guint i = 0; cg_record_at(records, i)->type == CG_RECORD_COMPARISON; i++) {
        cg_record *row = cg_record_at(records, i);
        if (!base)
            make_baseline(&row->comparison);
        else
            blame_for_losses(row, cg_record_at(records, records->len - 1));
        if (how->only ? strcmp(how->only, row->comparison.name) == 0 : !i || !keeps_only_wins)
            g_ptr_array_add(rows, cg_record_ref(row));
    }
    if (rows->len)
        return g_steal_pointer(&rows);
    cg_set_invalid(error, "%.10s has no row %s", commit, how->only ? how->only : "to compare");
    return NULL;
}

static bool add_case(const cg_listed_case *one, void *sum, GError **error) {
    if (one->file && !g_file_test(one->file, G_FILE_TEST_IS_REGULAR))
        return cg_throw(error,
                        "history plays its cases at every commit, so they cannot come from a pipe");
    g_autofree char *text =
        g_strdup_printf("%s %s %d\n", one->name, cg_case_checksum(one->instance).text, one->rules);
    g_checksum_update(sum, (const guchar *)text, -1);
    return true;
}

/* What no commit holds: the files outside the work tree that a setting names, and the programs that
 * it may run. The system's folders are too large to look through. */
static void append_outside(GString *all, const char *setting, const char *top) {
    if (!setting)
        return;
    g_autofree char *outside = cg_move_into_copy(setting, top, "WORK_TREE");
    g_auto(GStrv) paths = cg_matches("(?:^|[\\s:='\"]|-[IL])(/[^\\s:;'\"]+)", outside);
    g_auto(GStrv) words = cg_matches("(?<![\\w./-])[\\w+.-]+", outside);
    g_string_append_printf(all, "\n%s\n", outside);
    for (char **word = words; *word; word++)
        cg_append_program_stamp(all, *word);
    for (char **path = paths; *path; path++) {
        if (g_regex_match_simple("^/(usr|dev|proc|sys|tmp/?$)", *path, G_REGEX_RAW, 0))
            continue;
        g_autoptr(GPtrArray) files = cg_list_files(*path);
        g_ptr_array_add(files, g_strdup(*path));
        for (guint i = 0; i < files->len; i++) {
            struct stat file;
            if (stat(files->pdata[i], &file) == 0 && S_ISREG(file.st_mode))
                g_string_append_printf(all, "%s %ld.%ld\n", (char *)files->pdata[i],
                                       file.st_ctim.tv_sec, file.st_ctim.tv_nsec);
        }
    }
}

static bool append_surroundings(GString *all, const cg_settings *settings, GError **error) {
    g_autofree char *top = cg_git_top(NULL, error);
    g_autofree char *here = top ? cg_git(NULL, error, "rev-parse", "--show-prefix") : NULL;
    if (!here)
        return false;
    g_string_append_printf(all, "\n%s\n", here);
    append_outside(all, settings->cflags, top);
    append_outside(all, settings->build, top);
    for (const char *const *name = cg_search_path_names; *name; name++)
        append_outside(all, g_getenv(*name), top);
    for (const char *const *compiler = CG_WORDS("cc", "c++", "rustc"); settings->build && *compiler;
         compiler++)
        cg_append_program_stamp(all, *compiler);
    return true;
}

static void add_contest(GChecksum *sum, const cg_bot_runs *runs) {
    g_autoptr(GString) text = cg_describe_cases(runs->cases);
    g_string_append_printf(text, "\n%d/%d %.9g", runs->cases->shard.number,
                           runs->cases->shard.count, runs->how.least_elo);
    g_checksum_update(sum, (const guchar *)text->str, -1);
    for (char **file = runs->sides.settings[CG_NEW].against; file && *file; file++)
        cg_checksum_program(sum, *file);
}

bool cg_subject_of_bot(cg_subject *subject, const cg_bot_runs *runs, GError **error) {
    cg_settings settings = runs->sides.settings[CG_NEW];
    const cg_language *language = cg_language_of(settings.file);
    g_autofree char *version = language ? cg_toolchain_version(language) : NULL;
    g_autoptr(GString) all = g_string_new(CG_VERSION);
    g_string_append_printf(all, "\n%s\n%s\n%ld", settings.game->name, version ? version : "",
                           runs->how.most_counted);
    cg_repeat_settings(&settings, cg_rules_played(&settings), all);
    for (int i = 0; language && i < CG_LANGUAGE_SETTINGS; i++)
        g_string_append_printf(all, "\n%s", language->settings[i] ? language->settings[i] : "");
    for (char **metric = runs->how.metrics; metric && *metric; metric++)
        g_string_append_printf(all, "\n%s", *metric);
    if (!append_surroundings(all, &settings, error))
        return false;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, (const guchar *)all->str, -1);
    cg_checksum_puzzle(sum, settings.game);
    bool is_endless = settings.game->rivals && !runs->cases->paths[0];
    if (settings.game->rivals)
        add_contest(sum, runs);
    if (!is_endless && !cg_cases_each(runs->cases, add_case, sum, error))
        return false;
    if (runs->cases->unreadable)
        return cg_throw(error, "not every case could be read");
    *subject =
        (cg_subject){.compare = compare_bots,
                     .data = runs,
                     .key = g_strdup(g_checksum_get_string(sum)),
                     .toolchain = version ? g_strjoin(" ", language->name, version, NULL) : NULL,
                     .advice = runs->cases->paths[0] ? "give more --cases"
                               : is_endless          ? "raise --time or --count"
                                                     : "raise --count"};
    return true;
}

void cg_subject_clear(cg_subject *subject) {
    g_clear_pointer(&subject->key, g_free);
    g_clear_pointer(&subject->toolchain, g_free);
}
