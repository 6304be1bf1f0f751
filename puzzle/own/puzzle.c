#include "puzzle/own/puzzle.h"

#include "puzzle/casefile.h"
#include "puzzle/own/case.h"
#include "puzzle/own/contest.h"
#include "puzzle/own/kinds.h"
#include "puzzle/own/maven.h"

#include <unistd.h>

const cg_option cg_size_option = {
    .name = "size", .help = "a puzzle of your own: the SIZE that its generator gets", .min = 1};

/* NULL if there is none. */
static char *manifest_path(const char *path) {
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        return g_str_has_suffix(path, ".ini") ? g_strdup(path) : NULL;
    g_autofree char *inside = g_build_filename(path, "puzzle.ini", NULL);
    return g_file_test(inside, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)
               ? g_steal_pointer(&inside)
               : NULL;
}

bool cg_has_manifest(const char *path) {
    g_autofree char *file = manifest_path(path);
    return file || cg_is_maven_referee(path);
}

static char *path_in(const char *folder, const char *path) {
    return g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, NULL);
}

GPtrArray *cg_own_puzzle_places(const char *path) {
    GPtrArray *places = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *file = manifest_path(path);
    char *folder = file ? g_path_get_dirname(file) : g_strdup(path);
    g_ptr_array_add(places, folder);
    g_auto(cg_manifest) manifest = {.has_pom = cg_is_maven_referee(folder)};
    g_autofree char *text = NULL;
    gsize size;
    if (!file || !g_file_get_contents(file, &text, &size, NULL) ||
        !cg_manifest_parse(&manifest, file, text, size, NULL))
        return places;
    for (int i = 0; i < CG_SETTINGS; i++) {
        g_auto(GStrv) names =
            manifest.values[i]
                ? g_strsplit(manifest.values[i], i == CG_SDK_CLASSPATH ? ":" : "\n", -1)
                : NULL;
        for (char **name = names; name && *name; name++) {
            g_autofree char *place = path_in(folder, *name);
            if (i != CG_NAME && i < CG_PLAYERS && g_file_test(place, G_FILE_TEST_EXISTS))
                g_ptr_array_add(places, g_steal_pointer(&place));
        }
    }
    return places;
}

static bool find_cases(cg_own_puzzle *puzzle, const char *file, const char *folder,
                       GError **error) {
    const cg_manifest *manifest = &puzzle->manifest;
    const char *given = manifest->values[CG_CASES];
    g_autofree char *path =
        path_in(folder, given                                                     ? given
                        : cg_manifest_is_sdk(manifest) && !manifest->most_players ? "config"
                                                                                  : "cases");
    if (g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        puzzle->cases = g_steal_pointer(&path);
    else if (given)
        return cg_throw(error, "%s:%d:1: %s does not exist", file, manifest->lines[CG_CASES], path);
    else if (puzzle->game.kind == CG_IN_OUT)
        puzzle->cases = g_strdup(folder);
    return true;
}

static bool read_config(cg_own_puzzle *puzzle, const char *folder, GError **error) {
    const char *cases = puzzle->manifest.values[CG_CASES];
    g_autofree char *beside_cases = g_build_filename(cases ? cases : "cases", "config.ini", NULL);
    for (const char *const *place = CG_WORDS("config/config.ini", beside_cases, "config.ini");
         *place; place++) {
        g_autofree char *path = path_in(folder, *place);
        g_autofree char *text = NULL;
        if (g_file_get_contents(path, &text, NULL, NULL))
            return cg_manifest_add_config(&puzzle->manifest, path, text, error);
    }
    return true;
}

static bool build_with_maven(cg_own_puzzle *puzzle, const char *folder, GError **error) {
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *classpath = cg_maven_class_path(folder, &puzzle->sdk_checksum, error);
    puzzle->programs[CG_REFEREE_PROGRAM] =
        classpath ? cg_program_for_sdk(classpath, absolute, error) : NULL;
    return puzzle->programs[CG_REFEREE_PROGRAM] != NULL;
}

static bool build_programs(cg_own_puzzle *puzzle, const char *file, const char *folder,
                           GError **error) {
    static const cg_setting_name names[] = {CG_REFEREE_PROGRAM, CG_SDK_CLASSPATH, CG_GENERATOR,
                                            CG_REFERENCE,       CG_VALIDATOR,     CG_CHECKER};
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *value = puzzle->manifest.values[names[i]];
        if (!value)
            continue;
        bool sdk = names[i] == CG_SDK_CLASSPATH;
        g_autofree char *path = path_in(folder, value);
        cg_program *program = sdk ? cg_program_for_sdk(value, absolute, error)
                                  : cg_program_build(path, absolute, error);
        if (!program) {
            g_prefix_error(error, "%s:%d:1: ", file, puzzle->manifest.lines[names[i]]);
            return false;
        }
        puzzle->programs[sdk ? CG_REFEREE_PROGRAM : names[i]] = program;
    }
    return true;
}

/* `file` is NULL for a referee's checkout that has no puzzle.ini. */
static bool read_manifest(cg_own_puzzle *puzzle, const char *file, const char *folder,
                          GError **error) {
    cg_manifest *manifest = &puzzle->manifest;
    g_autofree char *text = file ? NULL : g_strdup("[puzzle]\n");
    gsize size = text ? strlen(text) : 0;
    if (file && !g_file_get_contents(file, &text, &size, error))
        return false;
    file = file ? file : folder;
    if (!cg_manifest_parse(manifest, file, text, size, error))
        return false;
    bool has_referee = manifest->values[CG_REFEREE_PROGRAM] || cg_manifest_is_sdk(manifest);
    if (has_referee && !read_config(puzzle, folder, error))
        return false;
    if (!cg_manifest_check_players(manifest, file, error))
        return false;
    puzzle->game.kind = manifest->most_players ? CG_CONTEST : has_referee ? CG_REFEREED : CG_IN_OUT;
    puzzle->choice =
        (cg_game_choice){.players = manifest->least_players, .league = manifest->league};
    if (!find_cases(puzzle, file, folder, error) || !build_programs(puzzle, file, folder, error))
        return false;
    return !has_referee || puzzle->programs[CG_REFEREE_PROGRAM] ||
           build_with_maven(puzzle, folder, error);
}

