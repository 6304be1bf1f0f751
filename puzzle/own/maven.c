#include "puzzle/own/maven.h"

#include "base/files.h"
#include "runner/language/build.h"
#include "runner/process/tool.h"

enum { MOST_SECONDS = 900 };

static bool has(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

bool cg_is_maven_referee(const char *folder) {
    g_autofree char *pom = g_build_filename(folder, "pom.xml", NULL);
    return has(folder, "pom.xml") &&
           (has(folder, "config/config.ini") ||
            has(folder, "src/main/java/com/codingame/game/Referee.java") ||
            cg_file_holds(pom, "com.codingame.gameengine"));
}

/* The cache then notices a class or a jar that has changed or gone. */
static bool list_dependencies(const char *build, const char *classpath, GError **error) {
    g_autoptr(GString) rule = g_string_new("referee:");
    g_auto(GStrv) entries = g_strsplit(classpath, ":", -1);
    for (char **entry = entries; *entry; entry++) {
        g_autoptr(GPtrArray) files = cg_list_files(*entry);
        cg_append_to_rule(rule, *entry);
        for (guint i = 0; i < files->len; i++) {
            if (g_str_has_suffix(files->pdata[i], ".class"))
                cg_append_to_rule(rule, files->pdata[i]);
        }
    }
    g_autofree char *path = g_build_filename(build, ".deps", NULL);
    return cg_file_save(path, rule->str, rule->len, error);
}

/* Maven ends each failure with the same advice on its own flags, and resets the colours even in
 * batch mode. */
static bool without_noise(GError **error) {
    g_autoptr(GRegex) noise =
        g_regex_new("\\e\\[0?m|\\s*\\[ERROR\\]\\s*\\[ERROR\\] To see the full stack trace.*",
                    G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autofree char *message = (*error)->message;
    (*error)->message = g_strchomp(g_regex_replace_literal(noise, message, -1, 0, "", 0, NULL));
    return false;
}

static bool run_maven(const char *build, const void *checkout, GError **error) {
    g_autofree char *listed = g_canonicalize_filename("libraries", build);
    g_autofree char *setting = g_strconcat("-Dmdep.outputFile=", listed, NULL);
    cg_command maven = {.argv = CG_WORDS("mvn", "--batch-mode", "--quiet", "-Dstyle.color=never",
                                         "compile", "dependency:build-classpath", setting),
                        .folder = checkout,
                        .package = "maven",
                        .merged = true,
                        .most_seconds = MOST_SECONDS,
                        .while_slow = cg_say_still_building,
                        .data = "the referee with Maven"};
    g_autofree char *libraries = NULL;
    if (!cg_run_quietly(maven, error))
        return error && without_noise(error);
    if (!g_file_get_contents(listed, &libraries, NULL, error))
        return false;
    g_autofree char *classpath = g_strdup_printf("%s/target/classes%s%s", (const char *)checkout,
                                                 *g_strstrip(libraries) ? ":" : "", libraries);
    g_autofree char *path = g_build_filename(build, "classpath", NULL);
    return cg_file_save(path, classpath, strlen(classpath), error) &&
           list_dependencies(build, classpath, error);
}

char *cg_maven_class_path(const char *folder, char **checksum, GError **error) {
    g_autofree char *checkout = g_canonicalize_filename(folder, NULL);
    g_autofree char *pom = g_build_filename(checkout, "pom.xml", NULL);
    g_autofree char *sources = g_build_filename(checkout, "src", "main", NULL);
    g_autoptr(GBytes) bytes = cg_file_bytes(pom, error);
    if (!bytes)
        return NULL;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(sum, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    cg_checksum_folder(sum, sources);
    *checksum = g_strdup(g_checksum_get_string(sum));
    g_autofree char *key = g_strdup_printf("maven-%08x-%.16s", g_str_hash(checkout), *checksum);
    g_autofree char *build = cg_cached_build(key, run_maven, checkout, NULL, error);
    if (!build) {
        g_prefix_error(error, "Maven could not build %s/pom.xml: ", folder);
        return NULL;
    }
    g_autofree char *path = g_build_filename(build, "classpath", NULL);
    char *classpath = NULL;
    g_file_get_contents(path, &classpath, NULL, error);
    return classpath;
}
