/* Moves a record's simple fields to and from JSON, as a table of them says. */
#ifndef CG_RESULTS_FIELDS_H
#define CG_RESULTS_FIELDS_H

#include "base/json.h"
#include "results/record.h"

typedef enum cg_field_kind {
    CG_FIELD_TEXT,
    CG_FIELD_TEXTS,
    CG_FIELD_WHOLE,
    CG_FIELD_REAL,
    CG_FIELD_FLAG,
    CG_FIELD_GAME,
    CG_FIELD_CHANGE
} cg_field_kind;

typedef enum cg_presence {
    CG_ALWAYS,  /* if the JSON lacks it, it is read as "" or 0 */
    CG_OR_NULL, /* null stands for NULL, NAN or CG_NO_NUMBER */
    CG_IF_SET   /* it is left out if it is NULL, NAN, false or a whole number's 0 */
} cg_presence;

typedef struct cg_field {
    const char *key; /* NULL ends a table */
    size_t offset;
    cg_field_kind kind;
    cg_presence presence;
    const char *parent;                    /* the key of the object that holds it, or NULL */
    bool (*when)(const cg_record *record); /* whether to write it; NULL is always */
} cg_field;

/* The compiler checks the member's name, and works out its kind. */
// clang-format off
#define CG_FIELD(json_key, member, ...)                                                            \
    {.key = (json_key), .offset = offsetof(cg_record, member),                                     \
     .kind = _Generic(((cg_record *)0)->member, const char *: CG_FIELD_TEXT, long: CG_FIELD_WHOLE, \
                      double: CG_FIELD_REAL, bool: CG_FIELD_FLAG, const cg_game *: CG_FIELD_GAME,  \
                      cg_change: CG_FIELD_CHANGE, GPtrArray *: CG_FIELD_TEXTS),                    \
     .presence = __VA_ARGS__}
// clang-format on

void cg_fields_write(const cg_field *fields, const cg_record *record, json_t *object);

/* The record's texts then borrow from the object. An unknown game is read as NULL. */
void cg_fields_read(const cg_field *fields, const json_t *object, cg_record *record);

/* Replaces each text with a copy that the record owns. */
void cg_fields_copy_texts(const cg_field *fields, cg_record *record);

typedef struct cg_schema {
    const char *type;
    const cg_field *fields;
    /* These two handle what a table cannot, and may be NULL. Reading returns what the JSON lacks,
     * or NULL. */
    void (*write_more)(const cg_record *record, json_t *object);
    const char *(*read_more)(const json_t *object, cg_record *record);
} cg_schema;

extern const cg_schema cg_schemas[CG_RECORD_TYPES];

#endif
