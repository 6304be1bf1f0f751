#include "puzzle/own/dialogue.h"

#include "base/json.h"
#include "puzzle/own/clock.h"
#include "puzzle/own/puzzle.h"
#include "puzzle/own/standings.h"

#include <math.h>

enum {
    FLOOD_MIB = 16,
    MOST_TURNS = 100000,
    MOST_LINES = 100000,
    LOG_LINES = 40,
    LOG_WIDTH = 160,
    LOG_BYTES = 1 << 14
};

typedef struct seat {
    cg_referee_clock clock;
    GString *input;     /* that it has yet to be sent */
    int start_limit_ms; /* the longest of the turns before its first answer */
    bool was_asked, is_out;
} seat;

struct cg_dialogue {
    cg_message_reader reader;
    GString *outgoing;
    const char *score_key;
    cg_standings standings;
    seat seats[CG_MAX_SEATS];
    long turns; /* turns that want no answer count too */
    bool bot_was_asked;
    size_t step_bytes;

    /* The step that is being put together. Whose it is may be known only after its input. */
    GString *input, *messages;
    bool has_input, has_info;
    seat *asked;
    int answer_lines, limit_ms;

    GString *frame, *last_message, *metadata, *cause, *log;
};

static bool is_contest(const cg_dialogue *d) {
    return d->standings.players > 1;
}

static void log_lines(cg_dialogue *d, char mark, const char *text) {
    for (int count = 0; *text && count < LOG_LINES; count++) {
        size_t length = strcspn(text, "\n");
        g_string_append_c(g_string_append_c(d->log, mark), ' ');
        g_string_append_len(d->log, text, (gssize)MIN(length, LOG_WIDTH));
        g_string_append(d->log, length > LOG_WIDTH ? "...\n" : "\n");
        text += length + (text[length] != '\0');
    }
    if (d->log->len > 2 * (size_t)LOG_BYTES)
        g_string_erase(d->log, 0, LOG_BYTES);
}

static void send_message(cg_dialogue *d, const char *key, const char *body) {
    size_t start = d->outgoing->len;
    cg_message_write(d->outgoing, key, body);
    log_lines(d, '>', d->outgoing->str + start);
}

static void ask_for_turn(cg_dialogue *d) {
    d->has_input = d->has_info = false;
    send_message(d, "GET_GAME_INFO", "");
}

cg_dialogue *cg_dialogue_new(cg_dialogue_plan plan, GString *outgoing) {
    cg_dialogue *d = g_new(cg_dialogue, 1);
    *d = (cg_dialogue){.reader = cg_message_reader_new(),
                       .outgoing = outgoing,
                       .score_key = plan.score_key,
                       .standings = cg_standings_new(plan.players, plan.disqualified_score),
                       .input = g_string_new(""),
                       .messages = g_string_new(""),
                       .frame = g_string_new(""),
                       .last_message = g_string_new(""),
                       .metadata = g_string_new(""),
                       .cause = g_string_new(""),
                       .log = g_string_new("")};
    for (int i = 0; i < plan.players; i++)
        d->seats[i].input = g_string_new("");
    g_autofree char *body = g_strdup_printf("%d\n%s", plan.players, plan.instance);
    send_message(d, "INIT", body);
    ask_for_turn(d);
    return d;
}

void cg_dialogue_free(cg_dialogue *d) {
    GString *texts[] = {d->input,    d->messages, d->frame, d->last_message,
                        d->metadata, d->cause,    d->log};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_string_free(texts[i], TRUE);
    for (int i = 0; i < d->standings.players; i++)
        g_string_free(d->seats[i].input, TRUE);
    cg_standings_clear(&d->standings);
    cg_message_reader_clear(&d->reader);
    g_free(d);
}

GString *cg_dialogue_incoming(cg_dialogue *d) {
    return d->reader.bytes;
}

static void set_break(cg_dialogue *d, cg_step *step, const char *format, ...) G_GNUC_PRINTF(3, 4);
static void set_break(cg_dialogue *d, cg_step *step, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_string_vprintf(d->cause, format, args);
    va_end(args);
    *step = (cg_step){.status = CG_GAME_BROKE, .cause = d->cause->str};
}

