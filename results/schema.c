/* The JSON form of each type of record. */
#include "results/fields.h"

#include "results/contest_json.h"
#include "results/extras.h"

static bool is_lost(const cg_record *record) {
    return cg_game_is_lost(&record->game);
}

static bool has_seats(const cg_record *record) {
    return record->game.seats != NULL;
}

static bool sums_up_contest(const cg_record *record) {
    return record->summary.seats != NULL;
}

/* A `history` record starts with its row too. */
static bool is_strength(const cg_record *record) {
    return cg_is_strength_row(&record->comparison);
}

#define ELO_FIELDS(member, ...)                                                                    \
    CG_FIELD("elo", member.estimate, CG_OR_NULL, __VA_ARGS__),                                     \
        CG_FIELD("elo_low", member.low, CG_OR_NULL, __VA_ARGS__),                                  \
        CG_FIELD("elo_high", member.high, CG_OR_NULL, __VA_ARGS__)

#define STRENGTH_FIELDS                                                                            \
    ELO_FIELDS(comparison.elo, .when = is_strength),                                               \
        CG_FIELD("normalised_elo", comparison.normalised_elo, CG_OR_NULL, .when = is_strength),    \
        CG_FIELD("games", comparison.games, CG_IF_SET),                                            \
        CG_FIELD("more_games", comparison.more_games, CG_IF_SET)

static bool is_judged(const cg_record *record) {
    return record->game.run != NULL;
}

static bool is_shrunk(const cg_record *record) {
    return record->game.shrink.size_unit != NULL;
}

static bool is_from_stress(const cg_record *record) {
    return record->game.shrink.replays > 0;
}

static bool has_scores(const cg_record *record) {
    return record->summary.score.games > 0;
}

static bool has_slowest(const cg_record *record) {
    return record->stress.slowest.path != NULL;
}

static bool is_valid(const cg_record *record) {
    return !record->check.invalid;
}

static bool is_invalid(const cg_record *record) {
    return record->check.invalid;
}

static bool is_measured(const cg_record *record) {
    return record->history.change.unit != NULL;
}

static const cg_field other_fields[] = {
    CG_FIELD("cause", other.cause, CG_IF_SET),
    CG_FIELD("verdict", other.verdict, CG_IF_SET),
    CG_FIELD("findings", other.findings, CG_ALWAYS),
    {0},
};

static const cg_field problem_fields[] = {CG_FIELD("message", problem, CG_ALWAYS), {0}};

static const cg_field no_fields[] = {{0}};

