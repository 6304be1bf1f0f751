#include "fuzz/campaign/coverage.h"

#include "base/text.h"
#include "fuzz/campaign/cause.h"
#include "runner/process/tool.h"

#include <stdlib.h>
#include <string.h>

/* With %m, every run adds its counts to one file, and %c has it do so as it goes. A % in the
 * folder's own name would be taken for another such pattern. */
char *cg_coverage_setting(const cg_plain_folder *folder) {
    return g_strdup_printf("LLVM_PROFILE_FILE=%s/raw/%%c%%m", folder->path);
}

/* LLVM's tools read only what the same version's compiler wrote. */
static char *run_llvm(const cg_coverage_plan *plan, const char *const *argv, GError **error) {
    g_auto(GStrv) words = g_strdupv((char **)argv);
    g_autofree char *versioned = g_strconcat(argv[0], "-", plan->clang_version, NULL);
    g_autofree char *package = g_strconcat("llvm-", plan->clang_version, NULL);
    char *found = g_find_program_in_path(versioned);
    if (found) {
        g_free(words[0]);
        words[0] = found;
    }
    char *output = cg_run_text((cg_command){.argv = (const char *const *)words,
                                            .folder = plan->scratch,
                                            .package = package},
                               error);
    if (!output && !found)
        g_prefix_error(error,
                       "clang %s made the coverage build, so it needs %s: ", plan->clang_version,
                       versioned);
    return output;
}

static char *llvm_cov(const cg_coverage_plan *plan, const char *action, const char *format,
                      const char *option, GError **error) {
    g_autofree char *ignored = g_strconcat("-ignore-filename-regex=^/usr/(include|lib|bin)/",
                                           plan->ignored ? "|" : NULL, plan->ignored, NULL);
    g_autofree char *root =
        plan->source_folder ? g_strconcat("-compilation-dir=", plan->source_folder, NULL) : NULL;
    return run_llvm(plan,
                    CG_WORDS("llvm-cov", action, format, option, "-instr-profile=merged", ignored,
                             plan->program, root),
                    error);
}

static void add_figure(const char *line, const char *found, const char *hit, cg_covered *total) {
    if (g_str_has_prefix(line, found))
        total->count += strtol(line + strlen(found), NULL, 10);
    if (g_str_has_prefix(line, hit))
        total->covered += strtol(line + strlen(hit), NULL, 10);
}

static char **lines_of_file(const char *path) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_file_get_contents(path, &bytes, &size, NULL);
    g_autoptr(GString) text = cg_plain_text(bytes, size);
    g_autofree char *valid = g_utf8_make_valid(text->str, -1);
    return g_strsplit(valid, "\n", -1);
}

/* "FILE:LINE" of a line of a source, which in a bundle follows from the #line before it. */
static char *place_of_line(const char *file, char **source, guint64 number) {
    for (guint64 marker = number - 1; marker; marker--) {
        if (!g_str_has_prefix(source[marker - 1], "#line "))
            continue;
        g_autofree char *quoted = cg_first_match("\"(.*)\"", source[marker - 1]);
        g_autofree char *name = quoted ? g_strcompress(quoted) : g_strdup(file);
        guint64 first = g_ascii_strtoull(source[marker - 1] + strlen("#line "), NULL, 10);
        return g_strdup_printf("%s:%" G_GUINT64_FORMAT, name, first + number - marker - 1);
    }
    return g_strdup_printf("%s:%" G_GUINT64_FORMAT, file, number);
}

/* In the lcov format, "SF:" starts a file, "DA:" gives a line's number and how often it ran, and
 * "LF:" and "LH:" say how many lines the file has and how many ran, as "BRF:" and "BRH:" do for
 * branches. A line with nothing but braces is not listed. */
static void read_lcov(const cg_coverage_plan *plan, const char *lcov, cg_source_coverage *total) {
    g_auto(GStrv) lines = g_strsplit(lcov, "\n", -1);
    g_auto(GStrv) source = g_new0(char *, 1);
    g_autofree char *file = g_strdup("");
    guint length = 0;
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "SF:")) {
            g_free(file);
            g_strfreev(source);
            file = plan->shown_as ? g_strdup(plan->shown_as) : cg_path_from_here(*line + 3);
            source = lines_of_file(*line + 3);
            length = g_strv_length(source);
        }
        add_figure(*line, "LF:", "LH:", &total->lines);
        add_figure(*line, "BRF:", "BRH:", &total->branches);
        if (!plan->target && strstr(file, "source/core/")) {
            add_figure(*line, "LF:", "LH:", &total->core_lines);
            add_figure(*line, "BRF:", "BRH:", &total->core_branches);
        }
        if (!plan->target || !g_str_has_prefix(*line, "DA:") || !g_str_has_suffix(*line, ",0"))
            continue;
        guint64 number = g_ascii_strtoull(*line + 3, NULL, 10);
        const char *text = number && number <= length ? g_strstrip(source[number - 1]) : "";
        if (!text[strspn(text, "{}; \t")] || total->unreached->len == CG_MOST_UNREACHED)
            continue;
        g_autofree char *place = place_of_line(file, source, number);
        g_ptr_array_add(total->unreached, g_strconcat(place, ": ", text, NULL));
    }
}

/* llvm-cov's table, without its rules, which are wider than its rows. One source needs none. */
static char *table_of(const cg_coverage_plan *plan, GError **error) {
    if (plan->shown_as)
        return g_strdup("");
    g_autofree char *table =
        llvm_cov(plan, "report", "-format=text", "-show-region-summary=false", error);
    g_autoptr(GRegex) rule = g_regex_new("(?m)^-+\\n", G_REGEX_RAW, 0, NULL);
    return table ? g_regex_replace_literal(rule, table, -1, 0, "", 0, NULL) : NULL;
}

static cg_record *report(const cg_coverage_plan *plan, GError **error) {
    g_autofree char *merged =
        run_llvm(plan, CG_WORDS("llvm-profdata", "merge", "-o", "merged", "raw"), error);
    if (!merged)
        return NULL;
    g_autofree char *absolute = g_canonicalize_filename(plan->pages, NULL);
    g_autofree char *to = g_strconcat("-output-dir=", absolute, NULL);
    g_autofree char *shown = llvm_cov(plan, "show", "-format=html", to, error);
    if (!shown)
        return NULL;
    g_autofree char *table = table_of(plan, error);
    if (!table)
        return NULL;
    g_autofree char *lcov = llvm_cov(plan, "export", "-format=lcov", "-skip-functions", error);
    if (!lcov)
        return NULL;
    g_autofree char *index = g_build_filename(plan->pages, "index.html", NULL);
    cg_record *record = cg_record_new(
        &(cg_record){.type = CG_RECORD_SOURCE_COVERAGE,
                     .source_coverage = {.target = plan->target, .pages = index, .table = table}});
    record->source_coverage.unreached = cg_record_strings(record);
    read_lcov(plan, lcov, &record->source_coverage);
    return record;
}

cg_record *cg_report_coverage(const cg_coverage_plan *plan, GError **error) {
    if (plan->clang_version)
        return report(plan, error);
    g_autofree char *version = cg_run_text(
        (cg_command){.argv = CG_WORDS("clang", "-dumpversion"), .package = "clang"}, error);
    if (!version)
        return NULL;
    version[strcspn(version, ".")] = '\0';
    cg_coverage_plan whole = *plan;
    whole.clang_version = version;
    return report(&whole, error);
}
