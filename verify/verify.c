#include "verify/verify.h"

#include "judge/judging.h"
#include "judge/player.h"
#include "stress/loss.h"
#include "verify/progress.h"
#include "verify/sanitized.h"

enum { LOSSES_OF_A_KIND = 10 };

typedef enum stage { OWN_CASES, REGRESSIONS, GENERATED } stage;

typedef struct verifying {
    const cg_project *project;
    cg_sink sink;
    cg_judging judging;
    cg_stress search;
    cg_progress *progress;
    stage stage;
    cg_site_report site;
    bool eased;        /* a flag makes the game easier than on CodinGame */
    GHashTable *known; /* the kinds of loss that some case in a file shows */
    GPtrArray *fresh;  /* for each other kind that generated cases gave, an array of cg_loss */
    long found, passed_over;
    GArray *to_sanitize; /* cg_match_request, with a case of its own */
} verifying;

static void verifying_clear(verifying *v) {
    cg_judging_clear(&v->judging);
    g_clear_pointer(&v->progress, cg_progress_free);
    cg_site_report_clear(&v->site);
    g_hash_table_unref(v->known);
    g_ptr_array_unref(v->fresh);
    for (guint i = 0; i < v->to_sanitize->len; i++)
        free((void *)g_array_index(v->to_sanitize, cg_match_request, i).instance);
    g_array_unref(v->to_sanitize);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(verifying, verifying_clear)

/* A bot that plays at random could win a case once, and be no better. */
static long plays_of(const cg_case *instance, void *data) {
    const verifying *v = data;
    bool was_lost = v->stage != GENERATED &&
                    cg_progress_was_lost(v->progress, instance, v->stage == REGRESSIONS);
    return was_lost ? CG_CONFIRMING_PLAYS : 0;
}

/* A few of each kind are kept, as some may come only by chance, and those cannot be shrunk. */
static void keep_fresh(verifying *v, const char *kind, const cg_match_request *request,
                       const cg_match *match) {
    GPtrArray *losses = NULL;
    for (guint i = 0; i < v->fresh->len; i++) {
        GPtrArray *some = v->fresh->pdata[i];
        if (strcmp(((cg_loss *)some->pdata[0])->kind, kind) == 0)
            losses = some;
    }
    if (!losses) {
        losses = g_ptr_array_new_with_free_func((GDestroyNotify)cg_loss_free);
        g_ptr_array_add(v->fresh, losses);
    }
    /* A contest's are kept in the order of their turns. */
    guint at = losses->len;
    while (match->rivals->len && at &&
           (int)match->turns->len < ((cg_loss *)losses->pdata[at - 1])->game.turn)
        at--;
    if (at < LOSSES_OF_A_KIND)
        g_ptr_array_insert(losses, (int)at, cg_loss_new(request, match));
    g_ptr_array_set_size(losses, (int)MIN(losses->len, LOSSES_OF_A_KIND));
}

static bool needs_sanitizers(const verifying *v, const cg_game_result *game, const char *file) {
    const cg_settings *settings = v->search.settings;
    return v->stage == REGRESSIONS && game->repeat <= 1 && !cg_game_is_finding(game) && file &&
           strstr(file, "-" CG_SANITIZER_LABEL "-") && !settings->sanitize && settings->file &&
           cg_language_takes_flags(cg_language_of(settings->file));
}

static void note_game(cg_record *record, const cg_match_request *request, const cg_match *match,
                      const char *file, void *data) {
    verifying *v = data;
    g_autofree char *kind = cg_loss_kind(request->player, match);
    record->game.is_from_file = v->stage != GENERATED;
    if (v->stage != GENERATED)
        cg_progress_add(v->progress, &record->game, request->instance, file,
                        v->stage == REGRESSIONS);
    if (needs_sanitizers(v, &record->game, file))
        g_array_append_vals(v->to_sanitize,
                            &(cg_match_request){.instance = cg_case_copy(request->instance),
                                                .rules = request->rules,
                                                .seeks_loss = true},
                            1);
    if (kind && v->stage != GENERATED)
        g_hash_table_add(v->known, g_steal_pointer(&kind));
    else if (kind && !g_hash_table_contains(v->known, kind))
        keep_fresh(v, kind, request, match);
}

/* Gets each loss that has been shrunk and saved, and the search's own record. */
static bool take_found(cg_record *record, void *data, GError **error) {
    verifying *v = data;
    if (record->type == CG_RECORD_GAME) {
        v->found++;
        cg_progress_add(v->progress, &record->game, NULL, NULL, false);
    }
    return v->sink.record(record, v->sink.data, error);
}

/* `path` may be NULL. One that a setting names must lead to a case. */
static bool play_files(verifying *v, stage which, const char *path, bool is_named, GError **error) {
    if (!path ||
        (which == REGRESSIONS && !g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)))
        return true;
    cg_cases cases = cg_cases_of(v->search.game, (char *[]){(char *)path, NULL}, 0, 0, v->sink);
    cases.rules = v->search.settings->rules;
    cases.overrides_rules = v->search.settings->rules_are_given;
    cases.may_be_empty = !is_named;
    cases.has_only_cases = which == REGRESSIONS;
    v->stage = which;
    v->judging.has_no_excuses = which == OWN_CASES;
    bool played = cg_judging_play(&v->judging, &cases, error);
    v->passed_over += cases.passed_over;
    return played;
}