static const cg_field game_fields[] = {
    CG_FIELD("game", game.game, CG_ALWAYS),
    CG_FIELD("case", game.case_name, CG_ALWAYS),
    /* These come early, so that a line which is cut off still names its shard. */
    CG_FIELD("run", game.run, CG_IF_SET),
    CG_FIELD("shard", game.shard, CG_IF_SET),
    CG_FIELD("index", game.index, CG_ALWAYS, .when = is_judged),
    CG_FIELD("repeat", game.repeat, CG_IF_SET),
    CG_FIELD("bot", game.bot, CG_IF_SET),
    CG_FIELD("bot_version", game.bot_version, CG_IF_SET),
    CG_FIELD("rules", game.rules, CG_IF_SET),
    CG_FIELD("verdict", game.verdict, CG_ALWAYS),
    CG_FIELD("seat", game.seat, CG_ALWAYS, .when = has_seats),
    CG_FIELD("moves", game.moves, CG_ALWAYS, .when = has_seats),
    CG_FIELD("plays_itself", game.plays_itself, CG_IF_SET),
    CG_FIELD("saved_game", game.is_saved_game, CG_IF_SET),
    CG_FIELD("turns", game.turns, CG_ALWAYS),
    CG_FIELD("best", game.best, CG_OR_NULL),
    CG_FIELD("score", game.score, CG_IF_SET),
    CG_FIELD("best_score", game.best_score, CG_IF_SET),
    CG_FIELD("new_best", game.is_new_best, CG_IF_SET),
    CG_FIELD("referee_calls_it_won", game.referee_calls_it_won, CG_IF_SET),
    CG_FIELD("first_limit_us", game.timing.first_limit_us, CG_IF_SET),
    CG_FIELD("later_limit_us", game.timing.later_limit_us, CG_IF_SET),
    CG_FIELD("played_again", game.timing.played_again, CG_IF_SET),
    CG_FIELD("memory_kb", game.memory_kb, CG_IF_SET),
    CG_FIELD("group", game.group, CG_IF_SET),
    CG_FIELD("unusual", game.unusual, CG_IF_SET),
    CG_FIELD("unsettled", game.unsettled, CG_IF_SET),
    CG_FIELD("excused_overruns", game.timing.excused_overruns, CG_IF_SET),
    CG_FIELD("machine_delay_us", game.timing.machine_delay_us, CG_IF_SET),
    CG_FIELD("unconfirmed_timeout_turn", game.timing.unconfirmed_timeout_turn, CG_IF_SET),
    CG_FIELD("early_answers", game.timing.early_answers, CG_IF_SET),
    CG_FIELD("first_early_turn", game.timing.first_early_turn, CG_IF_SET),
    CG_FIELD("start_up_us", game.timing.start_up_us, CG_IF_SET),
    CG_FIELD("warm", game.timing.warm, CG_IF_SET),
    CG_FIELD("unconfirmed_warm_loss", game.timing.unconfirmed_warm_loss, CG_IF_SET),
    CG_FIELD("starved", game.why.starved, CG_IF_SET),
    CG_FIELD("checksum", game.checksum, CG_ALWAYS),
    CG_FIELD("text", game.replay.text, CG_IF_SET),
    CG_FIELD("expected_output", game.replay.expected_output, CG_IF_SET),
    CG_FIELD("input", game.why.input, CG_ALWAYS, .when = is_lost),
    CG_FIELD("expected", game.why.expected, CG_ALWAYS, .when = is_lost),
    CG_FIELD("cause", game.why.cause, CG_ALWAYS, .when = is_lost),
    CG_FIELD("unread", game.why.unread, CG_ALWAYS, .when = is_lost),
    CG_FIELD("stderr", game.why.errors, CG_ALWAYS, .when = is_lost),
    CG_FIELD("stderr_cut", game.why.errors_cut, CG_IF_SET),
    CG_FIELD("crash_place", game.why.crash_place, CG_IF_SET),
    CG_FIELD("toolchain", game.why.toolchain, CG_IF_SET),
    CG_FIELD("turn", game.why.mistake.turn, CG_IF_SET, .parent = "mistake"),
    CG_FIELD("why", game.why.mistake.why, CG_IF_SET, .parent = "mistake"),
    CG_FIELD("from", game.why.loop.from, CG_IF_SET, .parent = "loop"),
    CG_FIELD("turns", game.why.loop.turns, CG_IF_SET, .parent = "loop"),
    CG_FIELD("excuse", game.why.excuse, CG_IF_SET),
    CG_FIELD("undecided", game.why.undecided, CG_IF_SET),
    CG_FIELD("path", game.path, CG_IF_SET),
    CG_FIELD("found_size", game.shrink.found_size, CG_ALWAYS, .when = is_shrunk),
    CG_FIELD("size", game.shrink.size, CG_ALWAYS, .when = is_shrunk),
    CG_FIELD("size_unit", game.shrink.size_unit, CG_IF_SET),
    CG_FIELD("shrink_complete", game.shrink.is_complete, CG_ALWAYS, .when = is_shrunk),
    CG_FIELD("shrunk_by", game.shrink.shrunk_by, CG_IF_SET),
    CG_FIELD("text_kept", game.shrink.text_kept, CG_IF_SET),
    CG_FIELD("referee_varies", game.shrink.referee_varies, CG_IF_SET),
    CG_FIELD("replays_lost", game.shrink.replays_lost, CG_ALWAYS, .when = is_from_stress),
    CG_FIELD("replays", game.shrink.replays, CG_IF_SET),
    CG_FIELD("rules", game.shrink.other_rules, CG_IF_SET, .parent = "other_rules"),
    CG_FIELD("verdict", game.shrink.other_verdict, CG_IF_SET, .parent = "other_rules"),
    CG_FIELD("plays", game.shrink.other_plays, CG_IF_SET, .parent = "other_rules"),
    CG_FIELD("replay", game.commands.trace, CG_IF_SET),
    CG_FIELD("save_as", game.commands.save_as, CG_IF_SET),
    CG_FIELD("replay_saved", game.commands.trace_saved, CG_IF_SET),
    CG_FIELD("replay_sanitized", game.commands.sanitize, CG_IF_SET),
    CG_FIELD("debug", game.commands.debug, CG_IF_SET),
    CG_FIELD("profile", game.commands.profile, CG_IF_SET),
    {0},
};

