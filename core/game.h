/* The one interface through which everything outside a game's folders sees that game.
 *
 * A game's strings may hold any bytes. Whoever prints one, or puts it in a path, escapes it. */
#ifndef CG_CORE_GAME_H
#define CG_CORE_GAME_H

#include "core/bot.h"
#include "core/frame.h"

typedef struct cg_game cg_game;

/* The head of a valid case. A case is one flat block of `size` bytes, released with free(). */
typedef struct cg_case {
    const cg_game *game;
    size_t size;
} cg_case;

typedef enum cg_form {
    CG_FORM_CASE,     /* a case file */
    CG_FORM_SETUP,    /* what a bot reads before its first turn; it may be empty */
    CG_FORM_CODINGAME /* the `testIn` of CodinGame's test JSON */
} cg_form;

/* A game's private state while it is played. The play loop keeps it in a cg_position. */
typedef struct cg_play cg_play;

enum { CG_MAX_SEATS = 8 };

typedef enum cg_status {
    CG_CONTINUE,
    CG_WON,
    CG_LOST,
    CG_RANKED,    /* how a game with several seats ends, in place of CG_WON or CG_LOST */
    CG_GAME_BROKE /* the game itself failed, and the bot is not to blame */
} cg_status;

/* Where a game stands. The strings last until the next answer, or the end of the play. */
typedef struct cg_step {
    cg_status status;
    int seat;             /* whose turn it is, from 0 */
    const char *input;    /* what the bot reads next: any number of lines, each ended by LF */
    int answer_lines;     /* how many lines it must answer */
    int limit_ms;         /* for that answer, or 0 if it is the game's usual limit */
    bool has_bank;        /* that limit is what is left of a bank of time, and may be below 1 */
    const char *messages; /* what the game has said since the last step, or NULL */
    const char *verdict;  /* after a loss: one of the game's verdicts */
    const char *cause;    /* after a loss or a break: what happened */
    const char *expected; /* after a loss: what would have been right */
    const char *excuse;   /* after a loss that no bot could have avoided: why not */
    /* A static string, once something has happened for which CodinGame's rule is not known. */
    const char *unsettled;
    bool case_is_invalid;  /* with CG_GAME_BROKE: the game refused the case */
    bool spoils_only_case; /* with CG_GAME_BROKE: other cases can still be played */
    bool has_score;
    double score;
    const double *scores; /* once ranked: one for each seat, of which the highest wins */
    /* Once ranked, unless it is NULL: for each seat, why the game put it out, or NULL. */
    const char *const *disqualifications;
    bool was_called_won; /* after a forfeit: the game itself would have given a win */
} cg_step;

typedef enum cg_solution_kind {
    CG_UNKNOWN, /* the solver gave up, or there is none */
    CG_UNWINNABLE,
    CG_A_WIN,
    CG_FASTEST
} cg_solution_kind;

typedef struct cg_solution {
    cg_solution_kind kind;
    int turns; /* 0 unless it is a win */
    /* One for each turn, in a single block to free(); NULL if none were asked for. */
    char **answers;
    bool too_late; /* it is unwinnable only because too few turns are left */
} cg_solution;

/* Whose fault a loss is. The strings last until the end of the play. */
typedef struct cg_blame {
    const char *excuse; /* why it is no finding, or NULL */
    bool undecided;     /* it is excused only because the game cannot tell */
    int turn;           /* whose answer gave up the win, or 0 if none is known */
    const char *better; /* an answer for that turn that wins against what was then shown */
} cg_blame;

/* What a case is like. The strings are static. */
typedef struct cg_facts {
    uint32_t features;   /* bit i is set if the case has the game's feature i */
    const char *group;   /* the feature that losses are counted by, or NULL */
    const char *unusual; /* how it differs from all official cases, or NULL */
    const char *warning; /* what looks like a slip in it, or NULL */
} cg_facts;

typedef enum cg_game_kind {
    CG_BUILT_IN,
    /* The others are users' puzzles. Their cases are texts, which they neither parse nor solve. */
    CG_IN_OUT, /* one turn: the input then ends, and the answer is all that the bot prints */
    CG_REFEREED,
    CG_CONTEST /* refereed, with several seats */
} cg_game_kind;

/* Who sits where in the game that a case stands for. */
typedef struct cg_seating {
    int players;
    int seat;             /* of the bot under test */
    int opponent;         /* which of that bot's opponents fills the other seats, from 0 */
    bool is_saved;        /* the case holds the other seats' answers, so no bot is started there */
    unsigned saved_crash; /* the cg_crash_kind of the bot's crash in such a game */
} cg_seating;

