// What the benchmarks share: fixed workloads, and a loop that checks every pass.
#ifndef CG_BENCH_SUITE_SUITE_H
#define CG_BENCH_SUITE_SUITE_H

// GLib declares templates, so it must come before the C headers that include it.
#include <glib.h>

extern "C" {
#include "puzzle/registry.h"
}

#include <benchmark/benchmark.h>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

struct Free {
    void operator()(void *block) const {
        std::free(block);
    }
};
template <class T> using Owned = std::unique_ptr<T, Free>;
using Cases = std::vector<Owned<cg_case>>;

// The first `count` cases of `cgrig gen GAME --seed 1`, with --hard if asked.
Cases generated(const cg_game *game, int count, bool hard = false);

Cases generated(const cg_recipe &recipe, int count);

// That game's cases in a text.
Cases stored(const char *text, const cg_game *game);

std::string printed(const cg_case *instance, cg_form form);

// One game as its bot sees it.
struct Transcript {
    std::vector<std::string> setup, prompts, answers; // a prompt's lines are joined by LF
};

// Feeds our bot some lines. Returns its answer, which is empty if it gives none, or null if it
// refuses a line.
const char *tell(const cg_game *game, void *memory, const std::string &lines);

// Changes a game behind the bot's back before a turn, and returns what the bot is then told.
using Surprise = std::string (*)(const cg_case *instance, cg_play *play);

// Lets our bot play under the real referee. With a `surprise` before each turn, it stops after
// three later turns. The result is empty if the bot loses.
Transcript record(const cg_case *instance, Surprise surprise = nullptr);

// Registers GAME/parse, GAME/generate, and GAME/first-turn and GAME/later-turn on both workloads.
void register_game(const cg_game *game, Cases (*worst)(), Surprise surprise);

// Times whole passes of `operations` each, and reports the time of one operation. A pass returns
// a signature, and any but `expected` fails the benchmark.
template <class Pass>
void measure(benchmark::State &state, size_t operations, long expected, Pass pass) {
    while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(operations))) {
        // Or the compiler may work a pass out once, and reuse the result.
        benchmark::ClobberMemory();
        long signature = pass();
        if (signature != expected) {
            state.SkipWithError(("signature " + std::to_string(signature) + ", expected " +
                                 std::to_string(expected))
                                    .c_str());
            return;
        }
    }
}

#endif
