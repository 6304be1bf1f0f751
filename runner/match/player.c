#include "runner/match/player.h"

#include "runner/language/languages.h"
#include "runner/language/toolchain.h"
#include "runner/match/trust.h"
#include "runner/process/tool.h"

#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { USUAL_COUNT = 1024 }; /* of open files, and of processes */

static const rlim_t stack_bytes = (rlim_t)CG_STACK_MB << 20;

static bool shell_leaves_room(cg_limits limits, GError **error) {
    struct rlimit stack, space, data;
    getrlimit(RLIMIT_STACK, &stack);
    getrlimit(RLIMIT_AS, &space);
    getrlimit(RLIMIT_DATA, &data);
    if (stack.rlim_max < stack_bytes)
        return cg_throw(
            error,
            "a bot gets a stack of %d MiB, and this shell's hard limit is lower: see ulimit -Hs",
            CG_STACK_MB);
    if (MIN(space.rlim_max, data.rlim_max) < (rlim_t)limits.memory_mb << 20)
        return cg_throw(
            error,
            "a bot gets %d MB of memory, and this shell's hard limit is lower: see ulimit -Hv -Hd",
            limits.memory_mb);
    return true;
}

const char *cg_tight_shell_limit(void) {
    static const struct {
        unsigned resource;
        rlim_t enough;
        const char *flag;
    } limits[] = {{.resource = RLIMIT_AS, .enough = RLIM_INFINITY, .flag = "-v"},
                  {.resource = RLIMIT_DATA, .enough = RLIM_INFINITY, .flag = "-d"},
                  {.resource = RLIMIT_CPU, .enough = RLIM_INFINITY, .flag = "-t"},
                  {.resource = RLIMIT_FSIZE, .enough = RLIM_INFINITY, .flag = "-f"},
                  {.resource = RLIMIT_NPROC, .enough = USUAL_COUNT, .flag = "-u"},
                  {.resource = RLIMIT_NOFILE, .enough = USUAL_COUNT, .flag = "-n"}};
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        struct rlimit limit;
        getrlimit(limits[i].resource, &limit);
        if (limit.rlim_max < limits[i].enough)
            return limits[i].flag;
    }
    return NULL;
}

cg_limits cg_limits_of(const cg_game *game) {
    return (cg_limits){.first_turn_ms = game->first_turn_ms,
                       .later_turn_ms = game->later_turn_ms,
                       .memory_mb = CG_MEMORY_MB};
}

cg_player *cg_player_new(const char *name, const cg_language *language, const char *const *argv,
                         const char *const *env, cg_limits limits, GError **error) {
    if (!shell_leaves_room(limits, error))
        return NULL;
    g_autofree char *program = cg_find_program(argv[0], NULL, error);
    if (!program)
        return NULL;
    const cg_language *runtime = language ? NULL : cg_language_run_by(program);
    bool may_be_shim = runtime && g_str_has_prefix(runtime->settings[CG_RUN], argv[0]);
    g_auto(GStrv) changes =
        cg_bot_environment(language ? language : runtime, limits.memory_mb > 0, env);
    cg_player *player = g_new(cg_player, 1);
    *player =
        (cg_player){.name = g_strdup(name),
                    .argv = g_strdupv((char **)argv),
                    .envp = cg_environment((const char *const *)changes),
                    .language = language ? language : runtime,
                    .files = cg_bot_files_new(),
                    .opponents = g_ptr_array_new_with_free_func((GDestroyNotify)cg_player_free),
                    .limits = limits,
                    .stderr_kept = CG_STDERR_KEPT};
    g_free(player->argv[0]);
    player->argv[0] = may_be_shim ? cg_real_interpreter(runtime, program) : g_strdup(program);
    return player;
}

void cg_player_set_source(cg_player *player, const char *source, const char *copy_name) {
    player->source = g_strdup(source);
    player->copy_finder = cg_copy_finder(copy_name);
}

void cg_player_set_warm(cg_player *player, const char *const *argv, const char *preload,
                        cg_trust *trust) {
    player->warm_argv = g_strdupv((char **)argv);
    player->warm_envp = g_strdupv(player->envp);
    player->trust = trust;
    if (preload) {
        const char *others = g_environ_getenv(player->envp, "LD_PRELOAD");
        g_autofree char *all = g_strjoin(":", preload, others, NULL);
        player->warm_envp = g_environ_setenv(player->warm_envp, "LD_PRELOAD", all, TRUE);
    }
}

/* The current folder's own path could hold a colon, which would split Java's class path. */
static void anchor_build_paths(char **argv) {
    for (; argv && *argv; argv++) {
        if (!g_str_has_prefix(*argv, "./.cgrig/"))
            continue;
        g_autofree char *relative = *argv;
        *argv = g_strdup_printf("/proc/%d/cwd%s", getpid(), relative + 1);
    }
}

void cg_player_move(cg_player *player, const char *folder) {
    player->folder = g_strdup(folder);
    anchor_build_paths(player->argv);
    anchor_build_paths(player->warm_argv);
}

bool cg_player_is_python(const cg_player *player) {
    return player->source && player->language && strcmp(player->language->name, "Python") == 0;
}

static const char *setting_of(const cg_player *player, cg_language_setting setting) {
    return player->language ? player->language->settings[setting] : NULL;
}

GVariant *cg_player_value(const cg_player *player, const cg_game *game, const char *program) {
    bool takes_turns = !game->has_no_turns;
    const char *start_up_ms =
        player->limits.first_is_chosen || !program ? NULL : setting_of(player, CG_START_UP_MS);
    cg_terms terms = {.limits = player->limits,
                      .start_up_ms = start_up_ms ? (int)g_ascii_strtoll(start_up_ms, NULL, 10) : 0,
                      .stderr_kept = player->stderr_kept,
                      .needs_terminal =
                          takes_turns && g_strcmp0(setting_of(player, CG_OUTPUT_KIND), "pipe") != 0,
                      .keeps_input = player->keeps_input,
                      .traced = player->traced,
                      .warm = !program};
    g_auto(GStrv) warm_envp = program ? NULL
                                      : g_environ_setenv(g_strdupv(player->warm_envp), "CGRIG_WARM",
                                                         takes_turns ? "turns" : "whole", TRUE);
    cg_launch launch = {.program = program,
                        .argv = program ? player->argv : player->warm_argv,
                        .envp = program ? player->envp : warm_envp,
                        .folder = player->folder,
                        .in_empty_folder = player->in_empty_folder,
                        .stack_bytes = stack_bytes,
                        .fixed_addresses = player->sanitized};
    return g_variant_new("(@ayv)", cg_bytes_value(&terms, sizeof terms), cg_launch_value(launch));
}

void cg_player_free(cg_player *player) {
    g_free(player->name);
    g_strfreev(player->argv);
    g_strfreev(player->envp);
    g_strfreev(player->warm_argv);
    g_strfreev(player->warm_envp);
    g_clear_pointer(&player->trust, cg_trust_free);
    g_free(player->folder);
    g_free(player->source);
    g_free(player->version);
    g_free(player->toolchain_note);
    g_free(player->bad_place);
    g_strfreev(player->source_files);
    g_ptr_array_unref(player->opponents);
    g_clear_pointer(&player->copy_finder, g_regex_unref);
    cg_bot_files_free(player->files);
    g_free(player);
}
