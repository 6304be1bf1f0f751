/* Learns from the kernel which files in some folders are read, by any process. */
#ifndef CG_BASE_READS_H
#define CG_BASE_READS_H

#include "base/error.h"

typedef struct cg_reads cg_reads;

cg_reads *cg_reads_new(void);

/* Starts to listen for the reading of this file, and of those beside it. */
void cg_reads_listen(cg_reads *reads, const char *file);

/* Takes in what has been read since the last call. */
void cg_reads_collect(cg_reads *reads);

/* Also true where the kernel cannot tell: for a link, or once it has lost count. */
bool cg_was_read(const cg_reads *reads, const char *file);

void cg_reads_free(cg_reads *reads);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_reads, cg_reads_free)

#endif
