#include "runner/language/build.h"

#include "base/escape.h"
#include "base/files.h"
#include "runner/language/languages.h"
#include "runner/language/toolchain.h"
#include "runner/process/tool.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

#include <unistd.h>

extern const char cg_embedded_coverage_shim_c[];

typedef struct job {
    const cg_language *language;
    cg_build_options options;
    bool traced_by_runtime; /* in place of `options.coverage` */
    const char *name, *source;
    GHashTable *values; /* of the language's placeholders */
} job;

static void (*report)(const char *format, ...) G_GNUC_PRINTF(1, 2);

void cg_builds_report_to(void (*warn)(const char *format, ...)) {
    report = warn;
}

static void define(const job *j, const char *name, char *value) {
    g_hash_table_insert(j->values, (char *)name, value);
}

static const char *value_of(const job *j, const char *name) {
    return g_hash_table_lookup(j->values, name);
}

/* The C compiler's extra flags, quoted for a shell. */
static char *compiler_flags(cg_build_options options, GError **error) {
    /* -pipe changes nothing in the result, and keeps the list from being empty, which is an error.
     */
    g_autofree char *text = g_strjoin(
        " ", "-pipe",
        options.sanitize
            ? "-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer"
            : "",
        options.coverage ? "-fsanitize-coverage=trace-pc coverage.o" : "", options.cflags, NULL);
    g_auto(GStrv) flags = NULL;
    if (!g_shell_parse_argv(text, NULL, &flags, error)) {
        g_prefix_error(error, "--cflags: ");
        return NULL;
    }
    GString *quoted = g_string_new("");
    for (char **flag = flags; *flag; flag++)
        cg_append_word(quoted, *flag);
    g_autofree char *include =
        options.neighbours ? g_strconcat("-I", options.neighbours, NULL) : NULL;
    if (include)
        cg_append_word(quoted, include);
    return g_string_free(quoted, FALSE);
}

static bool save_in(const char *folder, const char *name, const char *text, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return cg_file_save(path, text, strlen(text), error);
}

static bool build_shim(const char *folder, GError **error) {
    g_autofree char *size = g_strdup_printf("-DSLOT_SIZE=%d", CG_COUNTERS);
    if (!save_in(folder, "coverage.shim", cg_embedded_coverage_shim_c, error))
        return false;
    return cg_run_quietly((cg_command){.argv = CG_WORDS("gcc", "-O2", "-fPIC", size, "-c", "-x",
                                                        "c", "coverage.shim"),
                                       .folder = folder,
                                       .package = "gcc"},
                          error);
}

void cg_say_still_building(double seconds, const void *what) {
    if (report)
        report("still building %s, after %.0f s", (const char *)what, seconds);
}

static bool run_build(const job *j, const char *folder, const char *version, GError **error) {
    g_autofree char *script = cg_fill_script(j->language->settings[CG_BUILD], j->values);
    g_autoptr(GStrvBuilder) changes = g_strv_builder_new();
    g_autofree char *major = g_strdup_printf("CGRIG_MAJOR=%ld", strtol(version, NULL, 10));
    g_strv_builder_add(changes, major);
    g_auto(GStrv) hidden = j->options.as_on_site ? cg_site_environment(j->language) : NULL;
    if (hidden)
        g_strv_builder_addv(changes, (const char **)hidden);
    g_auto(GStrv) more = g_strv_builder_end(changes);
    g_auto(GStrv) env = cg_bot_environment(j->language, false, (const char *const *)more);
    g_auto(GStrv) programs = cg_needed_programs(j->language);
    g_autofree char *what = g_strdup_printf("%s (%s)", j->name, j->language->name);
    return cg_run_quietly((cg_command){.argv = CG_WORDS("/bin/sh", "-c", script),
                                       .env = (const char *const *)env,
                                       .folder = folder,
                                       .name = programs[0] ? programs[0] : "its build",
                                       .merged = true,
                                       .while_slow = cg_say_still_building,
                                       .data = what},
                          error);
}

/* The source is built alone in a folder, so it sees no more of the user's files than it would on
 * CodinGame, and its own text is all that the cache needs to know. */
static bool build_in(const char *folder, const void *data, GError **error) {
    const job *j = data;
    if (!save_in(folder, value_of(j, "file"), j->source, error))
        return false;
    if (j->options.coverage && !build_shim(folder, error))
        return false;
    g_autofree char *version = cg_toolchain_version(j->language);
    if (version && !save_in(folder, ".version", version, error))
        return false;
    if (j->language->settings[CG_BUILD] && !run_build(j, folder, version ? version : "", error))
        return false;
    g_autofree char *main = strstr(j->language->settings[CG_RUN], "{main}")
                                ? cg_java_main(folder, error)
                                : g_strdup("");
    if (!main)
        return false;
    return save_in(folder, ".main", main, error);
}

