#include "bench/turns/probe.h"

#include "runner/language/build.h"
#include "runner/process/tool.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* A turn is cut off after LEAST_SECONDS + SLOWDOWN * its usual time, which is its limit or else
 * what it took without a profiler. One that is known to time out is cut off much sooner. */
enum {
    SLOWDOWN = 300,
    LEAST_SECONDS = 60,
    CALLGRIND_CUT = 40,
    CALLGRIND_CUT_SECONDS = 8,
    CPROFILE_CUT = 4
};

/* About how much slower than usual a bot runs under callgrind. */
enum { CLOCK_SLOWDOWN = 64 };

struct cg_probe {
    cg_player *player;
    bool is_cprofile, has_slow_clocks;
    cg_scratch *scratch;
    cg_built *shim;
    /* The length of a path moves the bot's stack and heap, and so changes its counts. The scratch
     * folder is named by a descriptor, which makes all such paths alike. */
    int fd;
    char folder[40];
};

static void set_variable(cg_player *player, const char *name, const char *value) {
    player->envp = g_environ_setenv(player->envp, name, value, TRUE);
}

void cg_steady_player(cg_player *bot) {
    bot->keeps_input = true;
    set_variable(bot, "PYTHONHASHSEED", "0");
    set_variable(bot, "OPENBLAS_NUM_THREADS", "1");
}

static char *path_in(const cg_probe *probe, const char *name) {
    return g_build_filename(probe->folder, name, NULL);
}

static bool link_as(const cg_probe *probe, const char *name, const char *target, GError **error) {
    g_autofree char *link = path_in(probe, name);
    g_autofree char *absolute = g_canonicalize_filename(target, NULL);
    return symlink(absolute, link) == 0 ? true : cg_throw_errno(error, probe->scratch);
}

static const char *python_source(const cg_player *bot) {
    return bot->argv[g_strv_length(bot->argv) - 1];
}

static bool add_native(const cg_probe *probe, const cg_player *bot, GStrvBuilder *argv,
                       GError **error) {
    const char *program = cg_bot_files_program(bot->files, bot->argv[0], error);
    if (!program)
        return false;
    if (!cg_is_machine_code(program) ||
        (bot->language && !cg_language_is(bot->language, CG_NATIVE)))
        return cg_throw(
            error,
            "%s is neither a native program, as from C, C++ or Rust, nor a Python source, so its "
            "turns cannot be counted or profiled. It can report figures of its own: see --metric",
            bot->name);
    if (bot->sanitized || cg_file_holds(program, "__asan_init"))
        return cg_throw(error, "%s is built with ASan, which callgrind cannot run", bot->name);
    if (!cg_file_holds(program, "libc.so"))
        return cg_throw(error,
                        "%s is linked statically, so callgrind cannot see where its turns end",
                        bot->name);
    g_autofree char *link = path_in(probe, "bot");
    g_strv_builder_add(argv, link);
    g_strv_builder_addv(argv, (const char **)bot->argv + 1);
    return link_as(probe, "bot", program, error);
}

static bool add_steady_python(const cg_probe *probe, const cg_player *bot, GStrvBuilder *argv,
                              GError **error) {
    g_autofree char *tool = cg_installed_path("share/cgrig/languages/steady.py");
    g_autofree char *copy = path_in(probe, "bot.py");
    g_strv_builder_add_many(argv, bot->argv[0], copy, NULL);
    return cg_run_quietly(
        (cg_command){.argv = CG_WORDS(bot->argv[0], "-I", tool, python_source(bot), copy)}, error);
}

static bool add_callgrind(cg_probe *probe, const cg_player *bot, cg_probe_kind kind,
                          GStrvBuilder *argv, GError **error) {
    g_autofree char *valgrind = cg_find_program("valgrind", "valgrind", error);
    if (!valgrind)
        return false;
    g_autofree char *to = g_strconcat("--callgrind-out-file=", probe->folder, "/profile", NULL);
    g_strv_builder_add_many(argv, valgrind, "--command-line-only=yes", "--tool=callgrind",
                            "--quiet", "--vgdb=no", "--combine-dumps=yes", to, NULL);
    /* Without compression, each part can be read by itself. */
    if (kind == CG_CALLS)
        g_strv_builder_add_many(argv, "--compress-strings=no", "--compress-pos=no",
                                "--show-below-main=yes", NULL);
    else
        g_strv_builder_add_many(argv, "--dump-line=no", "--read-inline-info=no", NULL);
    if (!(cg_player_is_python(bot) ? add_steady_python : add_native)(probe, bot, argv, error))
        return false;
    g_autofree char *source = cg_installed_path("share/cgrig/languages/turns.c");
    cg_build_options options = {.language = cg_language_as_shipped(cg_language_of(source)),
                                .cflags = "-O2 -shared -fPIC -Wl,--as-needed,-z,now"};
    probe->shim = cg_build_bot(source, options, error);
    return probe->shim ? link_as(probe, "turns.so", probe->shim->argv[0], error) : false;
}

