#include "runner/language/build.h"

#include "base/files.h"
#include "runner/language/languages.h"
#include "runner/process/tool.h"

#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

extern const char cg_embedded_coverage_c[];

typedef struct job {
    const cg_language *language;
    cg_build_options options;
    const char *source;
    GHashTable *values; /* of the language's placeholders */
    char **flags;
} job;

static void define(const job *j, const char *name, char *value) {
    g_hash_table_insert(j->values, (char *)name, value);
}

static gboolean substitute(const GMatchInfo *match, GString *result, void *values) {
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_string_append(result, g_hash_table_lookup(values, name));
    return FALSE;
}

/* In one pass, so that braces in a user's file name stay as they are. */
static char *expand(const job *j, const char *pattern) {
    g_autoptr(GRegex) placeholder = g_regex_new("\\{(\\w+)\\}", 0, 0, NULL);
    return g_regex_replace_eval(placeholder, pattern, -1, 0, 0, substitute, j->values, NULL);
}

static char **expand_command(const job *j, const char *pattern) {
    g_auto(GStrv) words = g_strsplit(pattern, " ", -1);
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    for (char **word = words; *word; word++) {
        if (strcmp(*word, "{flags}") == 0) {
            g_strv_builder_addv(argv, (const char **)j->flags);
        } else {
            g_autofree char *expanded = expand(j, *word);
            g_strv_builder_add(argv, expanded);
        }
    }
    return g_strv_builder_end(argv);
}

static char **compiler_flags(cg_build_options options, GError **error) {
    /* -pipe changes nothing in the result, and keeps the list from being empty, which is an error.
     */
    g_autofree char *text = g_strjoin(
        " ", "-pipe",
        options.sanitize
            ? "-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer"
            : "",
        options.coverage ? "-fsanitize-coverage=trace-pc coverage.o" : "", options.cflags, NULL);
    char **flags = NULL;
    if (!g_shell_parse_argv(text, NULL, &flags, error))
        g_prefix_error(error, "--cflags: ");
    return flags;
}

static bool save_in(const char *folder, const char *name, const char *text, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return cg_file_save(path, text, strlen(text), error);
}

static bool build_shim(const char *folder, GError **error) {
    g_autofree char *size = g_strdup_printf("-DSLOT_SIZE=%d", CG_COUNTERS);
    if (!save_in(folder, "coverage.shim", cg_embedded_coverage_c, error))
        return false;
    return cg_run_quietly((cg_command){.argv = CG_WORDS("gcc", "-O2", "-fPIC", size, "-c", "-x",
                                                        "c", "coverage.shim"),
                                       .folder = folder,
                                       .package = "gcc"},
                          error);
}

/* The source is built alone in a folder, so it sees no more of the user's files than it would on
 * CodinGame, and its own text is all that the cache needs to know. */
static bool build_in(const job *j, const char *const *argv, const char *folder, GError **error) {
    const cg_language *language = j->language;
    if (!save_in(folder, g_hash_table_lookup(j->values, "file"), j->source, error))
        return false;
    if (language->prelude && !save_in(folder, "prelude.cjs", language->prelude, error))
        return false;
    if (j->options.coverage && !build_shim(folder, error))
        return false;
    if (!cg_run_quietly((cg_command){.argv = argv, .folder = folder, .merged = true}, error))
        return false;
    g_autofree char *main = language->main ? language->main(folder, error) : g_strdup("");
    if (!main)
        return false;
    return save_in(folder, ".main", main, error);
}

static char *cache_key(const job *j, char **argv, GError **error) {
    g_autofree char *compiler = cg_find_program(argv[0], j->language->package, error);
    struct stat file = {0};
    if (!compiler)
        return NULL;
    stat(compiler, &file);
    g_autofree char *command = g_strjoinv("\n", argv);
    g_autofree char *all = g_strdup_printf(
        "%s\n%s %ld %ld\n%s\n%s%s%s", CG_VERSION, compiler, (long)file.st_mtime, (long)file.st_size,
        command, j->language->prelude ? j->language->prelude : "",
        j->options.coverage ? cg_embedded_coverage_c : "", j->source);
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
    return g_strndup(checksum, 24);
}

/* A build that reaches other files by their paths may change with them, and is never reused. */
static bool reaches_out(const job *j) {
    if (j->options.cflags && (strchr(j->options.cflags, '/') || strstr(j->options.cflags, "..")))
        return true;
    bool has_path =
        g_getenv("CPATH") || g_getenv("C_INCLUDE_PATH") || g_getenv("CPLUS_INCLUDE_PATH");
    return g_regex_match_simple(has_path ? "#\\s*include" : "#\\s*include\\s*[\"<](/|\\.\\.)",
                                j->source, 0, 0);
}

/* A checksum of the names, modes and contents of what a build made. */
static char *checksum_of_build(const char *folder) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    g_autoptr(GPtrArray) paths = cg_list_files(folder);
    g_ptr_array_add(paths, g_build_filename(folder, ".main", NULL));
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
        gsize size = file ? g_mapped_file_get_length(file) : 0;
        g_autofree char *head = g_strdup_printf("%s %d %d %zu\n", path + strlen(folder),
                                                file != NULL, access(path, X_OK), size);
        g_checksum_update(sum, (const guchar *)head, -1);
        if (size)
            g_checksum_update(sum, (const guchar *)g_mapped_file_get_contents(file), (gssize)size);
    }
    return g_strdup(g_checksum_get_string(sum));
}

static bool is_intact(const char *folder) {
    g_autofree char *path = g_build_filename(folder, ".checksum", NULL);
    g_autofree char *stored = NULL;
    g_autofree char *found = checksum_of_build(folder);
    return g_file_get_contents(path, &stored, NULL, NULL) && strcmp(stored, found) == 0;
}

