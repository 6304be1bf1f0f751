// A Google Benchmark program, for `cgrig bench` and `cgrig compare`.
extern "C" {
#include "rle.h"
}

#include <benchmark/benchmark.h>
#include <vector>

static void decode(benchmark::State &state) {
    std::vector<uint8_t> data(2000, 4), out(4000);
    while (state.KeepRunning())
        benchmark::DoNotOptimize(rle_decode(data.data(), data.size(), out.data(), out.size()));
}
BENCHMARK(decode);

BENCHMARK_MAIN();
