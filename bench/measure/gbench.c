#include "bench/measure/gbench.h"

#include "base/files.h"
#include "base/json.h"
#include "runner/process/tool.h"

#include <string.h>

static double nanoseconds_in(const char *unit) {
    static const char *const units[] = {"ns", "us", "ms", "s"};
    double scale = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (strcmp(unit, units[i]) == 0)
            return scale;
        scale *= 1000;
    }
    return 0;
}

void cg_gbench_result_free(cg_gbench_result *result) {
    g_free(result->name);
    g_free(result->skipped);
    g_free(result);
}

static bool add_run(GPtrArray *runs, const char *program, const json_t *run, GError **error) {
    const char *name = cg_text_of(run, *cg_text_of(run, "run_name") ? "run_name" : "name");
    if (cg_flag_of(run, "error_occurred"))
        return cg_throw(error, "%s: benchmark %s failed: %s", program, name,
                        cg_text_of(run, "error_message"));
    if (cg_flag_of(run, "skipped")) {
        cg_gbench_result skipped = {.name = g_strdup(name),
                                    .skipped = g_strdup(cg_text_of(run, "skip_message"))};
        g_ptr_array_add(runs, g_memdup2(&skipped, sizeof skipped));
        return true;
    }
    /* A benchmark may be set to report nothing but aggregates, so their mean counts as a run. */
    if (*cg_text_of(run, "aggregate_name") &&
        strcmp(cg_text_of(run, "aggregate_name"), "mean") != 0)
        return true;
    double scale = nanoseconds_in(cg_text_of(run, "time_unit"));
    double cpu = cg_number_of(run, "cpu_time") * scale,
           real = cg_number_of(run, "real_time") * scale;
    if (!*name || scale == 0 || !(cpu >= 0 && cpu < 1e30 && real >= 0 && real < 1e30) ||
        cg_int_of(run, "iterations") < 1)
        return cg_throw_invalid(error, "%s: a benchmark has no name, time or count of iterations",
                                program);
    cg_gbench_result *result = g_new(cg_gbench_result, 1);
    *result = (cg_gbench_result){.name = g_strdup(name),
                                 .cpu_ns = cpu,
                                 .real_ns = real,
                                 .limit_ns = cg_number_of(run, "limit_ns"),
                                 .iterations = cg_int_of(run, "iterations"),
                                 .is_mean = *cg_text_of(run, "aggregate_name")};
    g_ptr_array_add(runs, result);
    return true;
}

/* The user never sees the file that the error's place is in. */
static void quote_bad_line(const char *text, GError **error) {
    json_error_t cause = {0};
    g_autoptr(json_t) value = json_loads(text, 0, &cause);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    if (value || !error || cause.line < 1 || cause.line > (int)g_strv_length(lines))
        return;
    g_autoptr(GError) plain = g_steal_pointer(error);
    cg_set_invalid(error, "%s\nThat line of its results is: %.200s", plain->message,
                   g_strstrip(lines[cause.line - 1]));
}

/* Nothing in the description of the machine is used, so a flaw in it must not matter. The line ends
 * stay, and so do the numbers of the lines. */
static void blank_context(char *text) {
    const char *end = strstr(text, "\n  \"benchmarks\": [");
    for (char *at = text + 1; *text == '{' && end && at < end; at++)
        *at = *at == '\n' ? '\n' : ' ';
}

GPtrArray *cg_gbench_parse(const char *name, const char *text, size_t size, GError **error) {
    /* A counter that is not a number is written bare, which no JSON reader accepts. */
    g_autoptr(GRegex) bare =
        g_regex_new("\": -?(NaN|Infinity|nan|inf)(?=,?$)", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)size);
    g_autofree char *mended = g_regex_replace_literal(bare, valid, -1, 0, "\": null", 0, error);
    if (!mended)
        return NULL;
    blank_context(mended);
    g_autoptr(json_t) document = cg_json_parse(name, 1, mended, strlen(mended), error);
    if (!document) {
        quote_bad_line(mended, error);
        return NULL;
    }
    g_autoptr(GPtrArray) runs =
        g_ptr_array_new_with_free_func((GDestroyNotify)cg_gbench_result_free);
    size_t i;
    const json_t *run;
    json_array_foreach (json_object_get(document, "benchmarks"), i, run) {
        if (!add_run(runs, name, run, error))
            return NULL;
    }
    return g_steal_pointer(&runs);
}

const char *cg_gbench_clock(const char *name) {
    if (g_regex_match_simple("/manual_time(/threads:\\d+)?$", name, G_REGEX_RAW, 0))
        return "manual";
    return g_regex_match_simple("/real_time(/threads:\\d+)?$", name, G_REGEX_RAW, 0) ? "real"
                                                                                     : "cpu";
}

long cg_gbench_setting(const char *name, const char *setting, long fallback) {
    g_autofree char *label = g_strdup_printf("/%s:", setting);
    const char *found = g_strrstr(name, label);
    return found ? (long)g_ascii_strtoll(found + strlen(label), NULL, 10) : fallback;
}

double cg_gbench_ns(const cg_gbench_result *result) {
    /* The library reports manual time in the place of real time. */
    return strcmp(cg_gbench_clock(result->name), "cpu") == 0 ? result->cpu_ns : result->real_ns;
}

