/* What bundling needs to know of one C or C++ file. It is told from the text alone, with no macro
 * expanded and no condition evaluated. */
#ifndef CG_RUNNER_LANGUAGE_C_CODE_H
#define CG_RUNNER_LANGUAGE_C_CODE_H

#include <stdbool.h>

/* The text with its comments and raw strings blanked out. Every byte keeps its place. The other
 * functions take this. */
char *cg_c_code_in(const char *text);

/* Whether one #ifndef, with its #define, holds all of it. */
bool cg_c_has_guard(const char *code);
bool cg_c_has_pragma_once(const char *code);

/* Whether it defines `main`. */
bool cg_c_is_program(const char *code);

/* The names of the macros that it defines, and of its static variables outside functions. */
char **cg_c_macros(const char *code);
char **cg_c_statics(const char *code);

#endif
