#include "runner/match/metrics.h"

#include <math.h>
#include <string.h>

enum { MOST_LINE_BYTES = 200 };

/* Sums and squares of such values stay finite. */
static const double largest_value = 1e100;

static cg_metric_sum *sum_named(cg_metric_reader *reader, const char *name) {
    GArray *sums = reader->sums;
    for (guint i = 0; i < sums->len; i++) {
        if (strcmp(g_array_index(sums, cg_metric_sum, i).name, name) == 0)
            return &g_array_index(sums, cg_metric_sum, i);
    }
    if (sums->len == CG_MOST_METRICS) {
        reader->has_left_some_out = true;
        return NULL;
    }
    cg_metric_sum new = {0};
    g_strlcpy(new.name, name, sizeof new.name);
    g_array_append_val(sums, new);
    return &g_array_index(sums, cg_metric_sum, sums->len - 1);
}

static bool take_line(cg_metric_reader *reader, const char *line, size_t size) {
    static GRegex *form;
    if (!form)
        form = g_regex_new(
            "^\\[([PT]?)DATA(\\+?)\\] *(?:\\[\\d+\\])? *([^=\\x00-\\x20][^=\\x00-\\x1f]*?) *= *"
            "([-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?)\\s*$",
            G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match_full(form, line, (gssize)size, 0, 0, &match, NULL))
        return false;
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    const char *name = parts[3];
    double value = g_ascii_strtod(parts[4], NULL);
    if (strlen(name) > CG_METRIC_NAME_BYTES || !g_utf8_validate(name, -1, NULL) ||
        fabs(value) > largest_value)
        return false;
    cg_metric_sum *metric = sum_named(reader, name);
    if (!metric)
        return false;
    metric->sum += value;
    metric->lines++;
    metric->is_of_case = *parts[1] != 'P';
    metric->adds_up = *parts[2] == '+';
    return true;
}

size_t cg_take_metrics(cg_metric_reader *reader, GString *text, bool is_last) {
    size_t kept = 0, at = 0;
    while (at < text->len) {
        const char *line = text->str + at, *end = memchr(line, '\n', text->len - at);
        size_t size = end ? (size_t)(end + 1 - line) : text->len - at;
        bool may_be_one = !reader->is_in_line && *line == '[' && size <= MOST_LINE_BYTES;
        if (may_be_one && !end && !is_last)
            break;
        /* A last line with no end may have been cut off in the middle of its number. */
        if (!may_be_one || !end || !take_line(reader, line, size)) {
            memmove(text->str + kept, line, size);
            kept += size;
        }
        reader->is_in_line = !end;
        at += size;
    }
    g_string_erase(text, (gssize)kept, (gssize)(at - kept));
    return kept;
}