static char *name_from_path(const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *name = g_path_get_basename(absolute);
    char *dot = strrchr(name, '.');
    if (dot && dot > name && !g_file_test(path, G_FILE_TEST_IS_DIR))
        *dot = '\0';
    return g_utf8_make_valid(name, -1);
}

static void make_game(cg_own_puzzle *puzzle) {
    cg_game *game = &puzzle->game;
    *game = cg_game_of_kind(game->kind, puzzle->manifest.values[CG_NAME]);
    game->lower_score_is_better = puzzle->manifest.lower_is_better;
    game->print = cg_own_case_print;
    game->data = puzzle;
    game->rivals = MAX(puzzle->manifest.most_players - 1, 0);
    if (game->kind == CG_IN_OUT)
        cg_make_in_out_game(game);
    else if (game->kind == CG_CONTEST)
        cg_make_contest(game);
    else
        cg_make_refereed_game(game);
    puzzle->generator =
        (cg_generator){.game = game, .options = {cg_size_option}, .shrinker = &cg_text_shrinker};
    puzzle->generator.options[0].max = puzzle->manifest.max_size;
    puzzle->source = cg_own_source(puzzle);
    if (game->kind == CG_CONTEST)
        cg_make_contest_source(puzzle);
}

cg_own_puzzle *cg_own_puzzle_open(const char *path, GError **error) {
    if (access(path, R_OK) != 0) {
        cg_set_errno(error, path);
        return NULL;
    }
    g_autoptr(cg_own_puzzle) puzzle = g_new0(cg_own_puzzle, 1);
    puzzle->path = g_strdup(path);
    puzzle->game.kind = CG_IN_OUT;
    puzzle->manifest.max_size = 1;
    g_autofree char *file = manifest_path(path);
    g_autofree char *folder = file ? g_path_get_dirname(file) : g_strdup(path);
    puzzle->manifest.has_pom = cg_is_maven_referee(folder);
    if (!file && !puzzle->manifest.has_pom)
        puzzle->cases = g_strdup(path);
    else if (!read_manifest(puzzle, file, folder, error))
        return NULL;
    if (!puzzle->manifest.values[CG_NAME])
        puzzle->manifest.values[CG_NAME] = name_from_path(folder);
    make_game(puzzle);
    return g_steal_pointer(&puzzle);
}

cg_child *cg_own_helper(cg_own_puzzle *puzzle) {
    if (!puzzle->helper)
        puzzle->helper = cg_child_new();
    return puzzle->helper;
}

void cg_own_puzzle_close(cg_own_puzzle *puzzle) {
    g_clear_pointer(&puzzle->pool, cg_pool_free);
    g_clear_pointer(&puzzle->reference, cg_player_free);
    g_clear_pointer(&puzzle->proof, cg_match_free);
    free(puzzle->proved);
    g_free(puzzle->last_command);
    g_free(puzzle->sdk_checksum);
    g_free(puzzle->reference_fault);
    for (int i = 0; i < CG_SETTINGS; i++)
        g_clear_pointer(&puzzle->programs[i], cg_program_free);
    cg_manifest_clear(&puzzle->manifest);
    g_free(puzzle->cases);
    g_free(puzzle->path);
    g_free(puzzle);
}

static bool is_no_test(const cg_entry *entry, G_GNUC_UNUSED void *unused) {
    return !entry->instance;
}

bool cg_holds_tests(const char *path) {
    if (!g_file_test(path, G_FILE_TEST_IS_DIR | G_FILE_TEST_IS_REGULAR) ||
        cg_is_maven_referee(path) || cg_holds_case(path, NULL))
        return false;
    g_autoptr(cg_own_puzzle) puzzle = cg_own_puzzle_open(path, NULL);
    return puzzle && !cg_walk_path(path, &puzzle->game, is_no_test, NULL);
}

/* The first place, the puzzle's own folder, may hold a bot and its results too. */
void cg_checksum_puzzle(GChecksum *sum, const cg_game *game) {
    const cg_own_puzzle *puzzle = cg_own_puzzle_of(game);
    if (!puzzle)
        return;
    if (puzzle->sdk_checksum)
        g_checksum_update(sum, (const guchar *)puzzle->sdk_checksum, -1);
    for (int i = 0; i < CG_SETTINGS; i++) {
        const cg_built *built = puzzle->programs[i] ? puzzle->programs[i]->built : NULL;
        g_autofree char *text = g_strdup_printf(
            "%s\n%s\n", puzzle->manifest.values[i] ? puzzle->manifest.values[i] : "",
            built ? built->checksum : "");
        g_checksum_update(sum, (const guchar *)text, -1);
    }
    g_autoptr(GPtrArray) places = cg_own_puzzle_places(puzzle->path);
    for (guint i = 1; i < places->len; i++) {
        if (g_file_test(places->pdata[i], G_FILE_TEST_IS_DIR))
            cg_checksum_folder(sum, places->pdata[i]);
        else
            cg_checksum_program(sum, places->pdata[i]);
    }
}
