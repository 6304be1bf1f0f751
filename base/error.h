/* Errors outside the core: GErrors whose message is ready to show. */
#ifndef CG_BASE_ERROR_H
#define CG_BASE_ERROR_H

#include <glib.h>
#include <stdbool.h>

#define CG_ERROR g_quark_from_static_string("cgrig")

typedef enum cg_error_code {
    CG_ERROR_FAILED,  /* the job could not be done */
    CG_ERROR_INVALID, /* an input was read, and is malformed */
    CG_ERROR_EXIT,    /* a tool ran, and reported failure */
    CG_ERROR_TIMEOUT, /* a tool did not end in time */
    CG_ERROR_PUZZLE,  /* one of a puzzle's programs is wrong, whatever the case */
    CG_ERROR_DISJOINT /* two programs have benchmarks, but none in common */
} cg_error_code;

#define cg_set_error(error, ...) g_set_error(error, CG_ERROR, CG_ERROR_FAILED, __VA_ARGS__)
#define cg_set_invalid(error, ...) g_set_error(error, CG_ERROR, CG_ERROR_INVALID, __VA_ARGS__)
/* The message is "subject: what errno says". */
#define cg_set_errno(error, subject) cg_set_error(error, "%s: %s", subject, g_strerror(errno))

/* Each of these sets `error` in the same way, and is false so that a caller can return it. */
#define cg_throw(error, ...) (cg_set_error(error, __VA_ARGS__), false)
#define cg_throw_invalid(error, ...) (cg_set_invalid(error, __VA_ARGS__), false)
#define cg_throw_errno(error, subject) (cg_set_errno(error, subject), false)

#endif
