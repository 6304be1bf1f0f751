/* Sends values between cgrig's own processes, as GVariants over a socket. */
#ifndef CG_RUNNER_PROCESS_MESSAGE_H
#define CG_RUNNER_PROCESS_MESSAGE_H

#include <glib.h>
#include <stdbool.h>

enum { CG_MOST_DESCRIPTORS = 5 };

/* Takes a floating `value`. The receiver also gets copies of the `count` descriptors. False once
 * the other side has gone. */
bool cg_send(int socket, GVariant *value, const int *descriptors, int count);

/* NULL once the other side has gone. `descriptors` has room for the most that can come, and ends
 * with -1; it may be NULL if none will. */
GVariant *cg_receive(int socket, int *descriptors);

/* A value for bytes that hold no pointer, and those bytes again from a child of a container. */
GVariant *cg_bytes_value(const void *bytes, size_t size);
const void *cg_bytes_at(GVariant *container, size_t index, size_t *size);

#endif
