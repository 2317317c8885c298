/// @file
/// @brief Times a call with and without API-usage logging, with Google Benchmark.
#include <benchmark/benchmark.h>

#include "api_usage_probes.hpp"

namespace {

/// The baseline: a call that does next to nothing.
void without_logging(benchmark::State& state) {
    std::uint64_t value = 0;
    for ([[maybe_unused]] auto iteration : state) {
        value = refk::probes::call(value);
    }
    benchmark::DoNotOptimize(value);
}

/// The same call with a log statement, which fires in the first iteration alone.
void with_logging(benchmark::State& state) {
    std::uint64_t value = 0;
    for ([[maybe_unused]] auto iteration : state) {
        value = refk::probes::logged_call(value);
    }
    benchmark::DoNotOptimize(value);
}

}  // namespace

BENCHMARK(without_logging);
BENCHMARK(with_logging);
BENCHMARK_MAIN();
