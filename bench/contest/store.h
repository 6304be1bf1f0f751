/* Keeps the deals of a comparison in a file as they are played, so that the same command can go on
 * from them. */
#ifndef CG_BENCH_CONTEST_STORE_H
#define CG_BENCH_CONTEST_STORE_H

#include "bench/revisions/sides.h"

typedef struct cg_deal_store cg_deal_store;

/* Which file that is follows from the players, the puzzle, and `run`, which tells the rest. */
cg_deal_store *cg_deal_store_open(const cg_sides *sides, const char *run, cg_sink sink,
                                  GError **error);
void cg_deal_store_close(cg_deal_store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_deal_store, cg_deal_store_close)

/* The next deal's records, as from cg_deal_records, if it is of that case. Otherwise NULL, now and
 * from now on. */
GPtrArray *cg_deal_store_recall(cg_deal_store *store, long index, const char *checksum);

/* Adds a deal after the last that was recalled or added. */
bool cg_deal_store_add(cg_deal_store *store, const GPtrArray *records, GError **error);

#endif