static void add_cprofile(const cg_probe *probe, const cg_player *bot, cg_probe_kind kind,
                         GStrvBuilder *argv) {
    g_autofree char *tool = cg_installed_path("share/cgrig/languages/turns.py");
    g_autofree char *to = path_in(probe, "profile");
    g_strv_builder_add_many(argv, bot->argv[0], tool, python_source(bot), to,
                            kind == CG_STEPS ? "steps" : "ns", NULL);
}

static bool open_folder(cg_probe *probe, GError **error) {
    enum { THREE_DIGITS = 100 };
    probe->scratch = cg_scratch_new(g_get_tmp_dir(), error);
    if (!probe->scratch)
        return false;
    int low = open(probe->scratch, O_RDONLY | O_CLOEXEC);
    probe->fd = fcntl(low, F_DUPFD_CLOEXEC, THREE_DIGITS);
    close(low);
    g_snprintf(probe->folder, sizeof probe->folder, "/proc/%d/fd/%d", getpid(), probe->fd);
    return probe->fd >= 0 ? true : cg_throw_errno(error, probe->scratch);
}

/* The probe's own timer ends a turn that takes too long, so its player has no limits. */
cg_probe *cg_probe_new(const cg_player *bot, cg_probe_kind kind, GError **error) {
    g_autoptr(cg_probe) probe = g_new(cg_probe, 1);
    *probe = (cg_probe){.fd = -1, .is_cprofile = kind != CG_COUNTS && cg_player_is_python(bot)};
    if (!open_folder(probe, error))
        return NULL;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    if (probe->is_cprofile)
        add_cprofile(probe, bot, kind, words);
    else if (!add_callgrind(probe, bot, kind, words, error))
        return NULL;
    g_auto(GStrv) argv = g_strv_builder_end(words);
    cg_limits limits = {.first_is_chosen = true, .later_is_chosen = true};
    cg_player *player = probe->player =
        cg_player_new(bot->name, bot->language, (const char *const *)argv, NULL, limits, error);
    if (!player)
        return NULL;
    g_strfreev(player->envp);
    player->envp = g_strdupv(bot->envp);
    player->folder = g_strdup(bot->folder);
    player->in_empty_folder = bot->in_empty_folder;
    g_autofree char *turns = path_in(probe, "turns");
    g_autofree char *shim = path_in(probe, "turns.so");
    set_variable(player, "CGRIG_TURNS", turns);
    if (probe->shim)
        set_variable(player, "LD_PRELOAD", shim);
    return g_steal_pointer(&probe);
}

void cg_probe_free(cg_probe *probe) {
    g_clear_pointer(&probe->player, cg_player_free);
    g_clear_pointer(&probe->shim, cg_built_free);
    if (probe->fd >= 0)
        close(probe->fd);
    g_clear_pointer(&probe->scratch, cg_scratch_free);
    g_free(probe);
}

void cg_probe_slow_clocks(cg_probe *probe, bool are_slow) {
    probe->has_slow_clocks = are_slow;
}

static int seconds_for(const cg_probe *probe, cg_recorded_turn turn) {
    double usual = MAX(turn.limit_ms / 1e3, turn.own_us / 1e6);
    if (!turn.timed_out)
        return LEAST_SECONDS + (int)(SLOWDOWN * usual);
    return probe->is_cprofile ? 1 + (int)(CPROFILE_CUT * usual)
                              : CALLGRIND_CUT_SECONDS + (int)(CALLGRIND_CUT * usual);
}

