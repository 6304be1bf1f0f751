/* Shows records: in a terminal, or as a page. */
#ifndef CG_CLI_VIEWS_VIEWS_H
#define CG_CLI_VIEWS_VIEWS_H

#include "cli/views/output.h"
#include "results/merge.h"

/* "wall on turn 3" */
char *cli_loss_headline(const cg_game_result *game);

/* Lines that say what the bot was told, what it said, what was expected, its mistake, its last
 * messages, and how to replay it. */
char *cli_loss_details(const cg_game_result *game);

/* Shows loss number `ordinal`, from 0, of a run. The first few are shown in full, the next get a
 * headline and a command each, and the rest nothing. */
void cli_view_nth_loss(const cg_game_result *game, long ordinal, bool names_bot);

/* Whether a turn, counted from 1, is one of those that only repeat the game's loop. */
bool cli_is_folded(const cg_game_result *game, long turn);

/* The one line that stands for those turns, if `turn` is the first of them. */
void cli_view_fold(const cg_game_result *game, long turn);

/* Shows every turn of a game that was traced. */
void cli_view_trace(const cg_game_result *game);

/* A sentence on turns that were past the limit only by the machine's doing. */
char *cli_describe_overruns(long count);

/* A note such as "3 games played again". Neither of these says anything for a count of 0. */
void cli_view_count(long count, const char *noun, const char *what);
void cli_view_doubts(long undecided, long lost_only_warm, long slow_starts);

/* Says that of `excused` turns, if there were any. Records that count no such turns may tell of
 * `unconfirmed` timeouts, which were dropped because they did not repeat. */
void cli_view_overruns(const char *indent, long excused, long unconfirmed);

/* For a game that has a replay: its start, the position of its mistake or else its end, and a win.
 */
void cli_view_boards(const cg_game_result *game);

/* One line: the verdict of an in/out test, and its time and memory against the limits. */
void cli_view_test(const cg_game_result *game, int limit_ms);

/* An in/out test's input, output and expected output. The second adds its name and standard error.
 */
void cli_view_test_texts(const cg_game_result *game);
void cli_view_whole_test(const cg_game_result *game);

/* A game's turns with the referee's messages and frames: its case and the last few, or all of them.
 */
void cli_view_last_turns(const cg_game_result *game);
void cli_view_all_turns(const cg_game_result *game);

/* Appends the first `most` lines of a text under a label, and says how many more it has. */
void cli_append_block(GString *out, const char *label, const char *text, int most);

/* contest.c: a game with several seats. The first shows its last turns, and the second all of them.
 */
void cli_view_last_moves(const cg_game_result *game);
void cli_view_all_moves(const cg_game_result *game);
/* ", seat 1 against boss.py", or nothing for a solo game. */
cli_text cli_place(const cg_game_result *game);
/* Shows the faults of the bot's rivals, with their causes if `in_full`. */
void cli_view_rival_faults(const cg_game_result *game, bool in_full);

/* standings.c: the first lines of a contest's summary, after its title. */
void cli_view_standings(const cg_summary *summary);
/* "+56", and "+20 to +92". */
cli_text cli_elo(double elo);
cli_text cli_elo_interval(cg_elo elo);
/* The sentence that answers a comparison at a contest, and what follows its rows. */
void cli_view_strength(const cg_comparison *row, bool markdown);
void cli_view_match(const cg_match_result *match, bool markdown);

/* The text on one line. For Markdown it is escaped, so that a table's cell shows it as it is. */
char *cli_cell(const char *text, bool markdown);
cli_style cli_style_of(cg_change verdict);
/* The end of a text, with at most so many lines. */
const char *cli_last_lines(const char *text, int most);
/* Shows what cli_append_block appends. */
void cli_view_block(cli_style style, const char *label, const char *text, int most);

