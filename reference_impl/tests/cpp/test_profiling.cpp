/// @file
/// @brief Tests of events, phases and API-usage logging.
#include <thread>

#include "fixtures.hpp"
#include "refk/profiling/api_usage.hpp"
#include "refk/profiling/events.hpp"
#include "refk/profiling/phase_profiler.hpp"

using namespace refk;
using namespace std::chrono_literals;

namespace {

struct Named {
    std::string name() const { return "named"; }
    Guid guid() const { return 42; }

    void execute() const {
        REFK_PROFILE_THIS();
        KernelTimer::record("inner kernel", Clock::now(), 5ns);
    }
};

void use_two_apis() {
    REFK_LOG_API_USAGE("first");
    REFK_LOG_API_USAGE("second");
}

}  // namespace

TEST_CASE("events nest, carry their GUID, and use only the instruments that they name") {
    const auto profiler = std::make_shared<Profiler>();
    Profiler::install(profiler);
    {
        REFK_PROFILE_EVENT("outer");
        Named().execute();
        std::thread([] { REFK_PROFILE_EVENT("another thread's"); }).join();
        REFK_PROFILE_WITH_INSTRUMENTS("bare", 7);
        KernelTimer::record("outer kernel", Clock::now(), 1500ns);
    }
    CHECK(Profiler::install(nullptr) == profiler);
    Named().execute();
    CHECK(!KernelTimer::is_running());

    const std::vector<Event>& events = profiler->events();
    REQUIRE(events.size() == 3);
    CHECK((events[0].name == "outer" && events[0].depth == 0 && !events[0].guid));
    CHECK((events[1].name == "named" && events[1].depth == 1 && events[1].guid == 42u));
    CHECK((events[2].name == "bare" && events[2].depth == 1 && !events[2].duration));
    CHECK(events[0].duration.value() >= events[1].duration.value());
    CHECK((events[0].kernels.size() == 1 && events[0].kernels[0].name == "outer kernel"));
    CHECK((events[1].kernels.size() == 1 && events[1].kernels[0].name == "inner kernel"));
    CHECK(profiler->text_tree().find("\n  bare #7\n  kernel outer kernel           1.5 us\n") != std::string::npos);
    CHECK(profiler->chrome_trace().find(R"("ph": "X", "dur": 1.500})") != std::string::npos);
}

TEST_CASE("the phase report leaves totals out of its sums, and shows what is unaccounted for") {
    LayerTimes layer("dense");
    layer.add(Phase::Prepare, 10us);
    layer.add(Phase::Compute, 50us);
    layer.add(Phase::Total, 40us);
    layer.add(Phase::Total, 30us);
    const PhaseReport report{{layer, layer}, 200us};
    CHECK(layer.calls() == 2);
    CHECK(report.phase_sum() == 120us);
    CHECK(report.inside_layers() == 20us);
    CHECK(report.outside_layers() == 60us);
    CHECK(report.table().find("unaccounted, outside layers         60.0 us   30%") != std::string::npos);
}

TEST_CASE("phase timers accumulate by layer in first-use order, if they are compiled in") {
    const auto registry = std::make_shared<PhaseRegistry>();
    PhaseRegistry::install(registry);
    const Clock::time_point start = Clock::now();
    for ([[maybe_unused]] const char* layer : {"zebra", "ant", "zebra"}) {
        REFK_TIME_PHASE(layer, Total);
        REFK_TIME_PHASE(layer, Compute);
        std::this_thread::sleep_for(1ms);
    }
    const PhaseReport report = registry->report(Clock::now() - start);
    PhaseRegistry::install(nullptr);

    REQUIRE(report.layers.size() == (PhaseRegistry::kEnabled ? 2 : 0));
    CHECK(report.inside_layers() >= 0ns);
    CHECK(report.outside_layers() >= 0ns);
    if (PhaseRegistry::kEnabled) {
        CHECK((report.layers[0].name() == "zebra" && report.layers[0].calls() == 2));
        CHECK((report.layers[1].name() == "ant" && report.layers[1].calls() == 1));
        CHECK(report.layers[0].time(Phase::Compute) >= 2ms);
    }
}

TEST_CASE("each call site logs once, however many threads race for it") {
    std::atomic<int> first = 0, second = 0;
    std::atomic<bool> go = false;
    set_api_usage_handler([&](std::string_view api) { ++(api == "first" ? first : second); });
    std::vector<std::jthread> threads;
    for (int index = 0; index < 8; ++index) {
        threads.emplace_back([&] {
            go.wait(false);
            for (int call = 0; call < 1000; ++call) {
                use_two_apis();
            }
        });
    }
    go = true;
    go.notify_all();
    threads.clear();

    CHECK(set_api_usage_handler(nullptr));
    REFK_LOG_API_USAGE("after the handler has gone");
    CHECK(first == 1);
    CHECK(second == 1);
}