#define LATENCY_FIELDS(turns, key)                                                                 \
    CG_FIELD("p50", summary.turns.p50, CG_OR_NULL, .parent = (key)),                               \
        CG_FIELD("p99", summary.turns.p99, CG_OR_NULL, .parent = (key)),                           \
        CG_FIELD("max", summary.turns.max, CG_OR_NULL, .parent = (key)),                           \
        CG_FIELD("worst_us", summary.turns.worst_us, CG_OR_NULL, .parent = (key)),                 \
        CG_FIELD("limit", summary.turns.limit, CG_ALWAYS, .parent = (key)),                        \
        CG_FIELD("worst_case", summary.turns.worst_case, CG_OR_NULL, .parent = (key)),             \
        CG_FIELD("worst_turn", summary.turns.worst_turn, CG_OR_NULL, .parent = (key))

static const cg_field summary_fields[] = {
    CG_FIELD("game", summary.game, CG_ALWAYS),
    CG_FIELD("games", summary.games, CG_ALWAYS),
    CG_FIELD("wins", summary.wins, CG_ALWAYS),
    CG_FIELD("draws", summary.draws, CG_ALWAYS, .when = sums_up_contest),
    CG_FIELD("defeats", summary.defeats, CG_ALWAYS, .when = sums_up_contest),
    CG_FIELD("own_copy_faults", summary.own_copy_faults, CG_IF_SET),
    ELO_FIELDS(summary.elo, .when = sums_up_contest),
    CG_FIELD("findings", summary.findings, CG_ALWAYS),
    CG_FIELD("fastest_wins", summary.fastest_wins, CG_ALWAYS),
    CG_FIELD("turns_in_wins", summary.turns_in_wins, CG_ALWAYS),
    CG_FIELD("best_in_wins", summary.best_in_wins, CG_ALWAYS),
    CG_FIELD("excused_overruns", summary.excused_overruns, CG_ALWAYS),
    CG_FIELD("unconfirmed_timeouts", summary.unconfirmed_timeouts, CG_ALWAYS),
    CG_FIELD("slow_starts", summary.slow_starts, CG_IF_SET),
    CG_FIELD("played_again", summary.played_again, CG_IF_SET),
    CG_FIELD("bot_version", summary.bot_version, CG_IF_SET),
    CG_FIELD("bot_label", summary.bot_label, CG_IF_SET),
    CG_FIELD("warm_games", summary.warm_games, CG_IF_SET),
    CG_FIELD("unconfirmed_warm_losses", summary.unconfirmed_warm_losses, CG_IF_SET),
    CG_FIELD("undecided_losses", summary.undecided_losses, CG_IF_SET),
    CG_FIELD("unsettled_games", summary.unsettled_games, CG_IF_SET),
    LATENCY_FIELDS(first_turn, "first_turn_us"),
    LATENCY_FIELDS(later_turns, "later_turns_us"),
    CG_FIELD("games", summary.score.games, CG_ALWAYS, .parent = "score", .when = has_scores),
    CG_FIELD("lost", summary.score.lost, CG_IF_SET, .parent = "score", .when = has_scores),
    CG_FIELD("referee_wins", summary.score.referee_wins, CG_IF_SET, .parent = "score"),
    CG_FIELD("total", summary.score.total, CG_OR_NULL, .parent = "score", .when = has_scores),
    CG_FIELD("mean", summary.score.mean, CG_OR_NULL, .parent = "score", .when = has_scores),
    CG_FIELD("deviation", summary.score.deviation, CG_ALWAYS, .parent = "score",
             .when = has_scores),
    CG_FIELD("min", summary.score.min, CG_ALWAYS, .parent = "score", .when = has_scores),
    CG_FIELD("median", summary.score.median, CG_ALWAYS, .parent = "score", .when = has_scores),
    CG_FIELD("max", summary.score.max, CG_ALWAYS, .parent = "score", .when = has_scores),
    CG_FIELD("relative", summary.score.relative, CG_IF_SET, .parent = "score", .when = has_scores),
    CG_FIELD("max", summary.most_memory_kb, CG_IF_SET, .parent = "memory_kb"),
    CG_FIELD("worst_case", summary.most_memory_case, CG_IF_SET, .parent = "memory_kb"),
    CG_FIELD("run", summary.run, CG_IF_SET),
    CG_FIELD("shard", summary.shard, CG_IF_SET),
    CG_FIELD("rules", summary.rules, CG_IF_SET),
    CG_FIELD("seed", summary.seed, CG_IF_SET),
    CG_FIELD("part_of_verify", summary.is_part_of_verify, CG_IF_SET),
    {0},
};