static char *cache_key(const job *j) {
    const char *build = j->language->settings[CG_BUILD];
    g_autofree char *script = cg_fill_script(build ? build : "", j->values);
    g_autoptr(GString) all = g_string_new(CG_VERSION);
    g_string_append_printf(all, "\n%s\n%s\n%s\n", script, value_of(j, "file"),
                           j->language->settings[CG_RUN]);
    g_auto(GStrv) programs = cg_needed_programs(j->language);
    for (char **program = programs; *program; program++) {
        /* A version manager's shim stays the same when the version behind it changes. */
        g_autofree char *real = cg_real_interpreter(j->language, *program);
        cg_append_program_stamp(all, real);
    }
    g_string_append(g_string_append(all, j->options.coverage ? cg_embedded_coverage_shim_c : ""),
                    j->source);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, (const guchar *)all->str, (gssize)all->len);
    cg_checksum_folder(sum, value_of(j, "tools"));
    return g_strndup(g_checksum_get_string(sum), 24);
}

/* A build that reaches other files by their paths may change with them, and is never reused. The
 * exception is a program's neighbours, which the shipped commands list for the cache to check. */
static bool depends_on_outside_files(const job *j) {
    const char *build = j->language->settings[CG_BUILD];
    if (build && j->language->project &&
        g_regex_match_simple("\\{project\\}|\\s(-\\w+=?)?[\"']?(/(?!dev/)|~|\\.\\.|\\$\\{?HOME)",
                             build, G_REGEX_RAW, 0))
        return true;
    if (j->options.neighbours)
        return j->language->project != NULL;
    if (j->options.cflags && (strchr(j->options.cflags, '/') || strstr(j->options.cflags, "..")))
        return true;
    bool has_path =
        g_getenv("CPATH") || g_getenv("C_INCLUDE_PATH") || g_getenv("CPLUS_INCLUDE_PATH");
    return g_regex_match_simple(has_path ? "#\\s*include" : "#\\s*include\\s*[\"<](/|\\.\\.)",
                                j->source, 0, 0);
}

/* Adds to a build's error what may have caused it on this machine. */
static void explain_failure(const job *j, GError **error) {
    if (!error || !g_error_matches(*error, CG_ERROR, CG_ERROR_EXIT))
        return;
    g_autoptr(GRegex) copy = cg_copy_finder(value_of(j, "file"));
    g_autofree char *messages = cg_with_own_path(copy, j->name, (*error)->message, -1);
    g_autofree char *library = cg_explain_missing_library(j->language, messages, true);
    g_autofree char *version = library ? NULL : cg_toolchain_version(j->language);
    const char *site_version = j->language->settings[CG_SITE_VERSION];
    g_autofree char *older =
        cg_is_older(version, site_version)
            ? g_strdup_printf("the %s toolchain here is %s, older than CodinGame's %s, so the "
                              "source may still build there",
                              j->language->name, version, site_version)
            : NULL;
    const char *cause = library ? library : older;
    if (j->options.cflags &&
        g_regex_match_simple("(^| )-[IL] ?[^/ '\"]", j->options.cflags, G_REGEX_RAW, 0))
        cause = "a source is built in a folder of its own, so a path in --cflags must be absolute, "
                "as in -I$PWD";
    g_clear_error(error);
    g_set_error(error, CG_ERROR, CG_ERROR_EXIT, "%s%s%s", messages, cause ? "\nNote: " : "",
                cause ? cause : "");
}

/* NULL if the build left no such file. */
static char *left_by_build(const cg_built *built, const char *name, GError **error) {
    g_autofree char *path = g_build_filename(built->folder, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, error) ? g_strchomp(text) : NULL;
}

static char **command_of(const job *j, cg_language_setting setting, GError **error) {
    g_auto(GStrv) argv = cg_fill_words(j->language->settings[setting], j->values);
    if (!argv[0]) {
        cg_set_error(error, "the language's command names no program");
        return NULL;
    }
    g_autofree char *named = argv[0];
    argv[0] = cg_real_interpreter(j->language, named);
    return g_steal_pointer(&argv);
}

