/* Reads an .ini file that has one group of known settings. */
#ifndef CG_BASE_INI_H
#define CG_BASE_INI_H

#include "base/error.h"

typedef struct cg_ini {
    const char *file; /* for messages */
    const char *group;
    const char *const *keys; /* NULL-terminated */
    /* These have a place for each key, and start as zeroes. A value is never empty. */
    char **values;
    int *lines;
} cg_ini;

/* The values that it has set are the caller's to free, even after an error. */
bool cg_ini_parse(const cg_ini *ini, const char *text, size_t size, GError **error);

/* Sets an error that names a line of the file, and is false. */
#define cg_ini_refuse(ini, line, error, format, ...)                                               \
    cg_throw_invalid(error, "%s:%d:1: " format, (ini)->file, line, __VA_ARGS__)

#endif