typedef struct cli_kind {
    void (*view_loss)(const cg_game_result *game);  /* the position in which it was lost */
    void (*view_trace)(const cg_game_result *game); /* every turn */
    /* One line for each game of a file, or NULL. */
    void (*view_in_list)(const cg_game_result *game, int limit_ms);
    /* The rows of a summary's latency. A game that has no turns has no `later` row. */
    const char *first, *first_warm, *later;
} cli_kind;

const cli_kind *cli_kind_of(const cg_game *game);

void cli_view_summary(const cg_record *record);

/* For one bot in each game. Where it won every game, only its latencies are shown. */
void cli_view_summaries_briefly(const GPtrArray *records);

/* Shows nothing for a record of another type. */
void cli_view_win_rate(const cg_record *record);

/* One line for a game that knows the best score of its case. The first has a heading. */
void cli_view_score(const cg_game_result *game, bool is_first);

/* Parts of the views of a win rate and of a summary. Each shows nothing if there is nothing. */
void cli_view_spread(const cg_win_rate *rate);
void cli_view_relative_score(double relative);
void cli_view_metrics(const cg_summary *summary);

/* Shows nothing for a record of another type. */
void cli_view_profile(const cg_record *record);

/* Seven columns wide, and coloured by how near the limit is. */
void cli_view_margin(long margin_us, long limit_us);

/* Shows a finding or a `stress` record. Other records are passed over. */
void cli_view_stress(const cg_record *record);

/* Shows nothing for a record of another type. */
void cli_view_verify(const cg_record *record);

/* Shows the error of an invalid case. Other records are passed over. */
void cli_view_check(const cg_record *record);

void cli_view_case_coverage(const cg_record *record);

/* Passes over records of other types. `brief` keeps only the speed-ups over baselines, and each
 * game's turn that is nearest its limit. */
void cli_view_benchmarks(const GPtrArray *records, bool brief);

/* The width of the column that holds the names of these benchmarks or comparisons. */
int cli_name_width(const GPtrArray *records);

void cli_view_comparisons(const GPtrArray *records, bool markdown);

/* Shows a `history` or `bisect` record. `previous` is the record before it, or NULL. */
void cli_view_history(const cg_record *record, const cg_record *previous);

/* Whether the record is of a row that was skipped. If so, this shows that as a problem. */
bool cli_note_skip(const cg_record *record);

/* Shows a record from `fuzz`. Others are passed over. */
void cli_view_fuzz(const cg_record *record);

/* Shows one line for all the `fuzz` records among these. */
void cli_view_fuzz_total(const GPtrArray *records);

/* Prints everything but the games, as JSON under --json. `brief` fits one
 * screen. Returns the exit code that the results call for. */
int cli_view_results(const cg_results *results, bool brief);

/* By this, a page is known to be one that may be replaced. */
#define CLI_PAGE_MARK "<meta name=\"generator\" content=\"cgrig\">"

bool cli_write_html(const cg_results *results, const char *path, GError **error);

typedef struct cli_junit cli_junit;

/* Call before reading the options, so that a mistake in them also replaces the file of --junit. */
void cli_junit_guard(char **args);

/* From here on the file tells of an error until it is finished, so an earlier run's file never
 * stands for a run that failed or was killed. NULL if `path` is. A failure ends the program. */
cli_junit *cli_junit_open(const char *path, const char *suite);
/* Adds the tests that a record stands for. A game is one, named by its case, its repeat, and with
 * `names_rules` its rule set. So is a search or an engine's run that found nothing, a fuzz finding,
 * a benchmark, a row of a comparison, and each reason why `verify` does not call a bot ready.
 * `junit` may be NULL. */
void cli_junit_add(cli_junit *junit, const cg_record *record, bool names_rules);
/* The exit status of a command that made `findings`, or if that is negative failed with `error`. It
 * finishes the file, unless `junit` is NULL. */
int cli_conclude(cli_junit *junit, long findings, long unreadable, const GError *error);
void cli_junit_free(cli_junit *junit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cli_junit, cli_junit_free)

#endif