/* The library is named by a descriptor, because LD_PRELOAD cannot hold a path with a space. */
static const char *fork_server(void) {
    static char *name;
    g_autofree char *path = cg_installed_path("libexec/cgrig/fork-server.so");
    int fd = name ? -1 : open(path, O_RDONLY | O_CLOEXEC);
    if (fd >= 0)
        name = g_strdup_printf("/proc/%d/fd/%d", getpid(), fd);
    return name;
}

static bool build_warm_launcher(const job *j, GError **error) {
    g_autofree char *path =
        g_canonicalize_filename(j->language->settings[CG_WARM_SOURCE], value_of(j, "tools"));
    g_autoptr(cg_built) host = cg_build_bot(path, (cg_build_options){0}, error);
    if (host)
        define(j, "host", g_strconcat("./", host->folder, NULL));
    return host != NULL;
}

static bool add_warm_runtime(const job *j, cg_built *built, GError **error) {
    const char *command = j->language->settings[CG_WARM_RUN];
    if (!command || strcmp(command, "none") == 0)
        return true;
    if (strcmp(command, "preload") == 0) {
        bool is_static = g_regex_match_simple("'-static(-pie)?'|(^| )-static(-pie)?( |$)",
                                              value_of(j, "flags"), 0, 0);
        built->preload = is_static ? NULL : fork_server();
        built->warm_argv = built->preload ? g_strdupv(built->argv) : NULL;
        return true;
    }
    if (j->language->settings[CG_WARM_SOURCE] && !build_warm_launcher(j, error))
        return false;
    g_auto(GStrv) argv = command_of(j, CG_WARM_RUN, error);
    if (!argv)
        return false;
    g_autofree char *named = argv[0];
    argv[0] = cg_find_program(named, NULL, error);
    if (!argv[0])
        argv[0] = g_steal_pointer(&named);
    else
        built->warm_argv = g_steal_pointer(&argv);
    return built->warm_argv != NULL;
}

static char **build(const job *j, cg_built *built, GError **error) {
    const cg_language *language = j->language;
    if (!cg_toolchain_is_there(language, error))
        return NULL;
    g_autofree char *key = depends_on_outside_files(j) ? NULL : cache_key(j);
    built->folder = cg_cached_build(key, build_in, j, &built->uncached, error);
    if (!built->folder) {
        explain_failure(j, error);
        return NULL;
    }
    define(j, "main", left_by_build(built, ".main", error));
    if (!value_of(j, "main"))
        return NULL;
    /* It is relative because a colon in a folder above would split Java's class path. */
    define(j, "dir", g_strconcat("./", built->folder, NULL));
    const char *memory =
        language->settings[j->options.limits_memory ? CG_MEMORY_LIMIT : CG_NO_MEMORY_LIMIT];
    define(j, "memory", g_strdup(memory ? memory : ""));
    return command_of(j, j->traced_by_runtime ? CG_WARM_RUN : CG_RUN, error);
}

static int find_other_file(const job *j) {
    const char *sign = j->language->settings[CG_OTHER_FILE];
    g_auto(GStrv) lines = g_strsplit(sign ? j->source : "", "\n", -1);
    g_autoptr(GRegex) loads = sign ? g_regex_new(sign, G_REGEX_RAW, 0, NULL) : NULL;
    for (int i = 0; lines[i]; i++) {
        if (g_regex_match(loads, lines[i], 0, NULL))
            return i + 1;
    }
    return 0;
}

/* The copy of a bundle has a name that none of its files has, or a compiler would quote the wrong
 * lines in its messages. */
static void define_places(const job *j, const char *path, bool is_bundle) {
    g_autofree char *name = g_path_get_basename(path);
    char *dot = strrchr(name, '.');
    *dot = '\0';
    /* To a compiler, a leading dash makes an option and a leading @ a file of options. */
    const char *stem = name + strspn(name, "-@.");
    const char *pattern = j->language->settings[CG_FILE_NAME];
    char *unit = pattern && strstr(pattern, "{unit}") ? cg_java_unit(j->source) : NULL;
    define(j, "stem", g_strconcat(*stem ? stem : "bot", is_bundle ? ".bundle" : NULL, NULL));
    define(j, "unit", unit ? unit : g_strdup(value_of(j, "stem")));
    define(j, "file",
           pattern ? cg_fill_text(pattern, j->values)
                   : g_strconcat(value_of(j, "stem"), ".", dot + 1, NULL));
    define(j, "tools", cg_installed_path("share/cgrig/languages"));
    define(j, "cache", g_canonicalize_filename(".cgrig/toolchains", NULL));
    define(j, "project", g_strdup(j->language->project));
}

