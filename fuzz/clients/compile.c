/* Builds a user's fuzz target from its sources, for one engine or for coverage. */
#include "base/escape.h"

#include "base/files.h"
#include "base/text.h"
#include "fuzz/campaign/coverage.h"
#include "fuzz/clients/clients.h"
#include "runner/language/build.h"
#include "runner/process/tool.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LOOK_MS = 10, MOST_TRIES = 3 };

/* Without -fno-sanitize-recover, undefined behaviour would exit with 0. The optimiser must not know
 * malloc and memcpy, or it removes an overflow whose result is not used. A call that ends a
 * function keeps its frame, as findings are told apart by their frames. */
#define SANITIZED                                                                                  \
    "-O1 -g -fno-builtin -fno-omit-frame-pointer -fno-optimize-sibling-calls "                     \
    "-fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all"

static const struct toolchain {
    const char *what, *c, *cxx, *packages, *flags;
} toolchains[] = {
    [CG_LIBFUZZER] = {.what = "libFuzzer",
                      .c = "clang",
                      .cxx = "clang++",
                      .packages = "clang",
                      .flags = SANITIZED},
    [CG_AFL] = {.what = "AFL++",
                .c = "afl-clang-fast",
                .cxx = "afl-clang-fast++",
                .packages = "afl++",
                .flags = SANITIZED},
    [CG_COVERAGE] = {.what = "coverage",
                     .c = "clang",
                     .cxx = "clang++",
                     .packages = "clang",
                     .flags = "-fsanitize=fuzzer " CG_COVERAGE_FLAGS},
};

typedef struct job {
    const cg_sources *sources;
    cg_fuzz_build build;
    char *entry; /* fuzz/entry/afl.c, for that engine */
} job;

static bool is_c(const char *file) {
    return g_str_has_suffix(file, ".c");
}

/* The compiler and the flags that every step has. The user's come last, and so have the last word.
 * A -std= flag goes only to its own language. Without `with_users_flags` it still takes those that
 * choose the sanitizers. */
static GStrvBuilder *begin_command(const job *j, bool for_c, bool with_users_flags) {
    const struct toolchain *tools = &toolchains[j->build];
    GStrvBuilder *words = g_strv_builder_new();
    g_auto(GStrv) flags = g_strsplit(tools->flags, " ", -1);
    g_strv_builder_add_many(words, for_c ? tools->c : tools->cxx, "-Qunused-arguments",
                            "-DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION=1",
                            for_c ? "-std=gnu17" : "-std=gnu++17", NULL);
    g_strv_builder_addv(words, (const char **)flags);
    for (char **flag = j->sources->flags; *flag; flag++) {
        bool fits = !g_str_has_prefix(*flag, "-std=") || for_c == !strstr(*flag, "++");
        if (with_users_flags ? fits
                             : g_regex_match_simple("^-f(no-)?sanitize=", *flag, G_REGEX_RAW, 0))
            g_strv_builder_add(words, *flag);
    }
    return words;
}

/* AFL++ finds compared values only if the target itself is built to log them. */
static cg_tool *start(const job *j, GStrvBuilder *words, GError **error) {
    g_auto(GStrv) argv = g_strv_builder_end(words);
    return cg_tool_start((cg_command){.argv = (const char *const *)argv,
                                      .env = CG_WORDS("AFL_*", "AFL_QUIET=1", "AFL_LLVM_CMPLOG=1",
                                                      "AFL_DONT_OPTIMIZE=1"),
                                      .folder = j->sources->folder,
                                      .package = toolchains[j->build].packages,
                                      .merged = true},
                         error);
}

static char *numbered(const char *folder, guint number, const char *extension) {
    return g_strdup_printf("%s/%u.%s", folder, number, extension);
}

static cg_tool *start_compiling(const job *j, const char *folder, guint number, const char *file,
                                GError **error) {
    g_autoptr(GStrvBuilder) words = begin_command(j, is_c(file), file != j->entry);
    g_autofree char *object = numbered(folder, number, "o");
    g_autofree char *rule = numbered(folder, number, "d");

    if (j->entry && file != j->entry)
        g_strv_builder_add(words, "-DLLVMFuzzerTestOneInput=cg_renamed_entry");
    g_strv_builder_add_many(words, "-MD", "-MT", "object", "-MF", rule, "-c", file, "-o", object,
                            NULL);
    return start(j, words, error);
}

