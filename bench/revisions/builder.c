#include "bench/revisions/builder.h"

#include "bench/revisions/export.h"
#include "bench/revisions/git.h"
#include "runner/process/tool.h"

#include <string.h>

static const char *variable(const char *name, const char *fallback) {
    const char *value = g_getenv(name);
    return value && *value ? value : fallback;
}

bool cg_builder_open(cg_builder *builder, GError **error) {
    g_autofree char *versions = cg_run_text(
        (cg_command){.argv = CG_WORDS("sh", "-c", "${CC:-cc} --version && ${CXX:-c++} --version")},
        error);
    if (!versions) {
        g_prefix_error(error, "a C and a C++ compiler are needed (packages gcc and g++): ");
        return false;
    }
    g_autofree char *all = g_strjoin(
        "\n", versions, variable("CC", ""), variable("CXX", ""), variable("CFLAGS", ""),
        variable("CXXFLAGS", ""), variable("LDFLAGS", ""), builder->target, builder->command, NULL);
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
    builder->key = g_strndup(checksum, 12);
    builder->compiler = g_utf8_make_valid(versions, (gssize)strcspn(versions, "\n"));
    builder->scratch = cg_scratch_new(g_get_tmp_dir(), error);
    return builder->scratch != NULL;
}

void cg_builder_clear(cg_builder *builder) {
    g_free(builder->compiler);
    g_free(builder->key);
    g_clear_pointer(&builder->scratch, cg_scratch_free);
}

/* Both sides are built at one path, so that the paths compiled into them are the same too. */
static bool compile(const cg_builder *builder, const char *folder, GError **error) {
    g_autofree char *source = g_build_filename(folder, "source", NULL);
    g_autofree char *target = g_path_get_basename(builder->target);
    g_autofree char *jobs = g_strdup_printf("%u", g_get_num_processors());
    g_autofree char *top = cg_git_top(NULL, error);
    if (!top)
        return false;
    g_autofree char *command =
        builder->command ? cg_move_into_copy(builder->command, top, source) : NULL;
    if (command)
        return cg_run_quietly(
            (cg_command){.argv = CG_WORDS("sh", "-c", command), .folder = source, .merged = true},
            error);
    g_autofree char *list = g_build_filename(source, "CMakeLists.txt", NULL);
    if (!g_file_test(list, G_FILE_TEST_EXISTS)) {
        g_set_error(error, CG_ERROR, CG_ERROR_EXIT,
                    "it has no CMakeLists.txt, and no --build was given");
        return false;
    }
    const char *const *configure =
        CG_WORDS("cmake", "-S", "source", "-B", "build", "--no-warn-unused-cli",
                 "--log-level=WARNING", "-DCMAKE_BUILD_TYPE=Release", "-DBUILD_SHARED_LIBS=OFF",
                 "-DCGRIG_FUZZERS=OFF", "-DCGRIG_TESTS=OFF");
    if (!cg_run_quietly((cg_command){.argv = configure, .folder = folder, .package = "cmake"},
                        error))
        return false;
    const char *const *build =
        CG_WORDS("cmake", "--build", "build", "--parallel", jobs, "--target", target);
    return cg_run_quietly((cg_command){.argv = build, .folder = folder}, error);
}

/* The executables below `folder` whose paths end in the target's name. */
static GPtrArray *programs_named(const char *folder, const char *target) {
    g_autofree char *ending = g_canonicalize_filename(target, "/");
    GPtrArray *paths = cg_list_files(folder);
    for (guint i = paths->len; i--;) {
        if (!g_str_has_suffix(paths->pdata[i], ending) ||
            !g_file_test(paths->pdata[i], G_FILE_TEST_IS_EXECUTABLE))
            g_ptr_array_remove_index(paths, i);
    }
    return paths;
}

static bool keep_program(const cg_builder *builder, const char *folder, const char *label,
                         const char *kept, GError **error) {
    g_autoptr(GPtrArray) made = programs_named(folder, builder->target);
    if (!made->len)
        return cg_throw_invalid(error,
                                "%s does not build: it made no program \"%s\" (see --target)",
                                label, builder->target);
    for (guint i = 1; i < made->len; i++) {
        if (!cg_same_content(made->pdata[0], made->pdata[i]))
            return cg_throw(
                error, "%s made two different programs, %s and %s: give --target more of the path",
                label, (char *)made->pdata[0] + strlen(folder) + 1,
                (char *)made->pdata[i] + strlen(folder) + 1);
    }
    return cg_run_quietly((cg_command){.argv = CG_WORDS("cp", made->pdata[0], kept)}, error);
}

/* Leaves the program in `out`, as "program". */
static bool build_into(const cg_builder *builder, const char *commit, const char *out,
                       GError **error) {
    g_autofree char *folder = g_build_filename(builder->scratch, "tree", NULL);
    g_autofree char *source = g_build_filename(folder, "source", NULL);
    g_autofree char *label = commit ? g_strndup(commit, 10) : g_strdup("the work tree");
    builder->sink.warn("building %s%s", commit ? "commit " : "", label);
    cg_remove_tree(folder);
    if (!cg_export_tree(commit, source, error))
        return false;
    /* Whatever has the target's name now came with the source, and this build did not make it. */
    g_autoptr(GPtrArray) stale = programs_named(folder, builder->target);
    for (guint i = 0; i < stale->len; i++)
        remove(stale->pdata[i]);
    g_autoptr(GError) failure = NULL;
    if (!compile(builder, folder, &failure)) {
        g_set_error(error, CG_ERROR,
                    failure->code == CG_ERROR_EXIT ? CG_ERROR_INVALID : CG_ERROR_FAILED,
                    "%s does not build: %s", label, failure->message);
        return false;
    }
    g_autofree char *kept = g_build_filename(out, "program", NULL);
    if (!keep_program(builder, folder, label, kept, error))
        return false;
    /* Otherwise a program that loads something from this path would get the other side's. */
    cg_remove_tree(folder);
    return true;
}

char *cg_build_revision(const cg_builder *builder, const char *commit, GError **error) {
    g_autofree char *head = !commit && cg_git_is_clean() ? cg_git_commit(NULL, "HEAD", NULL) : NULL;
    if (!commit && !head)
        return build_into(builder, NULL, builder->scratch, error)
                   ? g_build_filename(builder->scratch, "program", NULL)
                   : NULL;
    commit = commit ? commit : head;
    g_autofree char *cache = cg_state_folder("builds", error);
    if (!cache)
        return NULL;
    /* A cached folder without this suffix may hold a program that came with the source. */
    g_autofree char *folder = g_strdup_printf("%s/%s-%s-made", cache, commit, builder->key);
    g_autofree char *program = g_build_filename(folder, "program", NULL);
    if (!g_file_test(program, G_FILE_TEST_IS_EXECUTABLE)) {
        g_autoptr(cg_scratch) draft = cg_scratch_new(cache, error);
        if (!draft)
            return NULL;
        if (!build_into(builder, commit, draft, error))
            return NULL;
        if (!cg_scratch_publish(draft, folder, error))
            return NULL;
    }
    return g_canonicalize_filename(program, NULL);
}