static bool build_for_cache(const job *j, const char *const *argv, const char *cache,
                            const char *folder, GError **error) {
    /* Shards that start together take turns here, or one could remove what another has built. */
    g_autoptr(FILE) lock = fopen(cache, "re");
    if (lock)
        flock(fileno(lock), LOCK_EX);
    if (is_intact(folder))
        return true;
    g_autoptr(cg_scratch) scratch = cg_scratch_new(cache, error);
    if (!scratch)
        return false;
    if (!build_in(j, argv, scratch, error))
        return false;
    g_autofree char *checksum = checksum_of_build(scratch);
    if (!save_in(scratch, ".checksum", checksum, error))
        return false;
    cg_remove_tree(folder);
    return cg_scratch_publish(scratch, folder, error);
}

/* Sets `built->folder`, as a relative path. */
static bool build_folder(const job *j, cg_built *built, GError **error) {
    g_auto(GStrv) argv = expand_command(j, j->language->build);
    g_autofree char *key = cache_key(j, argv, error);
    if (!key)
        return false;
    g_autofree char *cache = cg_state_folder("bots", error);
    if (!cache)
        return false;
    if (!reaches_out(j)) {
        built->folder = g_build_filename(cache, key, NULL);
        return build_for_cache(j, (const char *const *)argv, cache, built->folder, error);
    }
    built->uncached = cg_scratch_new(cache, error);
    if (!built->uncached)
        return false;
    built->folder = g_strconcat(cache, strrchr(built->uncached, '/'), NULL);
    return build_in(j, (const char *const *)argv, built->uncached, error);
}

/* A version manager's shim can take ten times as long to start as the interpreter itself. */
static bool use_real_interpreter(char **argv, const cg_language *language, GError **error) {
    static const cg_language *located;
    static char *path;
    if (located != language) {
        g_free(path);
        path = cg_run_text((cg_command){.argv = CG_WORDS(argv[0], language->locate)}, error);
        located = path ? language : NULL;
    }
    if (path && g_path_is_absolute(path)) {
        g_free(argv[0]);
        argv[0] = g_strdup(path);
    }
    return path != NULL;
}

static char **build(const job *j, cg_built *built, GError **error) {
    if (!build_folder(j, built, error))
        return NULL;
    g_autofree char *main_path = g_build_filename(built->folder, ".main", NULL);
    char *main = NULL;
    if (!g_file_get_contents(main_path, &main, NULL, error))
        return NULL;
    define(j, "main", main);
    /* It is relative because a colon in a folder above would split Java's class path. */
    define(j, "dir", g_strconcat("./", built->folder, NULL));
    g_auto(GStrv) argv = expand_command(j, j->language->run);
    if (j->language->locate && !use_real_interpreter(argv, j->language, error))
        return NULL;
    return g_steal_pointer(&argv);
}

static void name_source(const job *j, const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    *strrchr(name, '.') = '\0';
    /* To a compiler, a leading dash makes an option and a leading @ a file of options. */
    const char *stem = name + strspn(name, "-@.");
    char *unit = j->language->unit ? j->language->unit(j->source) : NULL;
    define(j, "stem", g_strdup(*stem ? stem : "bot"));
    define(j, "unit", unit ? unit : expand(j, "{stem}"));
    define(j, "file", expand(j, j->language->file));
}

/* The text as pasting it would give it: UTF-8, with no byte order mark. */
static char *read_source(const char *path, GError **error) {
    g_autofree char *bytes = NULL;
    gsize size;
    if (!g_file_get_contents(path, &bytes, &size, error))
        return NULL;
    if (strlen(bytes) == size)
        return g_utf8_make_valid(bytes + (g_str_has_prefix(bytes, "\xEF\xBB\xBF") ? 3 : 0), -1);
    cg_set_error(error, "%s:1: a NUL byte: this is binary or UTF-16, expected UTF-8 text", path);
    return NULL;
}

static bool build_source(cg_built *built, const char *path, const cg_language *language,
                         cg_build_options options, GError **error) {
    g_autofree char *source = read_source(path, error);
    if (!source)
        return false;
    g_auto(GStrv) flags = compiler_flags(options, error);
    if (!flags)
        return false;
    g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    job j = {.language = language,
             .options = options,
             .source = source,
             .values = values,
             .flags = flags};
    name_source(&j, path);
    built->checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, source, -1);
    built->characters = g_utf8_strlen(source, -1);
    built->argv = build(&j, built, error);
    if (!built->argv)
        g_prefix_error(error, "%s does not build: ", path);
    return built->argv != NULL;
}

static bool take_executable(cg_built *built, const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) || g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_autofree char *names = cg_language_names();
        return cg_throw(error,
                        "%s is neither an executable nor a source in %s; for any other language "
                        "put its command after --",
                        path, names);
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
    const cg_language *language = cg_language_of(path);
    bool has_flags = options.cflags || options.sanitize || options.coverage;
    if (access(path, F_OK) != 0) {
        cg_set_errno(error, path);
        return NULL;
    }
    if (has_flags && !(language && strstr(language->build, "{flags}"))) {
        cg_set_error(error,
                     "--cflags, --sanitize and --guided need a C or C++ source, which %s is not",
                     path);
        return NULL;
    }
    g_autoptr(cg_built) built = g_new0(cg_built, 1);
    bool ready = language ? build_source(built, path, language, options, error)
                          : take_executable(built, path, error);
    return ready ? g_steal_pointer(&built) : NULL;
}

void cg_built_free(cg_built *built) {
    g_strfreev(built->argv);
    g_free(built->checksum);
    g_free(built->folder);
    g_clear_pointer(&built->uncached, cg_scratch_free);
    g_free(built);
}