static bool is_scored(const cg_record *record) {
    return record->win_rate.scores > 0;
}

static const cg_field win_rate_fields[] = {
    CG_FIELD("game", win_rate.game, CG_ALWAYS),
    CG_FIELD("case", win_rate.case_name, CG_ALWAYS),
    CG_FIELD("bot", win_rate.bot, CG_ALWAYS),
    CG_FIELD("rules", win_rate.rules, CG_IF_SET),
    CG_FIELD("plays", win_rate.plays, CG_ALWAYS),
    CG_FIELD("wins", win_rate.wins, CG_ALWAYS),
    CG_FIELD("games", win_rate.scores, CG_IF_SET, .parent = "score"),
    CG_FIELD("mean", win_rate.mean, CG_IF_SET, .parent = "score", .when = is_scored),
    CG_FIELD("deviation", win_rate.deviation, CG_IF_SET, .parent = "score", .when = is_scored),
    CG_FIELD("min", win_rate.min, CG_IF_SET, .parent = "score", .when = is_scored),
    CG_FIELD("max", win_rate.max, CG_IF_SET, .parent = "score", .when = is_scored),
    CG_FIELD("best", win_rate.best, CG_IF_SET, .parent = "score", .when = is_scored),
    {0},
};

static const cg_field verify_fields[] = {
    CG_FIELD("game", verify.game, CG_ALWAYS),
    CG_FIELD("bot", verify.bot, CG_ALWAYS),
    CG_FIELD("findings", verify.findings, CG_ALWAYS),
    CG_FIELD("unreadable", verify.unreadable, CG_IF_SET),
    CG_FIELD("passed_over", verify.passed_over, CG_IF_SET),
    CG_FIELD("eased_limits", verify.eased_limits, CG_IF_SET),
    CG_FIELD("searched", verify.searched, CG_ALWAYS),
    CG_FIELD("fixed", verify.fixed, CG_ALWAYS),
    CG_FIELD("still_failing", verify.still_failing, CG_ALWAYS),
    CG_FIELD("new", verify.new_losses, CG_ALWAYS),
    CG_FIELD("still_failing_checksums", verify.still_failing_checksums, CG_ALWAYS),
    CG_FIELD("new_checksums", verify.new_checksums, CG_ALWAYS),
    CG_FIELD("refusals", verify.refusals, CG_ALWAYS),
    CG_FIELD("differences", verify.differences, CG_ALWAYS),
    CG_FIELD("notes", verify.notes, CG_ALWAYS),
    {0},
};

static const cg_field language_fields[] = {
    CG_FIELD("name", language.name, CG_ALWAYS),
    CG_FIELD("site_version", language.site_version, CG_OR_NULL),
    CG_FIELD("version", language.version, CG_OR_NULL),
    CG_FIELD("installed", language.installed, CG_ALWAYS),
    CG_FIELD("extensions", language.extensions, CG_ALWAYS),
    CG_FIELD("missing", language.missing, CG_ALWAYS),
    {0},
};

static const cg_field check_fields[] = {
    CG_FIELD("case", check.case_name, CG_ALWAYS),
    CG_FIELD("game", check.game, CG_IF_SET),
    CG_FIELD("rules", check.rules, CG_IF_SET),
    CG_FIELD("best", check.best, CG_OR_NULL, .when = is_valid),
    CG_FIELD("unusual", check.unusual, CG_IF_SET),
    CG_FIELD("warning", check.warning, CG_IF_SET),
    CG_FIELD("line", check.line, CG_ALWAYS, .when = is_invalid),
    CG_FIELD("error", check.error, CG_IF_SET),
    {0},
};