static bool play_generated(verifying *v, cg_cases *generated, GError **error) {
    v->stage = GENERATED;
    v->judging.has_no_excuses = false;
    if (!cg_judging_play(&v->judging, generated, error))
        return false;
    for (guint i = 0; i < v->fresh->len; i++) {
        cg_loss *loss = cg_steadiest_loss(v->fresh->pdata[i], &v->search, v->judging.pool, error);
        cg_record *record = loss ? cg_loss_examine(loss, &v->search, v->judging.pool, error) : NULL;
        if (!record || !cg_sink_put(v->search.sink, record, error))
            return false;
    }
    return true;
}

static bool play_cases(verifying *v, cg_cases *generated, GError **error) {
    const cg_case_source *source = cg_source_of(v->search.game);
    const char *project_cases =
        g_strcmp0(source->own_cases, v->project->cases) == 0 ? NULL : v->project->cases;
    if (!play_files(v, OWN_CASES, source->own_cases, source->must_have_own_cases, error))
        return false;
    if (!play_files(v, OWN_CASES, project_cases, true, error))
        return false;
    if (!play_files(v, REGRESSIONS, v->project->regressions, false, error))
        return false;
    if (!cg_play_sanitized(v->search, v->to_sanitize, v->judging.pool, error))
        return false;
    if (!source->cannot_search && !play_generated(v, generated, error))
        return false;
    if (!v->judging.tally->counts.games)
        return cg_throw(error, "there is no case to play");
    return cg_judging_summarise(&v->judging, source->cannot_search ? NULL : &v->search.seed, error);
}

static void note_untried_rules(const cg_settings *settings, GPtrArray *notes) {
    const cg_game *game = settings->game;
    for (cg_rules rules = 0;
         game->rules_differ && !settings->both_rules && rules < cg_game_rules_count(game);
         rules++) {
        if (rules != settings->rules)
            g_ptr_array_add(
                notes,
                g_strdup_printf("it was not tried under the %s rules, which --rules both does",
                                cg_game_rules_name(game, rules)));
    }
}

static GPtrArray *shared_with(cg_record *record, GPtrArray *texts) {
    return cg_record_own(record, g_ptr_array_ref(texts), (GDestroyNotify)g_ptr_array_unref);
}

