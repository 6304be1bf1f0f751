/* Reads an .ini file whose groups have known settings. */
#ifndef CG_BASE_INI_H
#define CG_BASE_INI_H

#include "base/error.h"

typedef struct cg_ini_group {
    const char *const *keys; /* NULL-terminated */
    /* These have a place for each key, and start as zeroes. A value is never empty. */
    char **values;
    int *lines;
} cg_ini_group;

typedef struct cg_ini {
    const char *file; /* for messages */
    const char *name; /* of its main group, or NULL if it has none */
    cg_ini_group group;
    /* Unless it is NULL, this gives the group for any other heading, or one with no keys to refuse
     * it. The main group is then optional. */
    cg_ini_group (*other_group)(const char *name, int line, void *data);
    const char *other_heading; /* for messages */
    void *data;
} cg_ini;

/* The values that it has set are the caller's to free, even after an error. */
bool cg_ini_parse(const cg_ini *ini, const char *text, size_t size, GError **error);

/* How much of a value in the main group comes before a comment: a # or ; between blanks. */
size_t cg_ini_value_length(const char *value);

/* Sets an error that names a line of a file, and is false. */
#define cg_ini_refuse(file, line, error, format, ...)                                              \
    cg_throw_invalid(error, "%s:%d:1: " format, file, line, __VA_ARGS__)

#endif
