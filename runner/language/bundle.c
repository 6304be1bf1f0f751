/* Joins the files of a C or C++ bot into the one that is pasted into CodinGame.
 *
 * No condition is evaluated: an include inside an #if is put in where it stands, for the compiler
 * to take or skip. So a header that is to be read only once is left out only where it is sure to
 * have been read, which is inside the branch in which it was put in. Anywhere else it is put in
 * again, and each copy that may be skipped or repeated gets a guard. */
#include "runner/language/source.h"

#include "base/text.h"
#include "runner/language/c_code.h"

#include <stdlib.h>
#include <string.h>

#define HEADER "(?:h|hh|hpp|hxx)"

enum { MOST_DEPTH = 100, MOST_MIB = 8 };

typedef struct file {
    char *path, *shown;
    cg_source source;
    char *code;     /* its text, with comments and raw strings blanked out */
    bool has_guard; /* one #ifndef holds all of it */
    bool is_once;   /* it has that, or #pragma once */
    guint number;
    bool is_in;     /* it has been put in */
    bool is_source; /* it is the main file, or came with a header */
    guint branch;   /* in which that was last done */
    guint unit;     /* and for which source: 0 is the main one */
} file;

typedef struct bundle {
    cg_bundling asked;
    char *root, *shown_root;
    GString *text, *marked;
    GPtrArray *files;
    GArray *branches; /* the number of each #if or #else that is open. The first, 0, is for none */
    guint last_branch;
    guint unit; /* the number of the source that is being put in */
    GError **error;
} bundle;

static void free_file(void *data) {
    file *old = data;
    free(old->path);
    g_free(old->shown);
    g_free(old->code);
    cg_source_clear(&old->source);
    g_free(old);
}

/* Each file is read once, by whatever path. */
static file *open_file(const bundle *b, const char *path, const char *shown) {
    g_autofree char *real = realpath(path, NULL);
    for (guint i = 0; real && i < b->files->len; i++) {
        if (g_strcmp0(((file *)b->files->pdata[i])->path, real) == 0)
            return b->files->pdata[i];
    }
    file *new = g_new(file, 1);
    *new =
        (file){.path = g_steal_pointer(&real), .shown = g_strdup(shown), .number = b->files->len};
    g_ptr_array_add(b->files, new);
    if (!cg_source_read(&new->source, path, b->error))
        return NULL;
    new->code = cg_c_code_in(new->source.text);
    new->has_guard = cg_c_has_guard(new->code);
    new->is_once = new->has_guard || cg_c_has_pragma_once(new->code);
    return new;
}

/* Without "./", and without a ".." that follows a folder's name. */
static char *tidy_path(const char *folder, const char *name) {
    char *path = g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folder, name, NULL);
    g_autoptr(GRegex) detour =
        g_regex_new("(?<=^|/)(?:\\./|(?!\\.\\./)[^/]+/\\.\\./)", G_REGEX_RAW, 0, NULL);
    while (g_regex_match(detour, path, 0, NULL)) {
        g_autofree char *longer = path;
        path = g_regex_replace_literal(detour, longer, -1, 0, "", 0, NULL);
    }
    return path;
}

/* Looks beside `from`, and then in the root. `*found` stays NULL if it is in neither. */
static bool find_file(const bundle *b, const file *from, const char *name, file **found) {
    g_autofree char *beside = g_path_get_dirname(from->path ? from->path : b->asked.path);
    g_autofree char *shown_beside = g_path_get_dirname(from->shown);
    const char *folders[][2] = {{beside, shown_beside}, {b->root, b->shown_root}};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *path =
            g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folders[i][0], name, NULL);
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
            continue;
        g_autofree char *shown = tidy_path(folders[i][1], name);
        *found = open_file(b, path, shown);
        return *found != NULL;
    }
    return true;
}

static void append(const bundle *b, const char *text, size_t size) {
    g_string_append_len(b->text, text, (gssize)size);
    g_string_append_len(b->marked, text, (gssize)size);
}

static void end_line(const bundle *b) {
    if (b->text->len && b->text->str[b->text->len - 1] != '\n')
        append(b, "\n", 1);
}

G_GNUC_PRINTF(2, 3) static void append_directive(const bundle *b, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *line = g_strdup_vprintf(format, args);
    va_end(args);
    end_line(b);
    append(b, line, strlen(line));
    end_line(b);
}

static int line_at(const file *in, size_t offset) {
    int line = 1;
    for (size_t i = 0; i < offset; i++)
        line += in->code[i] == '\n';
    return line;
}

static void mark(const bundle *b, const file *in, size_t offset) {
    g_autofree char *quoted = g_strescape(in->shown, NULL);
    end_line(b);
    g_string_append_printf(b->marked, "#line %d \"%s\"\n", line_at(in, offset), quoted);
}

static bool is_open(const bundle *b, guint branch) {
    for (guint i = 0; i < b->branches->len; i++) {
        if (g_array_index(b->branches, guint, i) == branch)
            return true;
    }
    return false;
}