/* `what` is "benchmark NAME" or the like. */
static char *run_program(cg_command command, const char *program, const char *what,
                         GError **error) {
    g_autoptr(GError) failure = NULL;
    char *output = cg_run_text(command, &failure);
    if (g_error_matches(failure, CG_ERROR, CG_ERROR_TIMEOUT))
        cg_set_error(error, "%s: %s did not end within %g s; if it needs longer, raise --timeout",
                     program, what, command.most_seconds);
    else if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    return output;
}

static char **listed_lines(const char *program, const char *filter, double timeout,
                           GError **error) {
    g_autofree char *matching = g_strconcat("--benchmark_filter=", filter, NULL);
    cg_command command = {.argv = CG_WORDS(program, "--benchmark_list_tests=true", matching),
                          .env = CG_WORDS("BENCHMARK_*"),
                          .most_seconds = timeout};
    g_autofree char *listing = run_program(command, program, "listing its benchmarks", error);
    return listing ? g_strsplit(listing, "\n", -1) : NULL;
}

char **cg_gbench_list(const char *program, const char *filter, double timeout, GError **error) {
    /* What a program prints when no name can match is its own output, and no benchmark. */
    g_auto(GStrv) other_output = listed_lines(program, "^$", timeout, error);
    if (!other_output)
        return NULL;
    g_auto(GStrv) lines = listed_lines(program, filter ? filter : ".", timeout, error);
    if (!lines)
        return NULL;
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **line = lines; *line; line++) {
        if (!**line || g_strv_contains((const char *const *)other_output, *line))
            continue;
        if (!g_hash_table_add(seen, *line)) {
            cg_set_error(
                error,
                "%s has two benchmarks named \"%s\": rename one, or leave them out with --filter",
                program, *line);
            return NULL;
        }
        g_strv_builder_add(names, *line);
    }
    return g_strv_builder_end(names);
}

/* Filters are POSIX extended expressions, in which only these characters may be escaped. */
static char *exact_filter(const char *name) {
    GString *filter = g_string_new("--benchmark_filter=^");
    for (; *name; name++)
        g_string_append_printf(filter, strchr(".[\\()*+?{|^$", *name) ? "\\%c" : "%c", *name);
    return g_string_free(g_string_append_c(filter, '$'), FALSE);
}

static cg_gbench_result *last_repetition(GPtrArray *runs) {
    guint chosen = runs->len - 1;
    for (guint i = 0; i < runs->len; i++) {
        const cg_gbench_result *run = runs->pdata[i];
        if (run->skipped)
            return g_ptr_array_steal_index(runs, i);
        chosen = run->is_mean ? chosen : i;
    }
    return g_ptr_array_steal_index(runs, chosen);
}

cg_gbench_result *cg_gbench_run(cg_gbench_request request, GError **error) {
    /* The results go to a file, because the program may print things of its own. */
    g_auto(cg_memory_file) out = {0};
    if (!cg_memory_file_open(&out, error))
        return NULL;
    g_autofree char *filter = exact_filter(request.name);
    /* The time has no unit: 1.7 refuses "0.01s", and later versions take both. */
    g_autofree char *time = g_strdup_printf("--benchmark_min_time=%.12f", request.seconds);
    g_autofree char *to = g_strconcat("--benchmark_out=", out.path, NULL);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_addv(words, (const char **)request.command);
    g_strv_builder_add_many(words, filter, time, to, "--benchmark_out_format=json",
                            "--benchmark_repetitions=1", NULL);
    g_auto(GStrv) argv = g_strv_builder_end(words);
    const char *program = request.command[g_strv_length((char **)request.command) - 1];

    /* The user's BENCHMARK_ settings, such as a dry run, would change what is measured. The warm-up
     * is one call, and is set here because versions before 1.7 refuse it as a flag. Binding at
     * start-up keeps the dynamic linker out of the first iteration. */
    const char *const *env = CG_WORDS("BENCHMARK_*", "LD_BIND_NOW=1",
                                      request.cold ? NULL : "BENCHMARK_MIN_WARMUP_TIME=1e-12");
    cg_command command = {.argv = (const char *const *)argv,
                          .env = env,
                          .fixed_addresses = request.fixed_addresses,
                          .most_seconds = request.timeout};
    g_autofree char *what = g_strconcat("benchmark ", request.name, NULL);
    g_autofree char *printed = run_program(command, program, what, error);
    if (!printed)
        return NULL;
    g_autofree char *text = NULL;
    gsize size;
    if (!g_file_get_contents(out.path, &text, &size, error))
        return NULL;
    g_autoptr(GPtrArray) runs =
        size ? cg_gbench_parse(program, text, size, error) : g_ptr_array_new();
    if (!runs)
        return NULL;
    if (runs->len)
        return last_repetition(runs);
    cg_set_error(error, "%s measured nothing for \"%s\": is it a Google Benchmark program?",
                 program, request.name);
    return NULL;
}

char *cg_gbench_own(const char *name, GError **error) {
    g_autofree char *path = cg_installed_path("libexec/cgrig/%s", name);
    if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
        return g_steal_pointer(&path);
    cg_set_error(error, "the benchmarks were not built: install the packages g++ and "
                        "libbenchmark-dev, and build again");
    return NULL;
}
