// The benchmarks that every game has.
#include "bench/suite/suite.h"

#include <cstring>
#include <functional>

namespace {

constexpr int kTypicalCases = 200;

bool same_case(const cg_case *a, const cg_case *b) {
    return a && a->size == b->size && std::memcmp(a, b, a->size) == 0;
}

void parse(benchmark::State &state, const cg_game *game) {
    Cases cases = generated(game, kTypicalCases);
    std::vector<std::string> texts;
    for (const auto &instance : cases)
        texts.push_back(printed(instance.get(), CG_FORM_CASE));
    measure(state, texts.size(), kTypicalCases, [&] {
        long same = 0;
        cg_error error;
        for (size_t i = 0; i < texts.size(); i++)
            same += same_case(Owned<cg_case>(cg_case_parse(cg_any_game(nullptr), texts[i].data(),
                                                           texts[i].size(), &error))
                                  .get(),
                              cases[i].get());
        return same;
    });
}

void generate(benchmark::State &state, const cg_game *game) {
    Cases proved = generated(game, kTypicalCases);
    measure(state, proved.size(), kTypicalCases, [&] {
        Cases again = generated(game, kTypicalCases);
        long same = 0;
        for (size_t i = 0; i < again.size(); i++)
            same += same_case(again[i].get(), proved[i].get());
        return same;
    });
    for (const auto &instance : proved) {
        if (!cg_case_is_fair(instance.get()))
            state.SkipWithError("a generated case is unusual or cannot be won");
    }
}

// Whether the answer to these lines is the one that the referee accepted.
bool answers(const cg_game *game, void *memory, const std::string &lines, const char *expected) {
    const char *answer = tell(game, memory, lines);
    return answer && std::strcmp(answer, expected) == 0;
}

// Null unless the bot reads the set-up and gives the recorded first answer.
Owned<void> play_first_turn(const cg_game *game, const Transcript &transcript) {
    Owned<void> memory(game->bot->start(CG_STATEMENT));
    bool right = !transcript.prompts.empty();
    for (const auto &line : transcript.setup)
        right = right && answers(game, memory.get(), line, "");
    right =
        right && answers(game, memory.get(), transcript.prompts[0], transcript.answers[0].c_str());
    return right ? std::move(memory) : nullptr;
}

std::vector<Transcript> record_all(const Cases &cases, Surprise surprise) {
    std::vector<Transcript> games;
    for (const auto &instance : cases)
        games.push_back(record(instance.get(), surprise));
    return games;
}

void first_turn(benchmark::State &state, const cg_game *game, const Cases &cases) {
    std::vector<Transcript> games = record_all(cases, nullptr);
    state.counters["limit_ns"] = game->first_turn_ms * 1e6;
    measure(state, games.size(), static_cast<long>(games.size()), [&] {
        long right = 0;
        for (const auto &transcript : games)
            right += play_first_turn(game, transcript) != nullptr;
        return right;
    });
}

void later_turn(benchmark::State &state, const cg_game *game, const Cases &cases,
                Surprise surprise) {
    std::vector<Transcript> games = record_all(cases, surprise);
    std::vector<Owned<void>> bots(games.size());
    size_t turns = 0;
    // A lost game has no prompts, and counts as a turn that is never answered.
    for (const auto &transcript : games)
        turns += transcript.prompts.empty() ? 1 : transcript.prompts.size() - 1;
    state.counters["limit_ns"] = game->later_turn_ms * 1e6;
    measure(state, turns, static_cast<long>(turns), [&] {
        state.PauseTiming();
        for (size_t i = 0; i < games.size(); i++)
            bots[i] = play_first_turn(game, games[i]);
        state.ResumeTiming();
        long right = 0;
        for (size_t i = 0; i < games.size(); i++) {
            for (size_t turn = 1; bots[i] && turn < games[i].prompts.size(); turn++)
                right += answers(game, bots[i].get(), games[i].prompts[turn],
                                 games[i].answers[turn].c_str());
        }
        return right;
    });
}

} // namespace

void register_game(const cg_game *game, Cases (*worst)(), Surprise surprise) {
    // Workloads are made inside each benchmark, so that a run of one does not pay for all.
    const std::pair<const char *, std::function<void(benchmark::State &)>> all[] = {
        {"/parse/text", [=](auto &state) { parse(state, game); }},
        {"/generate/default", [=](auto &state) { generate(state, game); }},
        {"/first-turn/typical",
         [=](auto &state) { first_turn(state, game, generated(game, kTypicalCases)); }},
        {"/first-turn/worst", [=](auto &state) { first_turn(state, game, worst()); }},
        {"/later-turn/typical",
         [=](auto &state) { later_turn(state, game, generated(game, kTypicalCases), nullptr); }},
        {"/later-turn/worst", [=](auto &state) { later_turn(state, game, worst(), surprise); }},
    };
    for (const auto &[name, body] : all) {
        // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns what is
        // registered
        benchmark::RegisterBenchmark((game->name + std::string(name)).c_str(), body);
    }
}