static bool put_text(bundle *b, const file *in, int depth);

/* A header with no guard may be included once by each source. One that defines something in braces
 * cannot be read twice in the bundle, while one with none may be a list for macros to expand. */
static bool is_shared_by_sources(const bundle *b, const file *in) {
    return in->unit != b->unit && strchr(in->code, '{') &&
           g_regex_match_simple("\\." HEADER "$", in->shown, G_REGEX_RAW, 0);
}

static bool put_file(bundle *b, file *in, int depth) {
    if (in->is_in && is_open(b, in->branch) && (in->is_once || is_shared_by_sources(b, in)))
        return true;
    in->unit = b->unit;
    bool needs_guard = in->is_once && (in->is_in || b->branches->len > 1);
    in->is_in = true;
    in->branch = g_array_index(b->branches, guint, b->branches->len - 1);
    if (needs_guard)
        append_directive(b, "#ifndef BUNDLED_%u\n#define BUNDLED_%u", in->number, in->number);
    if (!put_text(b, in, depth))
        return false;
    if (needs_guard)
        append_directive(b, "#endif");
    return true;
}

/* Follows #if, #else and #endif. `*own_depth` counts those of one file. Returns whether the
 * directive may end a branch that the compiler skips. */
static bool follow_branches(bundle *b, const file *in, const char *word, int *own_depth) {
    bool ends = g_str_has_prefix(word, "el") || strcmp(word, "endif") == 0;
    bool begins = g_str_has_prefix(word, "el") || g_str_has_prefix(word, "if");
    if (ends && *own_depth && (*own_depth)-- > in->has_guard)
        g_array_set_size(b->branches, b->branches->len - 1);
    if (begins && ++*own_depth > in->has_guard)
        g_array_append_vals(b->branches, &(guint){++b->last_branch}, 1);
    return ends;
}

static bool is_within_limits(const bundle *b, const file *in, size_t offset, int depth) {
    if (depth > MOST_DEPTH)
        return cg_throw(
            b->error, "%s:%d: includes are nested more than %d deep: does a header lack its guard?",
            in->shown, line_at(in, offset), MOST_DEPTH);
    if (b->marked->len > (size_t)MOST_MIB << 20)
        return cg_throw(b->error,
                        "%s:%d: with its includes put in, the source is past the limit of %d MiB",
                        in->shown, line_at(in, offset), MOST_MIB);
    return true;
}

/* The text's own line end goes with a directive that is left out, unless a comment is in between.
 */
static size_t past_line_end(const char *text, size_t offset) {
    size_t blank = offset + strspn(text + offset, " \t");
    return text[blank] == '\n' ? blank + 1 : offset;
}