/* tools/turns.c says what the file holds. */
static bool prepare(const cg_probe *probe, const cg_recording *recording, GError **error) {
    size_t count = 3 * ((size_t)recording->count + 1);
    g_autofree int *plan = g_new0(int, count);
    for (size_t i = 0; i < recording->count; i++) {
        plan[3 * i] = recording->turns[i].answer_lines;
        plan[3 * i + 1] = seconds_for(probe, recording->turns[i]);
        plan[3 * i + 2] = probe->has_slow_clocks ? CLOCK_SLOWDOWN : 1;
    }
    g_autofree char *profile = path_in(probe, "profile");
    g_autofree char *turns = path_in(probe, "turns");
    remove(profile);
    return g_file_set_contents_full(turns, (const char *)plan, (gssize)(count * sizeof *plan),
                                    G_FILE_SET_CONTENTS_NONE, 0600, error);
}

/* A part runs from "part: " to the line "totals: ". What a bot does after its last answer is in no
 * turn, unless its game has none. */
static void read_parts(const char *text, const cg_recording *recording, cg_reading *reading) {
    const char *head_end = strstr(text, "\npart: "), *last = NULL, *last_end = NULL;
    for (const char *part = head_end;
         part && reading->costs->len < recording->count && !reading->is_cut_off;
         part = strstr(last_end, "\npart: ")) {
        const char *totals = strstr(part, "\ntotals: "),
                   *trigger = strstr(part, "\ndesc: Trigger: ");
        if (!totals || !trigger)
            break;
        g_autofree char *why = g_strndup(trigger + 1, strcspn(trigger + 1, "\n"));
        if (strstr(why, "termination") && recording->turns[0].answer_lines)
            break;
        long cost = strtol(totals + strlen("\ntotals: "), NULL, 10);
        g_array_append_val(reading->costs, cost);
        reading->is_cut_off = strstr(why, "cut off") != NULL;
        last = part;
        last_end = strchrnul(totals + 1, '\n');
    }
    if (last)
        reading->last_part = g_strdup_printf("%.*s%.*s\n", (int)(head_end - text), text,
                                             (int)(last_end - last), last);
}

void cg_reading_free(cg_reading *reading) {
    g_array_unref(reading->costs);
    g_free(reading->last_part);
    cg_match_free(reading->match);
    g_free(reading);
}

GPtrArray *cg_probes_play(cg_pool *pool, cg_probe *const *probes, int count,
                          const cg_recording *recording, GError **error) {
    cg_match_request requests[2] = {0};
    for (int i = 0; i < count; i++) {
        if (!prepare(probes[i], recording, error))
            return NULL;
        requests[i] = (cg_match_request){
            .player = probes[i]->player, .instance = &recording->head, .seeks_loss = true};
    }
    g_autoptr(GPtrArray) matches = cg_pool_play_all(pool, requests, count, error);
    if (!matches)
        return NULL;
    GPtrArray *readings = g_ptr_array_new_with_free_func((GDestroyNotify)cg_reading_free);
    for (int i = 0; i < count; i++) {
        cg_reading reading = {.costs = g_array_new(FALSE, FALSE, sizeof(long)),
                              .match = g_ptr_array_steal_index(matches, 0)};
        g_autofree char *path = path_in(probes[i], "profile");
        g_autofree char *text = NULL;
        if (g_file_get_contents(path, &text, NULL, NULL))
            read_parts(text, recording, &reading);
        g_ptr_array_add(readings, g_memdup2(&reading, sizeof reading));
    }
    return readings;
}

bool cg_reading_is_whole(const cg_reading *reading, const cg_player *bot,
                         const cg_recording *recording, GError **error) {
    guint turns = reading->costs->len;
    if (turns == recording->count)
        return true;
    if (reading->is_cut_off)
        return cg_throw(error, "under the profiler, %s did not finish turn %u", bot->name, turns);
    if (cg_match_ended_in(reading->match, CG_WIN))
        return cg_throw(
            error,
            "the profiler cannot see the answers of %s: it must write them from its own process, "
            "through its language's standard output",
            bot->name);
    g_autofree char *messages = g_strchomp(g_strdup(reading->match->errors->str));
    return cg_throw(error, "under the profiler, %s failed on turn %u: %s%s\n%s", bot->name,
                    turns + 1, reading->match->cause->str,
                    reading->match->outcome.killed_by == SIGILL ? ". Valgrind does not run AVX-512"
                                                                : "",
                    messages);
}