static const cg_field coverage_fields[] = {
    CG_FIELD("game", coverage.game, CG_ALWAYS),
    CG_FIELD("cases", coverage.cases, CG_ALWAYS),
    CG_FIELD("unusual", coverage.unusual, CG_ALWAYS),
    CG_FIELD("unwinnable", coverage.unwinnable, CG_ALWAYS),
    CG_FIELD("fewest_turns", coverage.fewest_turns, CG_ALWAYS),
    CG_FIELD("most_turns", coverage.most_turns, CG_ALWAYS),
    {0},
};

static const cg_field stress_fields[] = {
    CG_FIELD("game", stress.game, CG_ALWAYS),
    CG_FIELD("bot", stress.bot, CG_IF_SET),
    CG_FIELD("rules", stress.rules, CG_IF_SET),
    CG_FIELD("seed", stress.seed, CG_ALWAYS),
    CG_FIELD("games", stress.games, CG_ALWAYS),
    CG_FIELD("guided_games", stress.guided_games, CG_ALWAYS),
    CG_FIELD("blocks", stress.blocks, CG_ALWAYS),
    CG_FIELD("excused_overruns", stress.excused_overruns, CG_ALWAYS),
    CG_FIELD("unconfirmed", stress.unconfirmed, CG_ALWAYS),
    CG_FIELD("slow_starts", stress.slow_starts, CG_IF_SET),
    CG_FIELD("opponent_faults", stress.opponent_faults, CG_IF_SET),
    CG_FIELD("contest", stress.is_contest, CG_IF_SET),
    CG_FIELD("unproved", stress.unproved, CG_IF_SET),
    CG_FIELD("warm_games", stress.warm_games, CG_IF_SET),
    CG_FIELD("unconfirmed_warm_losses", stress.unconfirmed_warm_losses, CG_IF_SET),
    CG_FIELD("excused_losses", stress.excused_losses, CG_IF_SET),
    CG_FIELD("undecided_losses", stress.undecided_losses, CG_IF_SET),
    CG_FIELD("why_cold", stress.why_cold, CG_IF_SET),
    CG_FIELD("path", stress.slowest.path, CG_IF_SET, .parent = "slowest"),
    CG_FIELD("rules", stress.slowest.rules, CG_IF_SET, .parent = "slowest"),
    CG_FIELD("turn", stress.slowest.time.turn, CG_IF_SET, .parent = "slowest"),
    CG_FIELD("us", stress.slowest.time.us, CG_ALWAYS, .parent = "slowest", .when = has_slowest),
    CG_FIELD("limit_us", stress.slowest.time.limit_us, CG_IF_SET, .parent = "slowest"),
    CG_FIELD("replays", stress.slowest.replays, CG_IF_SET, .parent = "slowest"),
    CG_FIELD("replay", stress.slowest.replay_command, CG_IF_SET, .parent = "slowest"),
    CG_FIELD("profile", stress.slowest.profile_command, CG_IF_SET, .parent = "slowest"),
    CG_FIELD("turn", stress.slowest.ordinary.turn, CG_IF_SET, .parent = "slowest_ordinary"),
    CG_FIELD("us", stress.slowest.ordinary.us, CG_IF_SET, .parent = "slowest_ordinary"),
    CG_FIELD("limit_us", stress.slowest.ordinary.limit_us, CG_IF_SET, .parent = "slowest_ordinary"),
    CG_FIELD("findings", stress.findings, CG_ALWAYS),
    CG_FIELD("seconds", stress.seconds, CG_ALWAYS),
    {0},
};

static bool fuzzes_bot(const cg_record *record) {
    return record->fuzz.game != NULL;
}

static const cg_field fuzz_fields[] = {
    CG_FIELD("target", fuzz.target, CG_ALWAYS),
    CG_FIELD("engine", fuzz.engine, CG_ALWAYS),
    CG_FIELD("execs", fuzz.execs, CG_ALWAYS),
    CG_FIELD("findings", fuzz.findings, CG_ALWAYS),
    CG_FIELD("seconds", fuzz.seconds, CG_ALWAYS),
    CG_FIELD("seed", fuzz.seed, CG_ALWAYS),
    CG_FIELD("game", fuzz.game, CG_IF_SET),
    CG_FIELD("bot", fuzz.bot, CG_IF_SET),
    CG_FIELD("rules", fuzz.rules, CG_IF_SET),
    CG_FIELD("games", fuzz.games, CG_ALWAYS, .when = fuzzes_bot),
    CG_FIELD("turns", fuzz.turns, CG_ALWAYS, .when = fuzzes_bot),
    CG_FIELD("unconfirmed", fuzz.unconfirmed, CG_ALWAYS, .when = fuzzes_bot),
    {0},
};

