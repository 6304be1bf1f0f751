#include "fuzz/campaign/cause.h"

#include "base/text.h"

#include <stdbool.h>
#include <string.h>

/* What the target printed before this is no part of the report. */
static const char report_start[] = "(?s)(?:==\\d+== ?(?:ERROR|WARNING): |: runtime error: ).*";
static const char system_frame[] =
    "\\t\\((lib(c|m|pthread|dl|stdc\\+\\+|c\\+\\+|c\\+\\+abi|gcc_s)|ld)[.-][^\\t]*$|"
    "\\t[^\\t]*(/usr/(include|lib)/|/bin/\\.\\./|/include/c\\+\\+/|/compiler-rt/)";
static const char runtime_function[] =
    " in (__|_start|fuzzer::|std::|operator |printf_common|scanf_common|MemcmpInterceptor|main\\t|"
    "(malloc|calloc|realloc|free|bcmp|mem[a-z]+|str[a-z]+|v?[sf]?n?printf)\\t)";
static const char allocator[] = "(?i) in [^\\t]*(alloc|dup)[^\\t]*\\t";

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

char *cg_path_from_here(const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *current = g_get_current_dir();
    g_autofree char *prefix = g_strconcat(current, "/", NULL);
    return g_strdup(absolute + (g_str_has_prefix(absolute, prefix) ? strlen(prefix) : 0));
}

/* "FILE:LINE", or in a program with no debug information the function. NULL if the frame is not of
 * the target's own code. */
static char *place_of(const char *frame) {
    if (matches(system_frame, frame))
        return NULL;
    g_autofree char *line = cg_first_match("\\t([^\\t]+?:\\d+)(?::\\d+)?\\t", frame);
    if (line)
        return cg_path_from_here(line);
    return matches(runtime_function, frame) ? NULL : cg_first_match(" in ([^\\t]+)\\t", frame);
}

/* The places of the first stack, innermost first. Memory is lost by the caller of a helper such as
 * xmalloc, so `skips_allocators` passes over those. */
static GPtrArray *places_in(const char *report, bool skips_allocators) {
    g_autofree char *stack = cg_first_match("(?m)(?:^ *#\\d+ 0x.*\\n)+", report);
    g_auto(GStrv) frames = g_strsplit(stack ? stack : "", "\n", -1);
    GPtrArray *places = g_ptr_array_new_with_free_func(g_free);
    for (char **frame = frames; *frame; frame++) {
        char *place = skips_allocators && matches(allocator, *frame) ? NULL : place_of(*frame);
        if (place)
            g_ptr_array_add(places, place);
    }
    return places;
}

/* A stack can overflow anywhere in a recursion, or in what that calls. Of the calls that recur,
 * this is the first in byte order, which is the same wherever the overflow came. */
static const char *place_of_recursion(const GPtrArray *places) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const char *first = NULL;
    for (guint i = 0; i < places->len; i++) {
        if (!g_hash_table_add(seen, places->pdata[i]) &&
            (!first || strcmp(places->pdata[i], first) < 0))
            first = places->pdata[i];
    }
    return first ? first : places->pdata[0];
}

/* Addresses, values and types are left out, so that one fault has one cause. */
static char *kind_of(const char *own, const char *report) {
    if (g_str_has_prefix(own, ": runtime error: ")) {
        g_autofree char *message = cg_first_match("runtime error: ([^:,\\n]*)", own);
        g_autoptr(GRegex) varying = g_regex_new(
            " (for|of|in|to) type .*| '.*|( to| from| with base)? 0x[0-9a-f]+| -?\\d[\\d.e+]*\\b",
            G_REGEX_RAW, 0, NULL);
        return g_regex_replace_literal(varying, message, -1, 0, "", 0, NULL);
    }
    if (matches("^.*deadly signal", own) && matches("Assertion .* failed", report))
        return g_strdup("failed assertion");
    if (matches("^.*deadly signal", own) && strstr(report, "terminate called after throwing"))
        return g_strdup("uncaught exception");
    return cg_first_match("^[^:]*: \\w+: (?:detected |attempting |fuzz )?([A-Za-z-]+(?: leaks| "
                          "signal| exited| allocation size)?)",
                          own);
}

/* Takes the text. */
static cg_cause cause_of_one_kind(char *text) {
    return (cg_cause){.text = text, .key = g_strdup(text)};
}

cg_cause cg_timeout_cause(const char *target) {
    return cause_of_one_kind(g_strconcat("timeout in ", target, NULL));
}

cg_cause cg_cause_in(const char *report, const char *target) {
    char *oracle = cg_first_match("(?m)^oracle failed: .*", report);
    if (oracle)
        return cause_of_one_kind(oracle);
    g_autofree char *own = cg_first_match(report_start, report);
    g_autofree char *kind = own ? kind_of(own, report) : NULL;
    if (!kind)
        return cause_of_one_kind(g_strconcat("crash in ", target, NULL));
    if (strcmp(kind, "timeout") == 0)
        return cg_timeout_cause(target);
    bool is_of_memory = matches("leaks|out-of-memory|allocation size", kind);
    g_autoptr(GPtrArray) places = places_in(own, is_of_memory);
    if (!places->len)
        return cause_of_one_kind(g_strconcat(kind, " in ", target, NULL));
    const char *place =
        strcmp(kind, "stack-overflow") == 0 ? place_of_recursion(places) : places->pdata[0];
    return (cg_cause){.text = g_strconcat(kind, " in ", place, NULL),
                      .key = g_strconcat(strstr(kind, "leaks") ? "leak " : "", place, NULL)};
}

void cg_cause_clear(cg_cause *cause) {
    g_clear_pointer(&cause->text, g_free);
    g_clear_pointer(&cause->key, g_free);
}

char *cg_usual_report(const char *report) {
    g_autoptr(GRegex) frame =
        g_regex_new("(?m)^( *#\\d+ 0x[^\\t\\n]*)\\t([^\\t\\n]*)\\t.*", G_REGEX_RAW, 0, NULL);
    return g_regex_replace(frame, report, -1, 0, "\\1 \\2", 0, NULL);
}