/* While a known case fails, a search would only find its fault again. */
static bool search_and_conclude(verifying *v, GError **error) {
    g_clear_pointer(&v->judging.pool, cg_pool_free);
    long lost = v->judging.tally->counts.findings;
    bool searches = !lost && !v->found && !cg_source_of(v->search.game)->cannot_search;
    if (searches && cg_stress_run(&v->search, error) < 0)
        return false;
    cg_warn_if_replaced(v->search.player, v->sink);
    note_untried_rules(v->search.settings, v->site.notes);
    cg_verify_result result = {.game = v->search.game->name,
                               .bot = v->search.player->name,
                               .findings = lost ? lost : v->found,
                               .unreadable = v->judging.unreadable,
                               .passed_over = v->passed_over,
                               .eased_limits = v->eased,
                               .searched = searches};
    g_autoptr(cg_record) record =
        cg_record_new(&(cg_record){.type = CG_RECORD_VERIFY, .verify = result});
    record->verify.refusals = shared_with(record, v->site.refusals);
    record->verify.differences = shared_with(record, v->site.differences);
    record->verify.notes = shared_with(record, v->site.notes);
    if (!cg_progress_finish(v->progress, record, error))
        return false;
    if (v->site.differences->len)
        g_ptr_array_set_size(record->verify.fixed, 0);
    return v->sink.record(record, v->sink.data, error);
}

/* The file with the results of the last run. Each bot and choice of rules has its own, and so do
 * runs that differ from the site, whose wins must not count as fixes. */
static char *memory_path(const verifying *v, const char *folder, bool both_rules, bool differs) {
    const char *bot = v->search.settings->file;
    g_autofree char *file = bot ? g_canonicalize_filename(bot, NULL) : NULL;
    g_autofree char *what = g_strdup_printf("%s\n%s\n%d %d %d", v->search.game->name,
                                            file ? file : v->search.player->name,
                                            v->search.settings->rules, both_rules, differs);
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, what, -1);
    return g_strdup_printf("%s/%.12s.ini", folder, checksum);
}

/* With no file of its own yet, a run starts from that of its bot under the first rule set. */
static cg_progress *open_progress(const verifying *v, GError **error) {
    g_autofree char *folder = cg_state_folder_in(v->project->folder, "verify", error);
    if (!folder)
        return NULL;
    g_autofree char *path =
        memory_path(v, folder, v->search.settings->both_rules, v->site.differences->len > 0);
    g_autofree char *earlier = memory_path(v, folder, false, v->eased);
    return cg_progress_open(path, earlier);
}

bool cg_verify(cg_verify_plan plan, GError **error) {
    cg_settings *settings = &plan.settings;
    settings->warm = true; /* for the search */
    settings->empty_folder = settings->file && cg_language_of(settings->file);
    settings->both_rules |=
        settings->game->rules_differ && !settings->rules_are_given && !plan.project->rules;
    g_autoptr(cg_player) player = NULL;
    g_auto(verifying)
        v = {.project = plan.project,
             .sink = plan.sink,
             .site = cg_site_report_new(),
             .to_sanitize = g_array_new(FALSE, FALSE, sizeof(cg_match_request)),
             .known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
             .fresh = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref)};
    cg_list_differences(settings, v.site.differences);
    v.eased = v.site.differences->len > 0;
    player = cg_make_player(
        (cg_player_plan){.settings = settings, .sink = plan.sink, .site = &v.site}, error);
    if (!player)
        return false;
    v.judging = (cg_judging){.is_part_of_verify = true,
                             .replayer = {.settings = settings, .player = player},
                             .sink = plan.sink,
                             .plays_of = plays_of,
                             .note_game = note_game,
                             .data = &v};
    v.search = (cg_stress){.settings = settings,
                           .game = settings->game,
                           .skips_saved = true,
                           .player = player,
                           .replayer = &v.judging.replayer,
                           .seed = plan.seed,
                           .run = v.judging.run.text,
                           .seconds = plan.seconds,
                           .jobs = plan.jobs,
                           .folder = plan.project->regressions,
                           .sink = plan.sink};
    v.search.sink.record = take_found;
    v.search.sink.data = &v;
    cg_cases generated =
        cg_cases_of(settings->game, (char *[]){NULL}, plan.seed, plan.count, plan.sink);
    generated.rules = settings->rules;
    v.progress = open_progress(&v, error);
    if (!v.progress || !cg_judging_start(&v.judging, &generated, plan.jobs, error))
        return false;
    return play_cases(&v, &generated, error) && search_and_conclude(&v, error);
}