static const cg_field finding_fields[] = {
    CG_FIELD("target", finding.target, CG_ALWAYS),
    CG_FIELD("cause", finding.cause, CG_ALWAYS),
    CG_FIELD("repeats", finding.repeats, CG_ALWAYS),
    CG_FIELD("earlier", finding.earlier, CG_ALWAYS),
    CG_FIELD("path", finding.path, CG_ALWAYS),
    CG_FIELD("replay", finding.replay_command, CG_ALWAYS),
    CG_FIELD("regression", finding.regression, CG_IF_SET),
    {0},
};

static const cg_field reproduction_fields[] = {
    CG_FIELD("target", reproduction.target, CG_ALWAYS),
    CG_FIELD("cause", reproduction.cause, CG_OR_NULL),
    CG_FIELD("report", reproduction.report, CG_ALWAYS),
    {0},
};

static const cg_field corpus_fields[] = {
    CG_FIELD("target", corpus.target, CG_ALWAYS),
    CG_FIELD("before", corpus.before, CG_ALWAYS),
    CG_FIELD("after", corpus.after, CG_ALWAYS),
    {0},
};

static bool covers_core(const cg_record *record) {
    return !record->source_coverage.target;
}

#define COVERED(part, ...)                                                                         \
    CG_FIELD("covered", source_coverage.part.covered, CG_ALWAYS, .parent = #part, __VA_ARGS__),    \
        CG_FIELD("count", source_coverage.part.count, CG_ALWAYS, .parent = #part, __VA_ARGS__)

static const cg_field source_coverage_fields[] = {
    CG_FIELD("target", source_coverage.target, CG_IF_SET),
    COVERED(lines, .when = NULL),
    COVERED(branches, .when = NULL),
    COVERED(core_lines, .when = covers_core),
    COVERED(core_branches, .when = covers_core),
    CG_FIELD("unreached", source_coverage.unreached, CG_ALWAYS),
    CG_FIELD("pages", source_coverage.pages, CG_IF_SET),
    CG_FIELD("table", source_coverage.table, CG_ALWAYS),
    {0},
};

static const cg_field benchmark_fields[] = {
    CG_FIELD("name", benchmark.name, CG_ALWAYS),
    CG_FIELD("ns", benchmark.ns, CG_ALWAYS),
    CG_FIELD("limit_ns", benchmark.limit_ns, CG_IF_SET),
    {0},
};

static const cg_field comparison_fields[] = {
    CG_FIELD("name", comparison.name, CG_ALWAYS),
    CG_FIELD("ratio", comparison.ratio, CG_OR_NULL),
    CG_FIELD("low", comparison.low, CG_OR_NULL),
    CG_FIELD("high", comparison.high, CG_OR_NULL),
    CG_FIELD("verdict", comparison.verdict, CG_ALWAYS),
    CG_FIELD("unit", comparison.unit, CG_IF_SET),
    CG_FIELD("base", comparison.base_amount, CG_OR_NULL),
    CG_FIELD("new", comparison.new_amount, CG_OR_NULL),
    CG_FIELD("threshold", comparison.threshold, CG_ALWAYS),
    CG_FIELD("clock", comparison.clock, CG_IF_SET),
    CG_FIELD("rounds", comparison.rounds, CG_IF_SET),
    CG_FIELD("why", comparison.why, CG_IF_SET),
    CG_FIELD("case", comparison.case_name, CG_IF_SET),
    CG_FIELD("turn", comparison.turn, CG_IF_SET),
    CG_FIELD("profile", comparison.profile_command, CG_IF_SET),
    CG_FIELD("base_name", comparison.base_name, CG_IF_SET),
    CG_FIELD("new_name", comparison.new_name, CG_IF_SET),
    STRENGTH_FIELDS,
    {0},
};

static const cg_field bots_fields[] = {
    CG_FIELD("game", bots.game, CG_ALWAYS),
    CG_FIELD("rules", bots.rules, CG_IF_SET),
    CG_FIELD("base_bot", bots.base_bot, CG_IF_SET),
    CG_FIELD("new_bot", bots.new_bot, CG_IF_SET),
    CG_FIELD("games", bots.games, CG_ALWAYS),
    CG_FIELD("base_wins", bots.base_wins, CG_ALWAYS),
    CG_FIELD("new_wins", bots.new_wins, CG_ALWAYS),
    CG_FIELD("by_chance", bots.by_chance, CG_ALWAYS),
    CG_FIELD("excused_overruns", bots.excused_overruns, CG_ALWAYS),
    CG_FIELD("unconfirmed_timeouts", bots.unconfirmed_timeouts, CG_ALWAYS),
    CG_FIELD("findings", bots.findings, CG_ALWAYS),
    CG_FIELD("pairs_left_out", bots.pairs_left_out, CG_IF_SET),
    {0},
};

static const cg_field history_fields[] = {
    CG_FIELD("name", history.change.name, CG_IF_SET),
    CG_FIELD("ratio", history.change.ratio, CG_OR_NULL, .when = is_measured),
    CG_FIELD("low", history.change.low, CG_OR_NULL, .when = is_measured),
    CG_FIELD("high", history.change.high, CG_OR_NULL, .when = is_measured),
    CG_FIELD("verdict", history.change.verdict, CG_ALWAYS),
    CG_FIELD("unit", history.change.unit, CG_IF_SET),
    CG_FIELD("base", history.change.base_amount, CG_OR_NULL, .when = is_measured),
    CG_FIELD("new", history.change.new_amount, CG_OR_NULL, .when = is_measured),
    CG_FIELD("threshold", history.change.threshold, CG_ALWAYS, .when = is_measured),
    CG_FIELD("clock", history.change.clock, CG_IF_SET),
    CG_FIELD("rounds", history.change.rounds, CG_IF_SET),
    CG_FIELD("why", history.change.why, CG_IF_SET),
    CG_FIELD("case", history.change.case_name, CG_IF_SET),
    CG_FIELD("turn", history.change.turn, CG_IF_SET),
    CG_FIELD("profile", history.change.profile_command, CG_IF_SET),
    STRENGTH_FIELDS,
    CG_FIELD("commit", history.commit, CG_OR_NULL),
    CG_FIELD("subject", history.subject, CG_IF_SET),
    CG_FIELD("depth", history.depth, CG_IF_SET),
    CG_FIELD("compiler", history.compiler, CG_IF_SET),
    CG_FIELD("machine", history.machine, CG_IF_SET),
    CG_FIELD("base_commit", history.base_commit, CG_OR_NULL, .when = is_measured),
    CG_FIELD("warmed_up", history.warmed_up, CG_IF_SET),
    CG_FIELD("seconds", history.seconds, CG_ALWAYS, .when = is_measured),
    {0},
};

static bool has_base(const cg_record *record) {
    return record->profile.base != NULL;
}

static const cg_field profile_fields[] = {
    CG_FIELD("game", profile.game, CG_ALWAYS),
    CG_FIELD("bot", profile.bot, CG_ALWAYS),
    CG_FIELD("case", profile.case_name, CG_ALWAYS),
    CG_FIELD("turn", profile.turn, CG_ALWAYS),
    CG_FIELD("unit", profile.unit, CG_ALWAYS),
    CG_FIELD("total", profile.total, CG_ALWAYS),
    CG_FIELD("cut_off", profile.is_cut_off, CG_IF_SET),
    CG_FIELD("base", profile.base, CG_IF_SET),
    CG_FIELD("base_total", profile.base_total, CG_ALWAYS, .when = has_base),
    {0},
};

static const cg_field deal_fields[] = {
    CG_FIELD("run", deal.run, CG_ALWAYS),
    CG_FIELD("shard", deal.shard, CG_ALWAYS),
    CG_FIELD("index", deal.index, CG_ALWAYS),
    CG_FIELD("case", deal.case_name, CG_ALWAYS),
    CG_FIELD("checksum", deal.checksum, CG_ALWAYS),
    CG_FIELD("moves", deal.moves, CG_ALWAYS),
    CG_FIELD("alike", deal.is_alike, CG_IF_SET),
    CG_FIELD("faultless_games", deal.faultless_games, CG_ALWAYS),
    CG_FIELD("played_again", deal.played_again, CG_IF_SET),
    {0},
};

static const cg_field match_fields[] = {
    CG_FIELD("game", match.game, CG_ALWAYS),
    CG_FIELD("base_bot", match.base_bot, CG_ALWAYS),
    CG_FIELD("new_bot", match.new_bot, CG_ALWAYS),
    CG_FIELD("run", match.run, CG_ALWAYS),
    CG_FIELD("shard", match.shard, CG_ALWAYS),
    CG_FIELD("players", match.players, CG_ALWAYS),
    CG_FIELD("pool", match.has_pool, CG_ALWAYS),
    CG_FIELD("deals", match.deals, CG_ALWAYS),
    CG_FIELD("games", match.games, CG_ALWAYS),
    CG_FIELD("played_again", match.played_again, CG_IF_SET),
    CG_FIELD("faults_left_out", match.faults_left_out, CG_IF_SET),
    CG_FIELD("least_elo", match.least_elo, CG_ALWAYS),
    CG_FIELD("threshold", match.threshold, CG_ALWAYS),
    CG_FIELD("metrics", match.metrics, CG_ALWAYS),
    {0},
};

#define EXTRAS(name) .write_more = cg_write_##name##_extras, .read_more = cg_read_##name##_extras

const cg_schema cg_schemas[CG_RECORD_TYPES] = {
    [CG_RECORD_OTHER] = {.type = "", .fields = other_fields},
    [CG_RECORD_PROBLEM] = {.type = "problem", .fields = problem_fields},
    /* puzzle/casefile.h reads and writes cases. */
    [CG_RECORD_CASE] = {.type = "case", .fields = no_fields},
    [CG_RECORD_GAME] = {.type = "game", .fields = game_fields, EXTRAS(game)},
    [CG_RECORD_SUMMARY] = {.type = "summary", .fields = summary_fields, EXTRAS(summary)},
    [CG_RECORD_WIN_RATE] = {.type = "win_rate", .fields = win_rate_fields},
    [CG_RECORD_VERIFY] = {.type = "verify", .fields = verify_fields, EXTRAS(verify)},
    [CG_RECORD_LANGUAGE] = {.type = "language", .fields = language_fields},
    [CG_RECORD_CHECK] = {.type = "check", .fields = check_fields, EXTRAS(check)},
    [CG_RECORD_COVERAGE] = {.type = "coverage", .fields = coverage_fields, EXTRAS(coverage)},
    [CG_RECORD_STRESS] = {.type = "stress", .fields = stress_fields, EXTRAS(stress)},
    [CG_RECORD_FUZZ] = {.type = "fuzz", .fields = fuzz_fields},
    [CG_RECORD_FINDING] = {.type = "finding", .fields = finding_fields},
    [CG_RECORD_REPRODUCTION] = {.type = "replay", .fields = reproduction_fields},
    [CG_RECORD_CORPUS] = {.type = "corpus", .fields = corpus_fields},
    [CG_RECORD_SOURCE_COVERAGE] = {.type = "source_coverage", .fields = source_coverage_fields},
    [CG_RECORD_BENCHMARK] = {.type = "benchmark",
                             .fields = benchmark_fields,
                             .read_more = cg_read_benchmark_extras},
    [CG_RECORD_COMPARISON] = {.type = "comparison", .fields = comparison_fields, EXTRAS(row)},
    [CG_RECORD_PAIR] = {.type = "game_pair", .fields = no_fields, EXTRAS(pair)},
    [CG_RECORD_BOTS] = {.type = "duel", .fields = bots_fields, EXTRAS(bots)},
    [CG_RECORD_HISTORY] = {.type = "history", .fields = history_fields, EXTRAS(row)},
    [CG_RECORD_BISECT] = {.type = "bisect", .fields = history_fields, EXTRAS(row)},
    [CG_RECORD_PROFILE] = {.type = "profile", .fields = profile_fields, EXTRAS(profile)},
    [CG_RECORD_DEAL] = {.type = "deal", .fields = deal_fields, EXTRAS(deal)},
    [CG_RECORD_MATCH] = {.type = "match", .fields = match_fields, EXTRAS(match)},
    [CG_RECORD_MATCH_GAME] = {.type = "match_game", .fields = no_fields, EXTRAS(match_game)},
};
