/* The three streams between the referee and a bot. No call on them blocks. */
#ifndef CG_RUNNER_WIRES_H
#define CG_RUNNER_WIRES_H

#include <glib.h>

/* A descriptor is -1 once it is closed. */
typedef struct cg_wires {
    int input, output, errors; /* our ends of the bot's streams */
    int far_ends[3];           /* the bot's ends */
    GString *unsent;           /* input for which the pipe has had no room yet */
} cg_wires;

/* Queues `setup` as the first input. Returns an errno value, or 0; close the wires either way. */
int cg_wires_open(cg_wires *wires, const char *setup);

/* Closes the bot's ends here, once it has them. */
void cg_wires_hand_over(cg_wires *wires);

/* Queues a line, adding its end, and flushes. */
void cg_wires_send(cg_wires *wires, const char *line);

/* Writes as much of the queue as fits. */
void cg_wires_flush(cg_wires *wires);

/* Reads what is there, which may be nothing, and closes the stream at its end. */
size_t cg_wire_read(int *fd, char *bytes, size_t size);

void cg_wires_close(cg_wires *wires);

#endif
