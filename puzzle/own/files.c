/* Reads and writes the cases of a user's puzzle, in the forms that only such cases have. */
#include "puzzle/own/puzzle.h"

#include "base/files.h"
#include "puzzle/own/case.h"
#include "puzzle/own/pairs.h"
#include "runner/language/languages.h"

#include <sys/stat.h>

static bool has_extension(const char *path, const char *const *extensions) {
    const char *dot = strrchr(path, '.');
    g_autofree char *lowercase = g_ascii_strdown(dot ? dot + 1 : "", -1);
    return g_strv_contains(extensions, lowercase);
}

static const char *first_that_exists(char **paths) {
    while (*paths && !g_file_test(*paths, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        paths++;
    return *paths;
}

/* large_output.out could be the answer to large_input.in, but not beside a large_output.in. */
static void drop_answers_to_others(const char *input, char **outputs) {
    char **kept = outputs;
    for (char **output = outputs; *output; output++) {
        g_auto(GStrv) inputs = NULL;
        if (g_file_test(*output, G_FILE_TEST_EXISTS))
            cg_test_role_of(*output, &inputs);
        const char *owner = inputs ? first_that_exists(inputs) : NULL;
        if (owner && strcmp(owner, input) != 0)
            g_free(*output);
        else
            *kept++ = *output;
    }
    *kept = NULL;
}

static bool makes_own_outputs(const cg_game *game) {
    cg_program *const *programs = cg_own_puzzle_of(game)->programs;
    return game->kind != CG_IN_OUT || programs[CG_REFERENCE] || programs[CG_CHECKER];
}

/* People keep results beside their tests, and this very run may be writing them. */
static bool holds_results(const char *path) {
    char start[32] = "";
    g_autoptr(FILE) file = fopen(path, "re");
    if (file && !fgets(start, sizeof start, file))
        return true;
    return g_regex_match_simple("^\\{\"type\":\"(?!case\")[a-z_]+\",\"v", start, G_REGEX_RAW, 0);
}

/* On a Windows disk every file is executable, so the mode alone tells nothing. */
static bool is_program(const char *path) {
    char start[3] = "";
    g_autoptr(FILE) file = g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) ? fopen(path, "re") : NULL;
    return file && ((fgets(start, sizeof start, file) && strcmp(start, "#!") == 0) ||
                    cg_is_machine_code(path));
}

cg_file_kind cg_own_file_kind_of(const cg_game *game, const char *path, const char **why) {
    g_auto(GStrv) partners = NULL;
    cg_test_role role = game->kind == CG_IN_OUT ? cg_test_role_of(path, &partners) : CG_NO_ROLE;
    const char *partner = partners ? first_that_exists(partners) : NULL;
    *why = role == CG_OUTPUT_FILE ? g_intern_string(partner) : NULL;
    if (partner)
        return role == CG_INPUT_FILE ? CG_FILE_TEXT : CG_FILE_ANSWER;
    if (cg_language_of(path) || g_str_has_suffix(path, "~"))
        return CG_FILE_OTHER;
    if (cg_is_document_name(path)) {
        *why = "it holds results, or nothing";
        return holds_results(path) ? CG_FILE_PASSED_OVER : CG_FILE_DOCUMENT;
    }
    if (g_regex_match_simple("(^|/)(readme|licen[cs]e|stub|requirements|cmakelists)(\\.txt)?$",
                             path, G_REGEX_RAW | G_REGEX_CASELESS, 0))
        return CG_FILE_OTHER;
    if (role == CG_INPUT_FILE)
        return CG_FILE_TEXT;
    if (role == CG_OUTPUT_FILE) {
        *why = "it is named as an output, and has no input";
        return g_regex_match_simple("(?i)(^|/)outputs?/[^/]+$", path, G_REGEX_RAW, 0)
                   ? CG_FILE_LONE_OUTPUT
                   : CG_FILE_PASSED_OVER;
    }
    if (has_extension(path, CG_WORDS("ini", "md", "html", "png", "jpg", "xml", "h", "hpp")) ||
        is_program(path))
        return CG_FILE_OTHER;
    *why = game->kind == CG_IN_OUT ? "it is not named as an input or an output"
                                   : "it is not a file named .txt, .in, .json, .jsonl or .yaml";
    return has_extension(path, CG_WORDS("txt", "in")) && makes_own_outputs(game)
               ? CG_FILE_TEXT
               : CG_FILE_PASSED_OVER;
}

/* A file that is too large is refused by its size, and a stream as soon as it passes the limit. */
static GString *read_within_limit(const cg_game *game, const char *path, GError **error) {
    size_t limit = cg_own_case_limit_mib(game) << 20;
    g_autoptr(FILE) file = fopen(path, "re");
    struct stat about = {0};
    if (!file || fstat(fileno(file), &about) != 0) {
        cg_set_errno(error, path);
        return NULL;
    }
    g_autoptr(GString) text = g_string_new("");
    char block[1 << 16];
    for (size_t size; MAX((size_t)about.st_size, text->len) <= limit &&
                      (size = fread(block, 1, sizeof block, file));)
        g_string_append_len(text, block, (gssize)size);
    if (ferror(file))
        cg_set_errno(error, path);
    else if (MAX((size_t)about.st_size, text->len) > limit)
        cg_set_invalid(error, "%s:1:1: past the limit of %zu MiB", path, limit >> 20);
    else
        return g_steal_pointer(&text);
    return NULL;
}

/* Beside NAME.ans, a NAME.out is some solution's output. Any other two candidates must agree. */
static bool is_only_answer(const char *path, const char *answer, char **partners, GError **error) {
    for (char **other = partners; *other; other++) {
        bool is_left_over =
            has_extension(answer, CG_WORDS("ans")) && has_extension(*other, CG_WORDS("out"));
        if (strcmp(*other, answer) != 0 && !is_left_over &&
            g_file_test(*other, G_FILE_TEST_IS_REGULAR) && !cg_same_content(answer, *other))
            return cg_throw_invalid(error,
                                    "%s:1:1: %s and %s differ, and either could be its expected "
                                    "output: remove one",
                                    path, answer, *other);
    }
    return true;
}

cg_case *cg_own_read_text(const cg_game *game, const char *path, GError **error) {
    g_auto(GStrv) partners = NULL;
    cg_test_role role = game->kind == CG_IN_OUT ? cg_test_role_of(path, &partners) : CG_NO_ROLE;
    /* The current folder may be the one named "input". */
    g_autofree char *found_as =
        role == CG_NO_ROLE ? g_canonicalize_filename(path, NULL) : g_strdup(path);
    if (role == CG_NO_ROLE && game->kind == CG_IN_OUT)
        role = cg_test_role_of(found_as, &partners);
    if (role == CG_INPUT_FILE)
        drop_answers_to_others(found_as, partners);
    const char *partner = role == CG_INPUT_FILE ? first_that_exists(partners) : NULL;
    if (partner && !is_only_answer(path, partner, partners, error))
        return NULL;
    g_autoptr(GString) input = read_within_limit(game, path, error);
    if (!input)
        return NULL;
    if (!partner && !makes_own_outputs(game)) {
        cg_set_invalid(error, "%s:1:1: this input has no expected output%s%s", path,
                       role == CG_INPUT_FILE ? ", such as " : "",
                       role == CG_INPUT_FILE ? partners[has_extension(partners[0], CG_WORDS("ans"))]
                                             : "");
        return NULL;
    }
    g_autoptr(GString) expected = partner ? read_within_limit(game, partner, error) : NULL;
    if (partner && !expected)
        return NULL;
    g_autofree char *place = g_strconcat(path, ":1:1", NULL);
    return cg_own_case_new(game,
                           (cg_own_parts){.input = cg_own_text_in(input),
                                          .expected = cg_own_text_in(expected),
                                          .path = path},
                           place, error);
}

static const json_t *either(const json_t *record, const char *key, const char *other_key) {
    return json_object_get(record, json_object_get(record, key) ? key : other_key);
}

/* A whole number stands for its digits, which are put in `digits`. */
static cg_own_text text_of(const json_t *value, GString *digits) {
    if (!json_is_integer(value))
        return (cg_own_text){.bytes = json_string_value(value), .size = json_string_length(value)};
    g_string_printf(digits, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    return cg_own_text_in(digits);
}

cg_case *cg_own_read_record(const cg_game *game, const json_t *record, const char *file,
                            const char *place, GError **error) {
    g_autoptr(GString) input_digits = g_string_new("");
    g_autoptr(GString) output_digits = g_string_new("");
    const json_t *output =
        game->kind == CG_IN_OUT ? either(record, "testOut", "expected_output") : NULL;
    cg_own_parts parts = {.input = text_of(either(record, "testIn", "text"), input_digits),
                          .expected = text_of(output, output_digits),
                          .path = file};
    if (output && !json_is_null(output) && !parts.expected.bytes) {
        cg_set_invalid(error, "%s: \"testOut\" is not a string: put it in quotation marks", place);
        return NULL;
    }
    /* The record of a large test has only its path. */
    const char *path =
        strcmp(cg_text_of(record, "type"), "game") == 0 ? cg_text_of(record, "path") : "";
    if (!parts.input.bytes && *path && !cg_is_document_name(path))
        return cg_own_read_text(game, path, error);
    if (!parts.input.bytes)
        cg_set_invalid(error, "%s: expected a string \"text\" or \"testIn\"", place);
    else if (!parts.expected.bytes && !makes_own_outputs(game))
        cg_set_invalid(
            error, "%s: expected a string \"testOut\"; a puzzle with a referee needs a puzzle.ini",
            place);
    else
        return cg_own_case_new(game, parts, place, error);
    return NULL;
}

char *cg_own_save(const cg_case *instance, const char *stem, GError **error) {
    cg_own_parts parts = cg_own_case_parts(instance);
    g_autofree char *path =
        g_strconcat(stem, instance->game->kind == CG_IN_OUT ? ".in" : ".txt", NULL);
    g_autofree char *output_path = g_strconcat(stem, ".out", NULL);
    if (parts.expected.bytes &&
        !cg_file_save(output_path, parts.expected.bytes, parts.expected.size, error))
        return NULL;
    return cg_file_save(path, parts.input.bytes, parts.input.size, error) ? g_steal_pointer(&path)
                                                                          : NULL;
}
