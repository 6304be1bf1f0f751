/* What this machine has of a language: its programs, their version, and the libraries that the site
 * has. */
#ifndef CG_RUNNER_LANGUAGE_TOOLCHAIN_H
#define CG_RUNNER_LANGUAGE_TOOLCHAIN_H

#include "runner/language/languages.h"

/* The programs that the language needs, as `needs` names them or as its commands start. */
char **cg_needed_programs(const cg_language *language);

/* False, with the package to install, if `needs` names a program that is not there. */
bool cg_toolchain_is_there(const cg_language *language, GError **error);

/* The version that its `version` command prints, or NULL. */
char *cg_toolchain_version(const cg_language *language);

/* Whether a version is before the site's, in its first two numbers. Either may be NULL. */
bool cg_is_older(const char *version, const char *site_version);

/* Whether `name`, or a module that it is part of, is among the language's `libraries`. */
bool cg_site_has_library(const cg_language *language, const char *name);

/* Adds the package of each library that the site has and this machine lacks. */
void cg_add_missing_libraries(const cg_language *language, GPtrArray *packages);

/* If a failure's messages show that one of the site's libraries is missing, this says what to
 * install. Otherwise it is NULL. With `probes`, the language's own toolchain must agree that it is
 * missing. */
char *cg_explain_missing_library(const cg_language *language, const char *messages, bool probes);

/* The program behind a version manager's shim, which can take ten times as long to start. It is
 * asked once. Returns a copy of `program` if the language has no way to ask, or it gives no answer.
 */
char *cg_real_interpreter(const cg_language *language, const char *program);

#endif