static bool put_text(bundle *b, const file *in, int depth) {
    g_autoptr(GRegex) directive =
        g_regex_new("^[ \\t]*\\K#[ \\t]*(?:include[ \\t]*\"([^\"\\n]+)\"|(pragma[ "
                    "\\t]+once\\b)|(if|el|endif)(?:\\\\\\n|.)*+\\n?)",
                    G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    const char *text = in->source.text;
    size_t done = 0;
    int own_depth = 0;
    mark(b, in, 0);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(directive, in->code, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start, end;
        g_match_info_fetch_pos(match, 0, &start, &end);
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *word = g_match_info_fetch(match, 3);
        file *header = NULL;
        if (*name && !find_file(b, in, name, &header))
            return false;
        bool is_condition = word && *word;
        if ((*name && !header) || (is_condition && !follow_branches(b, in, word, &own_depth)))
            continue;
        append(b, text + done, (size_t)(is_condition ? end : start) - done);
        done = is_condition ? (size_t)end : past_line_end(text, (size_t)end);
        if (header &&
            !(is_within_limits(b, in, (size_t)start, depth) && put_file(b, header, depth + 1)))
            return false;
        mark(b, in, done);
    }
    append(b, text + done, strlen(text + done));
    end_line(b);
    return true;
}

/* A C program takes only C. `*found` stays NULL if the header has no source. */
static bool find_source_of(const bundle *b, const file *header, file **found) {
    g_autofree char *stem = cg_first_match("([^/]+)\\." HEADER "$", header->shown);
    const char *const of_c[] = {".c", NULL}, *const of_cxx[] = {".cpp", ".cc", ".cxx", NULL};
    const char *const *extension = g_str_has_suffix(b->asked.path, ".c") ? of_c : of_cxx;
    g_autofree char *as_flag = g_strconcat("/", stem, ".", NULL);
    if (stem && b->asked.cflags && strstr(b->asked.cflags, as_flag))
        return true;
    for (; stem && *extension && !*found; extension++) {
        g_autofree char *name = g_strconcat(stem, *extension, NULL);
        if (!find_file(b, header, name, found))
            return false;
    }
    return true;
}

static bool has_word(const char *pattern, const char *word, const char *text) {
    g_autofree char *whole = g_strconcat(pattern, word, "\\b", NULL);
    return g_regex_match_simple(whole, text, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

static bool is_defined_for_all(const bundle *b, const char *macro) {
    for (guint i = 0; i < b->files->len; i++) {
        const file *each = b->files->pdata[i];
        g_auto(GStrv) macros = each->is_in && !each->is_source ? cg_c_macros(each->code) : NULL;
        if (macros && g_strv_contains((const char *const *)macros, macro))
            return true;
    }
    return b->asked.cflags && has_word("-D ?", macro, b->asked.cflags);
}

/* C takes two `static int n;` for one variable, and says nothing. */
static bool has_own_statics(const bundle *b, const file *earlier, const file *source) {
    g_auto(GStrv) taken = cg_c_statics(earlier->code), names = cg_c_statics(source->code);
    for (char **name = names; *name; name++) {
        if (g_strv_contains((const char *const *)taken, *name))
            return cg_throw(b->error,
                            "%s and %s both have a static %s, which in one file would be one "
                            "variable: rename one",
                            earlier->shown, source->shown, *name);
    }
    return true;
}

/* A source must not see the macros and the variables that are another source's own. */
static bool keep_apart(const bundle *b, const file *source) {
    for (guint i = 0; i < b->files->len; i++) {
        const file *earlier = b->files->pdata[i];
        if (!earlier->is_source)
            continue;
        if (g_str_has_suffix(b->asked.path, ".c") && !has_own_statics(b, earlier, source))
            return false;
        g_auto(GStrv) macros = cg_c_macros(earlier->code);
        for (char **macro = macros; *macro; macro++) {
            if (has_word("\\b", *macro, source->code) && !is_defined_for_all(b, *macro))
                append_directive(b, "#undef %s", *macro);
        }
    }
    return true;
}

static bool may_be_skipped(const file *header) {
    return header->is_once && header->branch;
}

static bool put_source(bundle *b, const file *header, file *source) {
    bool is_conditional = may_be_skipped(header);
    if (!keep_apart(b, source))
        return false;
    if (is_conditional) {
        append_directive(b, "#ifdef BUNDLED_%u", header->number);
        g_array_append_vals(b->branches, &(guint){++b->last_branch}, 1);
    }
    source->is_source = true;
    b->unit = source->number;
    if (!put_file(b, source, 1))
        return false;
    g_array_set_size(b->branches, 1);
    if (is_conditional)
        append_directive(b, "#endif");
    return true;
}

/* The sources come last, so that no order of the includes can leave a declaration after its use.
 * Each may include more headers. Those of headers that may be skipped wait for all the others, any
 * of which may include that header too. */
static bool put_sources_of_headers(bundle *b) {
    for (;;) {
        const file *header = NULL;
        file *source = NULL;
        for (guint i = 1; i < b->files->len && (!header || may_be_skipped(header)); i++) {
            const file *each = b->files->pdata[i];
            file *found = NULL;
            if (!find_source_of(b, each, &found))
                return false;
            if (found && !found->is_in && !cg_c_is_program(found->code) &&
                (!header || !may_be_skipped(each))) {
                header = each;
                source = found;
            }
        }
        if (!header)
            return true;
        if (!put_source(b, header, source))
            return false;
    }
}

static void take_bundle(cg_source *source, const bundle *b) {
    *source = (cg_source){.text = g_strdup(b->text->str), .marked = g_strdup(b->marked->str)};
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    for (guint i = 0; i < b->files->len; i++) {
        const file *each = b->files->pdata[i];
        if (!each->is_in)
            continue;
        g_strv_builder_add(files, each->shown);
        if (each->source.bad_line && !source->bad_line) {
            source->bad_line = each->source.bad_line;
            source->bad_file = g_strdup(each->shown);
        }
    }
    source->files = g_strv_builder_end(files);
}

bool cg_source_bundle(cg_source *source, cg_bundling bundling, GError **error) {
    const char *shown = bundling.shown ? bundling.shown : bundling.path;
    g_autofree char *root =
        bundling.root ? g_strdup(bundling.root) : g_path_get_dirname(bundling.path);
    g_autofree char *shown_root = g_path_get_dirname(shown);
    g_autoptr(GString) text = g_string_new("");
    g_autoptr(GString) marked = g_string_new("");
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(free_file);
    g_autoptr(GArray) branches = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(guint)), 1);
    bundle b = {.asked = bundling,
                .root = root,
                .shown_root = shown_root,
                .text = text,
                .marked = marked,
                .files = files,
                .branches = branches,
                .error = error};
    file *first = open_file(&b, bundling.path, shown);
    if (!first)
        return false;
    first->is_source = true;
    if (!put_file(&b, first, 0) || !put_sources_of_headers(&b))
        return false;
    if (files->len > 1) {
        take_bundle(source, &b);
    } else {
        *source = first->source;
        first->source = (cg_source){0};
    }
    return true;
}
