/* The functions of one turn's profile, with what each cost and whom it called. */
#ifndef CG_BENCH_TURNS_CALL_GRAPH_H
#define CG_BENCH_TURNS_CALL_GRAPH_H

#include "results/record.h"

typedef struct cg_function {
    char *name, *file; /* the file is NULL if it is not known */
    long line;         /* the first of it that ran */
    long self, total;
    GHashTable
        *calls; /* each other cg_function that it called -> a long, the cost of those calls */
} cg_function;

/* Reads callgrind's format, without compression, into a table from names to cg_function. */
GHashTable *cg_call_graph_read(const char *text);

/* The sum of all that its functions cost themselves. */
long cg_call_graph_total(GHashTable *graph);

/* What a function of that name costs itself, or 0 if there is none. */
long cg_self_cost(GHashTable *graph, const char *name);

/* Adds the boxes of a flame graph to a `profile` record. */
void cg_call_graph_add_flame(GHashTable *graph, cg_record *record);

/* A name as the record is to have it: a long one loses its templates' arguments, and the longest
 * are cut short. */
const char *cg_shown_function_name(cg_record *record, const char *name);

#endif
