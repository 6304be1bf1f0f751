// A Google Benchmark program whose cost is known: an iteration sorts the same array WORK times.
// -DWORK=105 is 5% slower than -DWORK=100, with the same code at the same addresses.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>

#ifndef WORK
#define WORK 100
#endif

namespace {

void sorting(benchmark::State &state) {
    std::array<unsigned, 64> shuffled{};
    for (unsigned i = 0; i < shuffled.size(); i++)
        shuffled[i] = i * 2654435761U;
    while (state.KeepRunning()) {
        for (int i = 0; i < WORK; i++) {
            auto copy = shuffled;
            benchmark::DoNotOptimize(copy);
            std::sort(copy.begin(), copy.end());
            benchmark::DoNotOptimize(copy);
        }
    }
}
BENCHMARK(sorting);

} // namespace

BENCHMARK_MAIN();
