#include "runner/language/languages.h"

#include "base/files.h"
#include "runner/language/java.h"

#include <string.h>

extern const char cg_embedded_codingame_cjs[];

#define LIBRARIES " -lm -lpthread -ldl -lcrypt"

/* An interpreted language's build is its syntax check. Python's file gets a name that no import
 * can mean, and JavaScript's an extension that overrules any package.json above it. */
static const cg_language languages[] = {
    {.name = "C",
     .extensions = "c",
     .package = "gcc",
     .file = "{stem}.c",
     .build = "gcc -std=gnu17 -g -o bot {file} {flags}" LIBRARIES,
     .run = "{dir}/bot",
     .native = true},
    {.name = "C++",
     .extensions = "cpp cc cxx c++ C",
     .package = "g++",
     .file = "{stem}.cpp",
     .build = "g++ -std=gnu++20 -g -o bot {file} {flags}" LIBRARIES,
     .run = "{dir}/bot",
     .native = true},
    {.name = "Python",
     .extensions = "py py3 python3",
     .package = "python3",
     .file = "{stem}.bot.py",
     .build = "python3 -m py_compile {file}",
     .run = "python3 {dir}/{file}",
     .locate = "-cprint(__import__('sys').executable)"},
    {.name = "JavaScript",
     .extensions = "js cjs",
     .package = "nodejs",
     .file = "{stem}.cjs",
     .build = "node --check {file}",
     .run = "node --require {dir}/prelude.cjs {dir}/{file}",
     .prelude = cg_embedded_codingame_cjs},
    {.name = "Java",
     .extensions = "java",
     .package = "default-jdk-headless",
     .file = "{unit}.java",
     .build = "javac -encoding UTF-8 -d classes {file}",
     .run = "java -XX:+UseSerialGC -XX:-UsePerfData -Xmx768m -cp {dir}/classes {main}",
     .unit = cg_java_unit,
     .main = cg_java_main},
    {.name = "Rust",
     .extensions = "rs",
     .package = "rustc",
     .file = "{stem}.rs",
     .build = "rustc --edition 2021 -O --crate-name bot -o bot {file}",
     .run = "{dir}/bot",
     .native = true},
    {.name = "PHP",
     .extensions = "php",
     .package = "php-cli",
     .file = "{stem}.php",
     .build = "php -d display_errors=stderr -d log_errors=0 -l {file}",
     .run = "php -d display_errors=stderr -d log_errors=0 {dir}/{file}"},
    {.name = "Ruby",
     .extensions = "rb",
     .package = "ruby",
     .file = "{stem}.rb",
     .build = "ruby -c {file}",
     .run = "ruby {dir}/{file}"},
};

static const cg_language *language_with(const char *extension) {
    for (size_t i = 0; i < G_N_ELEMENTS(languages); i++) {
        g_auto(GStrv) extensions = g_strsplit(languages[i].extensions, " ", -1);
        if (g_strv_contains((const char *const *)extensions, extension))
            return &languages[i];
    }
    return NULL;
}

static bool runs_as_it_is(const char *path) {
    char start[2] = "";
    g_autoptr(FILE) file = g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) ? fopen(path, "re") : NULL;
    return file && fread(start, 1, sizeof start, file) && memcmp(start, "#!", sizeof start) == 0;
}

const cg_language *cg_language_of(const char *path) {
    const char *dot = strrchr(path, '.');
    const cg_language *language = dot ? language_with(dot + 1) : NULL;
    if (language || !dot || runs_as_it_is(path))
        return language;
    g_autofree char *lowercase = g_ascii_strdown(dot + 1, -1);
    return language_with(lowercase);
}

char *cg_language_names(void) {
    GString *names = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(languages); i++)
        g_string_append_printf(names, "%s%s (.%.*s)", i ? ", " : "", languages[i].name,
                               (int)strcspn(languages[i].extensions, " "), languages[i].extensions);
    return g_string_free(names, FALSE);
}
