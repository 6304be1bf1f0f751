/* Has Maven build an SDK referee's checkout. */
#ifndef CG_PUZZLE_OWN_MAVEN_H
#define CG_PUZZLE_OWN_MAVEN_H

#include "base/error.h"

/* Whether a folder has a pom.xml, and looks like a referee and not like a solution in Java. */
bool cg_is_maven_referee(const char *folder);

/* Compiles it, unless that has been done for these very sources, and returns its class path.
 * `*checksum` is set to one of those sources. */
char *cg_maven_class_path(const char *folder, char **checksum, GError **error);

#endif
