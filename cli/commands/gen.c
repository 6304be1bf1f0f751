#include "cli/commands/commands.h"
#include "puzzle/case_source.h"

#include <unistd.h>

typedef enum format { TEXT, JSONL, CODINGAME } format;

static char *folder, *format_text;
static const GOptionEntry options[] = {
    CLI_VALUE("out", &folder, "DIR", "Write files there, and not to standard output"),
    CLI_VALUE(
        "format", &format_text, "text|jsonl|codingame",
        "As a bot reads them (default), as JSON Lines with the answers, or as the site's tests"),
    G_OPTION_ENTRY_NULL};

typedef struct writing {
    const cg_cases *cases;
    format format;
    cg_rules rules;
    GString *line;
    FILE *stream; /* NULL when each case gets a file */
    long written;
} writing;

static void write_case(const writing *w, const cg_case *instance, const char *name, FILE *to) {
    if (w->format == JSONL) {
        cg_solution solution = cg_case_solve(instance, w->rules, true);
        cg_append_case_record(g_string_truncate(w->line, 0), instance, name, w->rules, solution);
        fwrite(w->line->str, 1, w->line->len, to);
        free(solution.answers);
    } else if (w->format == CODINGAME) {
        g_autoptr(json_t) test = cg_codingame_test(instance, name);
        json_dumpf(test, to, w->stream ? JSON_COMPACT : JSON_INDENT(2));
        fputc('\n', to);
    } else {
        g_autofree char *text = cg_case_print(instance, CG_FORM_CASE);
        fprintf(to, "%s%s", w->stream && w->written ? "\n" : "", text);
    }
}

static bool write_file(const writing *w, const cg_case *instance, const char *name,
                       GError **error) {
    if (w->format == TEXT) {
        g_autofree char *stem = g_build_filename(folder, name, NULL);
        g_autofree char *saved = cg_source_of(instance->game)->save(instance, stem, error);
        return saved != NULL;
    }
    g_autofree char *file = g_strconcat(name, ".json", NULL);
    g_autofree char *path = g_build_filename(folder, file, NULL);
    g_autoptr(cg_draft) draft = cg_draft_open(path, error);
    if (!draft)
        return false;
    write_case(w, instance, name, draft->stream);
    return cg_draft_publish(draft, error);
}

static bool take_case(const cg_listed_case *one, void *data, GError **error) {
    writing *w = data;
    if (folder)
        cli_progress(cg_cases_fraction(w->cases, one->index), one->name);
    if (w->stream)
        write_case(w, one->instance, one->name, w->stream);
    else if (!write_file(w, one->instance, one->name, error))
        return false;
    w->written++;
    if (w->stream && ferror(w->stream))
        return cg_throw_errno(error, folder ? folder : "cannot write to standard output");
    return true;
}

static cg_draft *open_lines_file(const cg_cases *cases, GError **error) {
    g_autoptr(GString) name = cg_cases_stem(cases);
    if (cases->shard.count > 1)
        g_string_append_printf(name, "-%dof%d", cases->shard.number, cases->shard.count);
    g_autofree char *path = g_build_filename(folder, g_string_append(name, ".jsonl")->str, NULL);
    return cg_draft_open(path, error);
}

int cli_gen(char **args) {
    cli_words words = cli_parse(
        &(cli_syntax){.operands = "GAME",
                      .summary = "Generate cases that can be won. With no options, print one.",
                      .examples =
                          "  cgrig gen chase --count 1000 --seed 7 --format jsonl --out cases",
                      .options = {cli_case_options(), options, cli_rules_option, cli_json_option,
                                  cli_project_option}},
        args);
    cli_fill_in(&words, CLI_WANTS_GAME);
    const cg_game *game = cli_game(words.operands[0]);
    cli_expect_operands(words.operands, 1, 1, "a game");
    cg_cases cases = cli_cases_asked(game, words.operands + 1, 1, false);
    g_autoptr(GString) line = g_string_new("");
    writing w = {.cases = &cases,
                 .rules = cli_rules(game),
                 .line = line,
                 .stream = folder ? NULL : stdout,
                 .format =
                     (format)cli_choice("format", format_text,
                                        (const char *const[]){"text", "jsonl", "codingame", NULL},
                                        cli_json ? JSONL : TEXT)};

    if (!cg_source_of(game)->texts_name_their_game && w.format == TEXT && !folder &&
        cases.count > 1)
        cli_usage_error("several cases of a puzzle cannot be told apart in one text: give --out, "
                        "or --format jsonl");

    g_autoptr(GError) error = NULL;
    g_autoptr(cg_draft) lines =
        folder && w.format == JSONL ? open_lines_file(&cases, &error) : NULL;
    if (lines)
        w.stream = lines->stream;
    if (error)
        return cli_fail(error);
    /* With the usual 4 KiB, a tenth of the time goes on system calls. */
    static char buffer[1 << 16];
    if (w.stream && !isatty(fileno(w.stream)))
        setvbuf(w.stream, buffer, _IOFBF, sizeof buffer);
    cases.stay_whole = true;
    if (!cg_cases_each(&cases, take_case, &w, &error))
        return cli_fail(error);
    if (lines && !cg_draft_publish(lines, &error))
        return cli_fail(error);
    cli_flush();
    if (!cli_output_ok(&error))
        return cli_fail(error);
    const char *place = lines ? lines->path : folder;
    cli_warn("%ld %s case%s from seed %" G_GUINT64_FORMAT "%s%s", w.written, game->name,
             cli_plural(w.written), cases.recipe.seed, folder ? " in " : "", place ? place : "");
    return CLI_OK;
}
