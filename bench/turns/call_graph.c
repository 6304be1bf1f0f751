#include "bench/turns/call_graph.h"

#include <stdlib.h>
#include <string.h>

enum { LONG_NAME = 60, MOST_NAME_CHARACTERS = 200, MOST_DEPTH = 30, MOST_BOXES_ACROSS = 250 };

static void free_function(void *data) {
    cg_function *function = data;
    g_free(function->name);
    g_free(function->file);
    g_hash_table_unref(function->calls);
    g_free(function);
}

/* callgrind calls a function f'2 while another call of f is under way. */
static cg_function *function_named(GHashTable *graph, char *name, bool *is_nested) {
    *is_nested = g_str_has_suffix(name, "'2");
    if (*is_nested)
        *strrchr(name, '\'') = '\0';
    cg_function *function = g_hash_table_lookup(graph, name);
    if (function)
        return function;
    function = g_new(cg_function, 1);
    *function = (cg_function){.name = g_strdup(name),
                              .calls = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    g_hash_table_insert(graph, function->name, function);
    return function;
}

/* Where the reading of a profile stands. */
typedef struct place {
    const char *file;        /* of the function */
    const char *inline_file; /* of the lines that follow */
    cg_function *function, *callee;
    bool is_nested;
} place;

/* A line's number and its cost. After a callee's name, that is the cost of the call. A nested call
 * is part of the outer one's total already. */
static void add_cost(place *at, const char *text) {
    char *end;
    long line = strtol(text, &end, 10), cost = strtol(end, NULL, 10);
    cg_function *function = at->function, *callee = g_steal_pointer(&at->callee);
    function->total += at->is_nested ? 0 : cost;
    function->self += callee ? 0 : cost;
    if (line && strcmp(at->file, at->inline_file) == 0 &&
        (!function->line || line < function->line)) {
        g_free(function->file);
        function->file = g_strdup(at->file);
        function->line = line;
    }
    if (!callee || callee == function)
        return;
    if (!g_hash_table_contains(function->calls, callee))
        g_hash_table_insert(function->calls, callee, g_new0(long, 1));
    *(long *)g_hash_table_lookup(function->calls, callee) += cost;
}

GHashTable *cg_call_graph_read(const char *text) {
    GHashTable *graph = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_function);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    place at = {.file = "", .inline_file = ""};
    for (char **each = lines; *each; each++) {
        char *line = *each;
        if (g_str_has_prefix(line, "fl="))
            at.file = at.inline_file = line + 3;
        else if (g_str_has_prefix(line, "fi=") || g_str_has_prefix(line, "fe="))
            at.inline_file = line + 3;
        else if (g_str_has_prefix(line, "fn="))
            at.function = function_named(graph, line + 3, &at.is_nested);
        else if (g_str_has_prefix(line, "cfn="))
            at.callee = function_named(graph, line + 4, &(bool){0});
        else if (g_ascii_isdigit(*line) && at.function)
            add_cost(&at, line);
    }
    return graph;
}

long cg_call_graph_total(GHashTable *graph) {
    long total = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, graph);
    for (void *function; g_hash_table_iter_next(&each, NULL, &function);)
        total += ((cg_function *)function)->self;
    return total;
}

long cg_self_cost(GHashTable *graph, const char *name) {
    const cg_function *function = g_hash_table_lookup(graph, name);
    return function ? function->self : 0;
}

const char *cg_shown_function_name(cg_record *record, const char *name) {
    static GRegex *arguments;
    if (!arguments)
        arguments = g_regex_new("(?<=\\w)(?<!operator)(<(?:[^<>]++|(?1))*>)", G_REGEX_RAW, 0, NULL);
    g_autofree char *brief = strlen(name) > LONG_NAME
                                 ? g_regex_replace_literal(arguments, name, -1, 0, "<...>", 0, NULL)
                                 : NULL;
    g_autofree char *valid = g_utf8_make_valid(brief ? brief : name, -1);
    if (g_utf8_strlen(valid, -1) <= MOST_NAME_CHARACTERS)
        return cg_record_text(record, valid);
    g_autofree char *start = g_utf8_substring(valid, 0, MOST_NAME_CHARACTERS);
    return cg_record_printf(record, "%s...", start);
}

typedef struct call {
    const cg_function *callee;
    long cost;
} call;

static int compare_calls(const void *first, const void *second) {
    const call *a = first, *b = second;
    return a->cost == b->cost ? strcmp(a->callee->name, b->callee->name)
                              : (a->cost < b->cost) - (a->cost > b->cost);
}

typedef struct drawing {
    cg_record *record;
    GPtrArray *stack;
    double narrowest;
} drawing;

/* A profile tells who called whom, and not whole stacks. So each box of a function is shared among
 * its callees in the proportions of all its calls. A call back to a function below it gets no box.
 */
static void add_boxes(const drawing *d, GHashTable *calls, long self, double width) {
    g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(call));
    double whole = (double)self;
    GHashTableIter each;
    g_hash_table_iter_init(&each, calls);
    for (void *callee, *cost; g_hash_table_iter_next(&each, &callee, &cost);) {
        if (g_ptr_array_find(d->stack, callee, NULL))
            continue;
        g_array_append_vals(sorted, &(call){.callee = callee, .cost = *(long *)cost}, 1);
        whole += (double)*(long *)cost;
    }
    g_array_sort(sorted, compare_calls);
    for (guint i = 0; i < sorted->len && d->stack->len < MOST_DEPTH && whole > 0; i++) {
        call one = g_array_index(sorted, call, i);
        double share = width * (double)one.cost / whole;
        if (share < d->narrowest)
            break;
        cg_flame_box box = {.name = cg_shown_function_name(d->record, one.callee->name),
                            .depth = d->stack->len,
                            .total = (long)share};
        g_array_append_val(d->record->profile.flame, box);
        g_ptr_array_add(d->stack, (cg_function *)one.callee);
        add_boxes(d, one.callee->calls, one.callee->self, share);
        g_ptr_array_remove_index(d->stack, d->stack->len - 1);
    }
}

/* The functions that nothing called, as a table of calls. What lies below `main` is of no interest
 * if all the turn is inside it. */
static GHashTable *roots_of(GHashTable *graph, long total) {
    GHashTable *roots = g_hash_table_new(NULL, NULL);
    cg_function *first = g_hash_table_lookup(graph, "main");
    if (first && first->total >= total) {
        g_hash_table_insert(roots, first, &first->total);
        return roots;
    }
    g_autoptr(GList) all = g_hash_table_get_values(graph);
    for (GList *each = all; each; each = each->next)
        g_hash_table_insert(roots, each->data, &((cg_function *)each->data)->total);
    for (GList *each = all; each; each = each->next) {
        g_autoptr(GList) callees = g_hash_table_get_keys(((cg_function *)each->data)->calls);
        for (GList *callee = callees; callee; callee = callee->next)
            g_hash_table_remove(roots, callee->data);
    }
    return roots;
}

void cg_call_graph_add_flame(GHashTable *graph, cg_record *record) {
    long total = cg_call_graph_total(graph);
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    g_autoptr(GHashTable) roots = roots_of(graph, total);
    record->profile.flame = cg_record_array(record, sizeof(cg_flame_box));
    drawing d = {
        .record = record, .stack = stack, .narrowest = MAX((double)total / MOST_BOXES_ACROSS, 1)};
    add_boxes(&d, roots, 0, (double)total);
}
