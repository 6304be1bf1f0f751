/* Lays out a command's --help. packaging/from-help makes the manual page and the reference of
 * commands from this text, and bash's completion reads it too. */
#include "cli/options/options.h"

#include <string.h>

enum { WIDTH = 80, HELP_COLUMN = 24, MOST_IN_ONE_LIST = 12 };

/* A long list of options is split under these titles. One that is named nowhere is particular to
 * its command, and comes first. */
enum { OWN, GENERATED = 3 };
static const struct {
    const char *title, *names;
} topics[] = {
    [OWN] = {"Options", ""},
    {"The bot", " game bot build cflags sanitize no-sanitize at empty-folder warm cold "},
    {"Cases and seeds", " cases count seed case shard rules repeat dict seeds max-len "},
    [GENERATED] = {"The kind of generated case", ""},
    {"Limits", " first-turn-ms turn-ms no-limits grace lenient "},
    {"Contests", " against players league set seat elo "},
    {"Benchmark programs", " exe filter target timeout "},
    {"Output", " json junit markdown out trace save-input write-seeds write-cases "},
    {"General", " jobs no-ini help "},
};

static size_t topic_of(const GOptionEntry *option) {
    for (const GOptionEntry *each = cli_generator_options(); each->long_name; each++) {
        if (each == option)
            return GENERATED;
    }
    g_autofree char *word = g_strdup_printf(" %s ", option->long_name);
    for (size_t topic = 0; topic < G_N_ELEMENTS(topics); topic++) {
        if (strstr(topics[topic].names, word))
            return topic;
    }
    return OWN;
}

/* The cursor is in column `indent`, where each further line starts too. */
static void print_wrapped(const char *text, int indent) {
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    int column = indent;
    for (char **word = words; *word; word++) {
        if (word > words && column + 1 + (int)strlen(*word) > WIDTH)
            column = printf("\n%*s", indent, "") - 1;
        else if (word > words)
            column += printf(" ");
        column += printf("%s", *word);
    }
    putchar('\n');
}

static void print_option(const GOptionEntry *option) {
    int column = option->short_name ? printf("  -%c, ", option->short_name) : printf("  ");
    column += printf("--%s", option->long_name);
    if (option->arg_description)
        column += printf("=%s", option->arg_description);
    if (column + 2 > HELP_COLUMN) {
        putchar('\n');
        column = 0;
    }
    printf("%*s", HELP_COLUMN - column, "");
    print_wrapped(option->description, HELP_COLUMN);
}

void cli_print_help(const char *command, const cli_syntax *syntax, const GPtrArray *options) {
    printf("Usage: cgrig %s [OPTION...]%s%s\n", command, syntax->operands ? " " : "",
           syntax->operands ? syntax->operands : "");
    g_auto(GStrv) paragraphs = g_strsplit(syntax->summary, "\n", -1);
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        putchar('\n');
        print_wrapped(*paragraph, 0);
    }
    for (size_t topic = 0; topic < G_N_ELEMENTS(topics); topic++) {
        for (guint i = 0, shown = 0; i < options->len; i++) {
            if ((options->len > MOST_IN_ONE_LIST ? topic_of(options->pdata[i]) : OWN) != topic)
                continue;
            if (!shown++)
                printf("\n%s:\n", topics[topic].title);
            print_option(options->pdata[i]);
        }
    }
    printf("\nExample:\n%s\n", syntax->examples);
}