/* Libraries among the flags must come after the objects. */
static cg_tool *start_linking(const job *j, const char *folder, const GPtrArray *files,
                              GError **error) {
    bool all_c = true;
    for (guint i = 0; i < files->len; i++)
        all_c = all_c && is_c(files->pdata[i]);
    g_autoptr(GStrvBuilder) words = begin_command(j, all_c, false);
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *object = numbered(folder, i, "o");
        g_strv_builder_add(words, object);
    }
    g_strv_builder_addv(words, (const char **)j->sources->flags);
    g_autofree char *program = g_build_filename(folder, j->sources->name, NULL);
    g_autofree char *path = numbered(folder, files->len, "d");
    g_autofree char *rule = g_strconcat("--dependency-file=", path, NULL);
    g_strv_builder_add_many(words, "-Xlinker", rule, "-o", program, NULL);
    return start(j, words, error);
}

static const char *advice_for(const char *messages) {
    if (strstr(messages, "undefined reference to `LLVMFuzzerTestOneInput'"))
        return "\nA target defines LLVMFuzzerTestOneInput, in C++ with extern \"C\", and no main. "
               "For a bot, give --game GAME --bot FILE.";
    if (strstr(messages, "undefined reference"))
        return "\nName its other sources and libraries in --cflags, or in a [fuzz NAME] group.";
    return strstr(messages, "libclang_rt") && strstr(messages, "cannot find")
               ? "\nInstall the package libclang-rt-dev."
               : "";
}

static bool has_succeeded(const job *j, const cg_tool *tool, GError **error) {
    if (!tool->status)
        return true;
    g_autoptr(GString) messages = cg_tool_output(tool, STDOUT_FILENO);
    g_strchomp(messages->str);
    return cg_throw(error, "%s does not build for %s:\n%s%s", j->sources->name,
                    toolchains[j->build].what, messages->str, advice_for(messages->str));
}

static bool compile_all(const job *j, const char *folder, const GPtrArray *files, GError **error) {
    g_autoptr(GPtrArray) tools = g_ptr_array_new_with_free_func((GDestroyNotify)cg_tool_free);
    for (guint next = 0; next < files->len || tools->len;) {
        if (next < files->len && tools->len < (guint)j->sources->jobs) {
            cg_tool *tool = start_compiling(j, folder, next, files->pdata[next], error);
            if (!tool)
                return false;
            g_ptr_array_add(tools, tool);
            next++;
            continue;
        }
        for (guint i = tools->len; i--;) {
            cg_tool *tool = tools->pdata[i];
            if (!cg_tool_wait(tool, LOOK_MS, error) ||
                (tool->done && !has_succeeded(j, tool, error)))
                return false;
            if (tool->done)
                g_ptr_array_remove_index(tools, i);
        }
    }
    return true;
}

/* The compiler quotes the names in its rules, and the linker gives each on a line of its own. */
static char **inputs_of_step(const char *rule, bool is_link) {
    if (!is_link)
        return cg_words_of_rule(rule);
    g_autofree char *text = NULL;
    g_file_get_contents(rule, &text, NULL, NULL);
    return cg_matches("(?m)^(.+):$", text ? text : "");
}