/* A tooltip's lines are its text and its player in turn. */
static void take_messages(cg_dialogue *d, const char *body, bool tooltips) {
    static GRegex *marks, *players;
    if (!*body)
        return;
    if (!marks) {
        marks = g_regex_new("¤[A-Z]+¤|§[A-Z]+§", G_REGEX_RAW, 0, NULL);
        players = g_regex_new("^\\d\\n", G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    }
    g_autofree char *plain = g_str_is_ascii(body)
                                 ? g_strdup(body)
                                 : g_regex_replace_literal(marks, body, -1, 0, "", 0, NULL);
    g_autofree char *text = NULL;
    if (is_contest(d))
        text = (tooltips ? cg_standings_hear_tooltips : cg_standings_hear)(&d->standings, plain);
    else
        text = tooltips ? g_regex_replace_literal(players, plain, -1, 0, "", 0, NULL)
                        : g_strdup(plain);
    if (!*g_strstrip(text))
        return;
    if (!tooltips || !d->messages->len)
        g_string_assign(d->last_message, text);
    g_string_append_printf(d->messages, "%s%s", d->messages->len ? "\n" : "", text);
}

/* Each of these takes a message, and returns true if it has filled the step. */

static bool take_info(cg_dialogue *d, cg_step *step) {
    g_auto(GStrv) lines = g_strsplit(d->reader.body->str, "\n", 4);
    const gint64 least[] = {0, 0, -G_MAXINT32},
                 most[] = {d->standings.players - 1, MOST_LINES, G_MAXINT32};
    gint64 numbers[G_N_ELEMENTS(most)] = {0};
    bool valid = d->reader.lines == G_N_ELEMENTS(most) && !d->has_info;
    for (size_t i = 0; valid && i < G_N_ELEMENTS(most); i++)
        valid = g_ascii_string_to_signed(g_strstrip(lines[i]), 10, least[i], most[i], &numbers[i],
                                         NULL);
    d->asked = &d->seats[numbers[0]];
    if (!valid || (numbers[1] && numbers[2] < 1 && !d->asked->clock.monitored)) {
        set_break(d, step,
                  "sent a bad NEXT_PLAYER_INFO: expected one for each turn, with %s, a count of "
                  "lines and a limit in ms",
                  is_contest(d) ? "one of the game's seats" : "the player 0");
        return true;
    }
    d->has_info = true;
    d->answer_lines = (int)numbers[1];
    d->limit_ms = cg_referee_limit(&d->asked->clock, (int)numbers[2]);
    return false;
}

/* The other entries of METADATA may hold anything that the referee's language can print. */
static bool read_score(const cg_dialogue *d, double *score) {
    g_autoptr(json_t) metadata =
        cg_json_parse_lenient("METADATA", d->metadata->str, d->metadata->len, NULL);
    g_autofree char *text = g_strstrip(g_strdup(cg_text_of(metadata, d->score_key)));
    char *end;
    *score = g_ascii_strtod(text, &end);
    return *text && !*end && fabs(*score) < 1e100;
}

static bool take_scores(cg_dialogue *d, cg_step *step) {
    const char *line = g_strstrip(d->reader.body->str);
    gint64 points = 0;
    if (!g_str_has_prefix(line, "0 ") ||
        !g_ascii_string_to_signed(line + 2, 10, G_MININT64, G_MAXINT64, &points, NULL)) {
        set_break(d, step, "sent bad SCORES: expected the one line \"0 1\" or \"0 0\"");
        return true;
    }
    *step = (cg_step){.status = points > 0 ? CG_WON : CG_LOST,
                      .verdict = CG_LOST_VERDICT,
                      .messages = d->messages->str,
                      .cause = d->last_message->len ? d->last_message->str
                                                    : "the referee gave no reason",
                      .expected = "a win"};
    double score = 0;
    step->has_score = d->score_key && read_score(d, &score);
    step->score = step->has_score ? score : 0;
    if (!d->bot_was_asked)
        set_break(d, step, "ended the game before it asked the bot for anything");
    else if (d->score_key && !step->has_score && step->status == CG_WON)
        set_break(d, step,
                  "gave no score: expected a number under \"%s\" in METADATA, before SCORES",
                  d->score_key);
    return true;
}

static bool take_ranking(cg_dialogue *d, cg_step *step) {
    *step = (cg_step){.messages = d->messages->str};
    if (!cg_standings_rank(&d->standings, g_strstrip(d->reader.body->str), step))
        set_break(d, step,
                  "sent bad SCORES: expected a line \"SEAT SCORE\" for each of the %d seats",
                  d->standings.players);
    else if (!d->bot_was_asked)
        set_break(d, step, "ended the game before it asked a bot for anything");
    return true;
}

static bool take_disqualification(cg_dialogue *d, cg_step *step) {
    bool is_valid = cg_standings_hear_disqualification(&d->standings, d->reader.body->str);
    if (!is_valid)
        set_break(d, step, "sent a bad CGRIG_DISQUALIFIED: expected a seat, and then a reason");
    return !is_valid;
}

static bool take_failure(cg_dialogue *d, cg_step *step) {
    set_break(d, step, "%s: %.2000s", d->turns ? "failed" : "refused the case",
              g_strstrip(d->reader.body->str));
    step->case_is_invalid = !d->turns;
    return true;
}

static bool take_message(cg_dialogue *d, cg_step *step) {
    const char *key = d->reader.key->str, *body = d->reader.body->str;
    char header[80];
    snprintf(header, sizeof header, "[[%.40s] %ld]", key, d->reader.lines);
    log_lines(d, '<', header);
    log_lines(d, '<', body);
    d->step_bytes += d->reader.key->len + d->reader.body->len;
    if (strcmp(key, "NEXT_PLAYER_INFO") == 0)
        return take_info(d, step);
    if (strcmp(key, "SCORES") == 0)
        return is_contest(d) ? take_ranking(d, step) : take_scores(d, step);
    if (is_contest(d) && strcmp(key, "CGRIG_DISQUALIFIED") == 0)
        return take_disqualification(d, step);
    if (strcmp(key, "FAIL") == 0)
        return take_failure(d, step);
    if (strcmp(key, "NEXT_PLAYER_INPUT") == 0) {
        g_string_append(d->input, body);
        d->has_input = true;
    } else if (strcmp(key, "INFOS") == 0 || strcmp(key, "TOOLTIP") == 0 ||
               (is_contest(d) && strcmp(key, "SUMMARY") == 0)) {
        take_messages(d, body, *key == 'T');
    } else if (strcmp(key, "FRAME") == 0) {
        g_string_assign(d->frame, body);
    } else if (strcmp(key, "METADATA") == 0) {
        g_string_assign(d->metadata, body);
    } else if (strcmp(key, "MONITORING") == 0) {
        for (int i = 0; i < CG_MAX_SEATS; i++)
            d->seats[i].clock.monitored = true;
    } else if (strcmp(key, "CGRIG_ACTIVE") == 0) {
        g_strlcpy(d->standings.active, body, sizeof d->standings.active);
    } else if (strcmp(key, "CGRIG_NO_ALLOWANCE") == 0) {
        for (int i = 0; i < CG_MAX_SEATS; i++)
            d->seats[i].clock.adds_nothing = true;
    }
    return false;
}

/* The input of a turn that wants no answer waits, and goes to the bot with the next. The bot starts
 * only then, so that turn has the limit which allows for a start. */
static bool take_turn(cg_dialogue *d, cg_step *step) {
    if (++d->turns > MOST_TURNS) {
        set_break(d, step, "went on past the limit of %d turns", MOST_TURNS);
        return true;
    }
    seat *asked = d->asked;
    asked->start_limit_ms = MAX(asked->start_limit_ms, d->limit_ms);
    if (!asked->is_out)
        g_string_append_len(asked->input, d->input->str, (gssize)d->input->len);
    g_string_truncate(d->input, 0);
    if (!d->answer_lines) {
        send_message(d, "SET_PLAYER_OUTPUT", asked->clock.monitored ? "0\n" : "");
        d->step_bytes = asked->input->len + d->messages->len;
        ask_for_turn(d);
        return false;
    }
    *step = (cg_step){.seat = (int)(asked - d->seats),
                      .input = asked->input->str,
                      .answer_lines = d->answer_lines,
                      .limit_ms = asked->was_asked ? d->limit_ms : asked->start_limit_ms,
                      .has_bank = asked->clock.has_bank,
                      .messages = d->messages->str};
    d->bot_was_asked = asked->was_asked = true;
    return true;
}

/* cgrig sends INIT, and GET_GAME_INFO for each turn. A turn is complete once NEXT_PLAYER_INPUT and
 * NEXT_PLAYER_INFO have come, and is answered by SET_PLAYER_OUTPUT or SET_PLAYER_TIMEOUT. SCORES or
 * FAIL ends the game. */
bool cg_dialogue_advance(cg_dialogue *d, cg_step *step) {
    for (cg_message_news news; (news = cg_message_next(&d->reader)) != CG_NO_MESSAGE_YET;) {
        if (news == CG_NO_HEADER) {
            log_lines(d, '<', d->reader.body->str);
            set_break(d, step,
                      "printed \"%.60s\" where a line such as [[KEY] 1] must start a message; use "
                      "standard error for other output",
                      d->reader.body->str);
            return true;
        }
        if (take_message(d, step))
            return true;
        if (d->has_input && d->has_info && take_turn(d, step))
            return true;
    }
    size_t waiting = d->reader.bytes->len + (d->reader.lines_left ? d->reader.body->len : 0);
    if (d->step_bytes + waiting <= (size_t)FLOOD_MIB << 20)
        return false;
    set_break(d, step, "printed more than the limit of %d MiB for one turn", FLOOD_MIB);
    return true;
}

/* The turns of a seat that is out are not shown, so their messages wait for the next step. */
static void begin_step(cg_dialogue *d) {
    g_string_truncate(d->asked->input, 0);
    if (!d->asked->is_out || !is_contest(d))
        g_string_truncate(d->messages, 0);
    d->step_bytes = d->messages->len;
    ask_for_turn(d);
}

void cg_dialogue_answer(cg_dialogue *d, const char *answer, size_t size, long us) {
    g_autoptr(GString) body = g_string_new("");
    g_autofree char *valid = g_utf8_make_valid(answer, (gssize)size);
    cg_standings_note_answer(&d->standings, (int)(d->asked - d->seats));
    if (d->asked->clock.monitored)
        g_string_printf(body, "%d\n", cg_referee_time(&d->asked->clock, us, d->limit_ms));
    g_string_append_c(g_string_append(body, valid), '\n');
    /* Java's Scanner takes these for line ends, so with them a bot could break the protocol. */
    if (!g_str_is_ascii(valid)) {
        for (const char *const *end = CG_WORDS("\xC2\x85", "\u2028", "\u2029"); *end; end++)
            g_string_replace(body, *end, "\uFFFD", 0);
    }
    send_message(d, "SET_PLAYER_OUTPUT", body->str);
    begin_step(d);
}

void cg_dialogue_time_out(cg_dialogue *d) {
    send_message(d, "SET_PLAYER_TIMEOUT", "");
    begin_step(d);
    d->asked->is_out = true;
}

const char *cg_dialogue_frame(const cg_dialogue *d) {
    return d->frame->str;
}

char *cg_dialogue_exchange(const cg_dialogue *d) {
    const char *start = d->log->str + d->log->len;
    for (int lines = 0; start > d->log->str && lines <= LOG_LINES; start--)
        lines += start[-1] == '\n';
    GString *text = g_string_new(start > d->log->str ? "..." : "");
    g_string_append(text, start);
    if (d->reader.lines_left)
        g_string_append_printf(text, "< [[%.40s] %ld], with %ld of its lines still to come\n",
                               d->reader.key->str, d->reader.lines, d->reader.lines_left);
    if (d->reader.bytes->len && d->reader.scanned == d->reader.bytes->len && !d->reader.used)
        g_string_append_printf(text, "< %.*s (with no line end)\n", LOG_WIDTH,
                               d->reader.bytes->str);
    return g_strchomp(g_string_free(text, FALSE));
}
