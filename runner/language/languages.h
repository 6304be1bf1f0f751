/* The table of languages: languages.ini, with what a cgrig.ini adds to it.
 * docs/reference/languages.md says what each setting means. */
#ifndef CG_RUNNER_LANGUAGE_LANGUAGES_H
#define CG_RUNNER_LANGUAGE_LANGUAGES_H

#include "base/ini.h"
#include "glib.h"
#include "stdbool.h"

typedef enum cg_language_setting {
    CG_EXTENSIONS,
    CG_SITE_VERSION,
    CG_NEEDS,
    CG_PACKAGE,
    CG_VERSION_COMMAND,
    CG_FILE_NAME,
    CG_BUILD,
    CG_RUN,
    CG_WARM_RUN,
    CG_WARM_SOURCE,
    CG_WARM_TRACES,
    CG_LOCATE,
    CG_OUTPUT_KIND,
    CG_ENVIRONMENT,
    CG_START_UP_MS,
    CG_MEMORY_LIMIT,
    CG_NO_MEMORY_LIMIT,
    CG_MEMORY_ENVIRONMENT,
    CG_OUT_OF_MEMORY,
    CG_NATIVE,
    CG_BUILDS_SCRIPTS,
    CG_OTHER_FILE,
    CG_SEARCH_PATH,
    CG_LIBRARIES,
    CG_LIBRARY_PROBE,
    CG_LIBRARY_SIGN,
    CG_LIBRARY_NOTE,
    CG_UNCAUGHT,
    CG_IN_PLACE,
    CG_SLOW_START,
    CG_HELD_TO_SITE,
    CG_SITE_ENVIRONMENT,
    CG_SITE_CHECK,
    CG_CANNOT_START,
    CG_HIT_LIMIT,
    CG_LACKS_PART,
    CG_LANGUAGE_SETTINGS
} cg_language_setting;

typedef struct cg_language {
    char *name;
    char *settings[CG_LANGUAGE_SETTINGS]; /* NULL for one that is not given */
    int lines[CG_LANGUAGE_SETTINGS], line;
    char *project; /* the absolute folder of the cgrig.ini that has a say in it, or NULL */
} cg_language;

void cg_language_free(cg_language *language);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_language, cg_language_free)
cg_language *cg_language_copy(const cg_language *language);

/* The language as cgrig ships it, whatever a cgrig.ini says. NULL for one that a cgrig.ini adds. */
const cg_language *cg_language_as_shipped(const cg_language *language);

/* Every cg_language. They last. */
const GPtrArray *cg_languages(void);

/* For reading a file's [language NAME] groups: an array for them, and cg_ini's `other_group`, whose
 * data is that array. */
GPtrArray *cg_language_groups_new(void);
cg_ini_group cg_language_group(const char *heading, int line, void *groups);

/* Whether those groups, from `file`, would each leave a usable language. */
bool cg_check_languages(const GPtrArray *groups, const char *file, GError **error);

/* Adds checked groups to the table, or overrides its settings with them. */
void cg_add_languages(const GPtrArray *groups, const char *file);

/* The language that a path's extension stands for, or NULL. Capitals make no difference, except
 * that .C is C++. An executable file is in no language, and so runs as it is, if it is a script or
 * machine code, unless its extension is in lower case and its language has `builds-scripts`. */
const cg_language *cg_language_of(const char *path);

/* The first language whose `run` starts a program of this name, or that this script's #! line
 * names. NULL if none does. */
const cg_language *cg_language_run_by(const char *program);

/* Whether a setting is "yes". */
bool cg_language_is(const cg_language *language, cg_language_setting setting);

/* Whether a program's messages match the regular expression in one of a language's settings. Every
 * runtime rests on C's library, so C's own is tried as well. `language` may be NULL. */
bool cg_language_sees(const cg_language *language, cg_language_setting sign, const char *messages);

/* Whether it takes --cflags. `language` may be NULL. */
bool cg_language_takes_flags(const cg_language *language);

bool cg_is_machine_code(const char *path);

/* Changes, as for cg_environment: those for every bot, then the language's, then `more`. Either may
 * be NULL. */
char **cg_bot_environment(const cg_language *language, bool limits_memory, const char *const *more);

/* Further changes, which hide the libraries that this machine has and CodinGame lacks. */
char **cg_site_environment(const cg_language *language);

/* Matches a path to a copy of that name, or the name alone. */
GRegex *cg_copy_finder(const char *copy_name);

/* `finder` may be NULL, which changes nothing. The result is valid UTF-8. */
char *cg_with_own_path(const GRegex *finder, const char *own_path, const char *text, gssize size);

/* Whether each placeholder is one of `names`, which are separated by bars. A shell's ${NAME} is
 * none. */
bool cg_names_only(const char *text, const char *names);

/* In one pass, so that braces in a user's file name stay as they are. */
char *cg_fill_text(const char *pattern, GHashTable *values);

/* For a shell. Each value is quoted, but for {flags}, which holds quoted words already. */
char *cg_fill_script(const char *pattern, GHashTable *values);

/* The pattern is split as a shell would, and is valid. A word {memory} gives any number of words.
 */
char **cg_fill_words(const char *pattern, GHashTable *values);

#endif