/* Each list of strings ends with NULL. A list that is itself NULL is empty. */
struct cg_game {
    const char *name;
    cg_game_kind kind;
    int rivals;                       /* the most seats that it has besides the first */
    int first_turn_ms, later_turn_ms; /* CodinGame's limits */
    bool sets_limits;  /* each step has `limit_ms`, and the two limits above are only defaults */
    bool has_no_turns; /* the bot reads all its input, and answers with all that it prints */
    const char *const *rule_sets;
    const char *const *verdicts; /* the losses that `answer` gives */
    bool rules_differ;           /* whether the rule sets play differently */
    bool has_choices;            /* whether some wins are slower than others */
    bool lower_score_is_better;

    /* Reads one case and stops after it. Returns NULL, with `error` filled, if it is not valid. */
    cg_case *(*parse)(cg_reader *reader, cg_error *error);
    /* Returns a NUL-terminated text to free(). */
    char *(*print)(const cg_case *instance, cg_form form);
    /* The play borrows the case. `step` is all zeroes before this call and before each answer. */
    cg_play *(*start)(const cg_case *instance, cg_rules rules, cg_step *step);
    /* Plays one turn. The answer is any bytes: its lines are joined by LF, and it has no last LF.
     */
    void (*answer)(cg_play *play, const char *answer, size_t size, cg_step *step);
    void (*end)(cg_play *play);

    /* All that follows is optional. */

    /* Whether a case may start with this line. A game without this function gets case files whose
     * first line is its name. */
    bool (*recognises)(cg_line first);
    /* Whether a line looks like part of a case. It tells a damaged case from another kind of file.
     */
    bool (*resembles)(cg_line line);
    cg_facts (*facts)(const cg_case *instance);
    const char *const *features; /* at most 32 */
    const char *feature_kind;    /* what to call the features, in the plural */
    /* `frame` is all zeroes before the call, and is borrowed until the next call on that play. */
    void (*draw)(cg_play *play, cg_frame *frame);
    cg_legend legend;
    /* Solves a game that is not over, from where it stands. */
    cg_solution (*solve)(const cg_play *play, bool with_answers);
    /* A simple solver to test `solve` against. It may choose other answers of equal number. */
    cg_solution (*solve_plain)(const cg_play *play, bool with_answers);
    /* The next two are for a game that hides part of a case, so that its solver knows too much. */
    /* Whether a bot can win from only what it is shown. */
    bool (*is_fair)(const cg_case *instance);
    /* Whether the bot could have avoided a loss with that verdict. It may take long. */
    cg_blame (*blame)(cg_play *play, const char *verdict);
    const cg_bot *bot;
    /* Comes before each answer, and says how long the bot took over it. */
    void (*note_time)(cg_play *play, long us);
    /* Plays a turn to which no answer comes, as its seat is out. A game with rivals needs this, and
     * decides what follows. In a solo game the fault stays the verdict, and only a score is taken.
     */
    void (*forfeit)(cg_play *play, cg_step *step);
    /* Without this, all the seats are filled and the bot under test has the first. */
    cg_seating (*seating)(const cg_case *instance);
    void *data; /* for a game that is made at run time */
};

/* The verdicts that every game has. */
#define CG_WIN "win"
#define CG_BAD_OUTPUT "bad-output"
#define CG_TIMEOUT "timeout"
#define CG_CRASH "crash"
#define CG_MEMORY "memory"
/* With rivals, a seat that is not first alone, and has no fault, gets one of these. */
#define CG_DRAW "draw"
#define CG_DEFEAT "defeat"
#define CG_DISQUALIFIED "disqualified"
/* A game whose turns can run out lists this among its own verdicts. */
#define CG_TURN_LIMIT "turn-limit"
/* A referee has this one verdict for all losses, and only its cause tells them apart. */
#define CG_LOST_VERDICT "lost"

/* Verdict number `index` of all that the game can end with, in the order of a summary, or NULL past
 * the last. */
const char *cg_game_verdict(const cg_game *game, int index);

/* The game's own lasting copy of a verdict, or NULL if it has none of that name. */
const char *cg_game_verdict_named(const cg_game *game, const char *name);

cg_seating cg_case_seating(const cg_case *instance);

/* Whether a game with this verdict was played to its end with no fault: won, drawn or outplayed. */
bool cg_is_faultless(const char *verdict);

/* How many values `rules` can take, which is at least 1. */
int cg_game_rules_count(const cg_game *game);

/* The name of a rule set, or NULL for a game that has none. */
const char *cg_game_rules_name(const cg_game *game, cg_rules rules);

/* A win for a solver to return. Each answer has `answer_size` bytes for the solver to fill, or with
 * an `answer_size` of 0 there are no answers. */
cg_solution cg_solution_new(cg_solution_kind kind, int turns, size_t answer_size);

#endif
