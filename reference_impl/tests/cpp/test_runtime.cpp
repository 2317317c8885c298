/// @file
/// @brief Tests of threads, windows, memory and half precision.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <thread>

#include "fixtures.hpp"

using namespace refk;
using namespace refk::testing;

TEST_CASE("the scheduler covers a window once, in parts that reach the minimum workload") {
    Random random(8);
    Scheduler scheduler(4);
    std::int64_t most_parts = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const Shape extents{draw(random, 0, 90), draw(random, 1, 90)};
        const std::int64_t total = extents[0] * extents[1], minimum = draw(random, 1, 2000);
        std::vector<std::atomic<int>> visits(total);
        std::atomic<std::int64_t> parts = 0, too_small = 0;
        require_ok(scheduler.run("count", extents, minimum, [&](const Window& window) {
            ++parts;
            too_small += window.size() < std::min(minimum, total);
            for (std::int64_t row = window[0].begin; row < window[0].end; ++row) {
                for (std::int64_t column = window[1].begin; column < window[1].end; ++column) {
                    ++visits[row * extents[1] + column];
                }
            }
        }));
        CHECK(too_small == 0);
        CHECK(std::count(visits.begin(), visits.end(), 1) == total);
        most_parts = std::max<std::int64_t>(most_parts, parts);
    }
    CHECK(most_parts >= 4);
}

TEST_CASE("the pool's threads run tasks at the same time") {
    ThreadPool pool(2);
    std::atomic<int> arrived = 0, met = 0;
    pool.parallel_for(2, [&](std::int64_t) {
        ++arrived;
        for (int wait = 0; wait < 20000 && arrived < 2; ++wait) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        met += arrived == 2;
    });
    CHECK(met == 2);
}

TEST_CASE("the pool survives nested and concurrent use") {
    ThreadPool pool(3);
    std::atomic<std::int64_t> sum = 0;
    const auto work = [&] {
        for (int round = 0; round < 200; ++round) {
            pool.parallel_for(4,
                              [&](std::int64_t) { pool.parallel_for(5, [&](std::int64_t index) { sum += index; }); });
        }
    };
    std::thread other(work);
    work();
    other.join();
    CHECK(sum == 2 * 200 * 4 * 10);
}

TEST_CASE("scratch buffers are aligned, never lent twice at once, and reused") {
    MemoryManager memory;
    auto first = memory.acquire(1000);
    const std::byte* address = first.get();
    CHECK(reinterpret_cast<std::uintptr_t>(address) % 64 == 0);
    CHECK(memory.acquire(100).get() != address);
    first.reset();
    CHECK(memory.idle_bytes() == 1100);
    CHECK(memory.acquire(900).get() == address);
    CHECK(memory.allocation_count() == 2);
}

TEST_CASE("idle scratch memory is bounded") {
    MemoryManager memory;
    constexpr std::size_t kLarge = MemoryManager::kMaxIdleBytes / 2 + 1;
    {
        const auto first = memory.acquire(kLarge), second = memory.acquire(kLarge);
    }
    CHECK(memory.idle_bytes() == kLarge);
}

TEST_CASE("every half survives a round trip, and midpoints round to even") {
    int wrong = 0;
    for (std::uint16_t bits = 0; bits < 0x7c00; ++bits) {
        const auto next = static_cast<std::uint16_t>(bits + 1);
        const float real = to_float(Half{bits});
        const float midpoint = (real + (next == 0x7c00 ? 65536.0f : to_float(Half{next}))) / 2;
        wrong += to_half(real).bits != bits || to_half(-real).bits != (bits | 0x8000);
        wrong += to_half(midpoint).bits != (bits % 2 == 0 ? bits : next);
        wrong += to_half(std::nextafter(midpoint, 0.0f)).bits != bits;
        wrong += to_half(std::nextafter(midpoint, INFINITY)).bits != next;
    }
    CHECK(wrong == 0);
    CHECK(to_float(Half{0x3c00}) == 1.0f);
    CHECK(to_float(Half{0x0001}) == 0x1p-24f);
    CHECK(to_float(to_half(-INFINITY)) == -INFINITY);
    CHECK(std::isnan(to_float(to_half(NAN))));
}