static char *checksum_of_program(const job *j, const cg_built *built) {
    const char *build = j->language->project ? j->language->settings[CG_BUILD] : NULL;
    const char *run = j->language->project ? j->language->settings[CG_RUN] : NULL;
    g_autofree char *all =
        g_strjoin("\n", build ? build : "", run ? run : "", value_of(j, "flags"), j->source, NULL);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, (const guchar *)all, -1);
    cg_checksum_dependencies(sum, built->folder);
    return g_strdup(g_checksum_get_string(sum));
}

static bool read_source(cg_built *built, const char *path, cg_build_options options,
                        GError **error) {
    cg_source *source = &built->source;
    cg_bundling bundling = {.path = path, .shown = options.shown_path, .cflags = options.cflags};
    bool is_bundled = cg_language_takes_flags(built->language) && !options.neighbours;
    if (!(is_bundled ? cg_source_bundle(source, bundling, error)
                     : cg_source_read(source, path, error)))
        return false;
    if (source->bad_line && report && !options.is_quiet)
        report("%s:%d: warning: this line is not UTF-8, so some of its characters cannot be read: "
               "save the file as UTF-8",
               source->bad_file ? source->bad_file
               : options.name   ? options.name
                                : path,
               source->bad_line);
    return true;
}

static bool build_source(cg_built *built, const char *path, cg_build_options options,
                         GError **error) {
    if (!read_source(built, path, options, error))
        return false;
    g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    job j = {.language = built->language,
             .options = options,
             .name = options.name ? options.name : path,
             .source = built->source.marked ? built->source.marked : built->source.text,
             .values = values};
    j.traced_by_runtime = options.coverage && !cg_language_takes_flags(j.language);
    j.options.coverage = options.coverage && !j.traced_by_runtime;
    define(&j, "flags", compiler_flags(j.options, error));
    if (!value_of(&j, "flags"))
        return false;
    define_places(&j, path, built->source.marked != NULL);
    built->copy_name = g_strdup(value_of(&j, "file"));
    built->argv = build(&j, built, error);
    if (!built->argv) {
        if (built->source.marked && error && strstr((*error)->message, "redefinition of"))
            g_prefix_error(error, "its files are joined into one, as for CodinGame, so their "
                                  "static names must differ: ");
        g_prefix_error(error, "%s does not build: ", j.name);
        return false;
    }
    built->checksum = checksum_of_program(&j, built);
    built->other_file_line = find_other_file(&j);
    built->version = left_by_build(built, ".version", NULL);
    built->warning = left_by_build(built, ".warning", NULL);
    return !options.warm || add_warm_runtime(&j, built, error);
}

static bool take_executable(cg_built *built, const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) || g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return cg_throw(error,
                        "%s is neither an executable nor a source in a language that `cgrig "
                        "languages` lists; for any other language "
                        "put its command after --",
                        path);
    }
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    if (!file)
        return false;
    built->checksum = g_compute_checksum_for_data(G_CHECKSUM_SHA256,
                                                  (const guchar *)g_mapped_file_get_contents(file),
                                                  g_mapped_file_get_length(file));
    built->argv = g_new0(char *, 2);
    built->argv[0] = g_canonicalize_filename(path, NULL);
    return true;
}

cg_built *cg_build_bot(const char *path, cg_build_options options, GError **error) {
    const cg_language *language = options.language ? options.language : cg_language_of(path);
    if (access(path, F_OK) != 0) {
        cg_set_errno(error, path);
        return NULL;
    }
    if ((options.cflags || options.sanitize) && !cg_language_takes_flags(language)) {
        cg_set_error(error, "--cflags and --sanitize need a C or C++ source, which %s is not",
                     path);
        return NULL;
    }
    if (options.coverage && !cg_language_takes_flags(language) &&
        !(language && language->settings[CG_WARM_RUN] &&
          cg_language_is(language, CG_WARM_TRACES))) {
        cg_set_error(error, "--guided needs a C, C++ or Python source, which %s is not", path);
        return NULL;
    }
    g_autoptr(cg_built) built = g_new0(cg_built, 1);
    built->language = language;
    bool ready =
        language ? build_source(built, path, options, error) : take_executable(built, path, error);
    return ready ? g_steal_pointer(&built) : NULL;
}

void cg_built_free(cg_built *built) {
    g_strfreev(built->argv);
    g_strfreev(built->warm_argv);
    g_free(built->checksum);
    cg_source_clear(&built->source);
    g_free(built->version);
    g_free(built->warning);
    g_free(built->copy_name);
    g_free(built->folder);
    g_clear_pointer(&built->uncached, cg_scratch_free);
    g_free(built);
}
