/* The three streams between the referee and a bot. No call on them blocks. */
#ifndef CG_RUNNER_MATCH_STREAMS_H
#define CG_RUNNER_MATCH_STREAMS_H

#include <glib.h>
#include <stdbool.h>

/* A descriptor is -1 once it is closed. */
typedef struct cg_bot_streams {
    int input, output, errors; /* our ends of the bot's streams */
    int bot_ends[3];           /* the bot's ends */
    int leftovers;             /* for lasting streams: our own reading end of the input */
    GString *queue;
    const char *unsent; /* input for which the pipe has had no room yet */
    size_t unsent_size;
    bool ends; /* the input is closed once that is sent */
} cg_bot_streams;

/* Queues `setup` as the first input. The output is a terminal or a pipe. Returns an errno value, or
 * 0; close the streams either way. */
int cg_streams_open(cg_bot_streams *streams, const char *setup, bool terminal);

/* Lets the streams serve many games. Returns an errno value, or 0, as cg_streams_reset does. */
int cg_streams_make_lasting(cg_bot_streams *streams);

/* Empties lasting streams, and queues `setup` as the first input of another game. */
int cg_streams_reset(cg_bot_streams *streams, const char *setup);

void cg_streams_end_input(cg_bot_streams *streams);

/* Closes the bot's ends here, once it has them. */
void cg_streams_close_bot_ends(cg_bot_streams *streams);

/* Queues more input, and flushes. */
void cg_streams_send(cg_bot_streams *streams, const char *input);

/* Borrows the whole of the input, and flushes. */
void cg_streams_send_all(cg_bot_streams *streams, const char *input, size_t size);

/* Writes as much of the queue as fits. */
void cg_streams_flush(cg_bot_streams *streams);

/* Whether all `sent` bytes of input, and there are some, are still waiting to be read. */
bool cg_streams_have_unread(const cg_bot_streams *streams, size_t sent);

/* Reads what is there, which may be nothing, and closes the stream at its end. */
size_t cg_stream_read(int *fd, char *bytes, size_t size);

void cg_streams_close(cg_bot_streams *streams);

#endif