static bool is_later(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

/* The paths of all that the build read, apart from the system's files. This removes the objects. */
static GPtrArray *inputs_of_build(const job *j, const char *folder, guint objects) {
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    for (guint i = 0; i <= objects; i++) {
        g_autofree char *rule = numbered(folder, i, "d");
        g_autofree char *object = numbered(folder, i, "o");
        g_auto(GStrv) words = inputs_of_step(rule, i == objects);
        g_strv_builder_addv(all, (const char **)words);
        remove(rule);
        remove(object);
    }
    /* "@FILE" stands for the flags in that file. */
    for (char **flag = j->sources->flags; *flag; flag++) {
        if (**flag == '@')
            g_strv_builder_add(all, *flag + 1);
    }
    g_auto(GStrv) words = g_strv_builder_end(all);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (char **word = words; *word; word++) {
        if (!g_hash_table_add(seen, *word))
            continue;
        g_autofree char *path = g_path_is_absolute(*word)
                                    ? g_strdup(*word)
                                    : g_build_filename(j->sources->folder, *word, NULL);
        g_autofree char *real = realpath(path, NULL);
        if (real &&
            !g_regex_match_simple("^(/usr)?/(include|lib(32|64|x32|exec)?)/", real, G_REGEX_RAW, 0))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    return paths;
}

/* Writes the file .deps. Sets `*is_stale` if an input changed after `start`, and so perhaps after
 * it was read. */
static bool list_inputs(const job *j, const char *folder, guint objects, struct timespec start,
                        bool *is_stale, GError **error) {
    g_autoptr(GPtrArray) paths = inputs_of_build(j, folder, objects);
    g_autoptr(GString) all = g_string_new("");
    for (guint i = 0; i < paths->len; i++) {
        struct stat file = {0};
        stat(paths->pdata[i], &file);
        *is_stale = *is_stale || is_later(file.st_ctim, start);
        cg_append_to_rule(all, paths->pdata[i]);
    }
    g_autofree char *path = g_build_filename(folder, ".deps", NULL);
    return g_file_set_contents(path, all->str, -1, error);
}

static bool build_in(const char *folder, const void *data, GError **error) {
    const job *j = data;
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (char **file = j->sources->files; *file; file++)
        g_ptr_array_add(files, *file);
    if (j->entry)
        g_ptr_array_add(files, j->entry);
    j->sources->sink.warn("building %s for %s", j->sources->name, toolchains[j->build].what);
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        /* The time is the file system's, whose clock may not be this machine's. */
        struct stat start = {0};
        utimensat(AT_FDCWD, folder, NULL, 0);
        stat(folder, &start);
        if (!compile_all(j, folder, files, error))
            return false;
        g_autoptr(cg_tool) linker = start_linking(j, folder, files, error);
        if (!linker || !cg_tool_wait(linker, -1, error) || !has_succeeded(j, linker, error))
            return false;
        bool is_stale = false;
        if (!list_inputs(j, folder, files->len, start.st_ctim, &is_stale, error))
            return false;
        if (!is_stale)
            return true;
    }
    return cg_throw(error, "the sources of %s keep changing while it is built", j->sources->name);
}

static char *cache_key(const job *j) {
    const struct toolchain *tools = &toolchains[j->build];
    g_autoptr(GString) all = g_string_new(CG_VERSION);
    const char *const *lists[] = {CG_WORDS(j->sources->name, j->sources->folder, tools->flags),
                                  (const char *const *)j->sources->files,
                                  (const char *const *)j->sources->flags};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (const char *const *word = lists[i]; *word; word++)
            cg_append_word(all, *word);
    }
    for (const char *const *name =
             CG_WORDS("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH");
         *name; name++)
        cg_append_word(all, g_getenv(*name) ? g_getenv(*name) : "");
    cg_append_program_stamp(all, tools->c);
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all->str, -1);
    return g_strndup(checksum, 24);
}

/* A library that was compiled elsewhere may hold the very code that is to be fuzzed. */
static void warn_of_blind_libraries(const cg_sources *sources, const char *folder) {
    g_autofree char *rule = g_build_filename(folder, ".deps", NULL);
    g_auto(GStrv) paths = cg_words_of_rule(rule);
    for (char **path = paths; *path; path++) {
        if (g_regex_match_simple("\\.(a|o|so[.\\d]*)$", *path, G_REGEX_RAW, 0) &&
            !cg_file_holds(*path, "__sanitizer_cov"))
            sources->sink.warn(
                "warning: neither the engines nor the sanitizers see inside %s: give its "
                "sources, or compile it with clang -fsanitize=fuzzer-no-link,address",
                *path);
    }
}

char *cg_build_sources(const cg_sources *sources, cg_fuzz_build build, GError **error) {
    g_autofree char *entry =
        build == CG_AFL ? cg_installed_path("share/cgrig/source/fuzz/entry/afl.c") : NULL;
    job j = {.sources = sources, .build = build, .entry = entry};
    g_autofree char *key = cache_key(&j);
    g_autofree char *folder = cg_cached_build(key, build_in, &j, NULL, error);
    if (folder && build == CG_LIBFUZZER)
        warn_of_blind_libraries(sources, folder);
    g_autofree char *program = folder ? g_build_filename(folder, sources->name, NULL) : NULL;
    return program ? g_canonicalize_filename(program, NULL) : NULL;
}
