/// @file
/// @brief The profilers and API-usage logging, for Python.
#include <nanobind/stl/function.h>
#include <nanobind/stl/shared_ptr.h>

#include "api_usage_probes.hpp"
#include "bindings.hpp"
#include "refk/profiling/api_usage.hpp"
#include "refk/profiling/events.hpp"
#include "refk/profiling/phase_profiler.hpp"

namespace refk::python {
namespace {

using namespace nb::literals;

/// An event that Python closes by a call, since it cannot say when an object is destroyed.
class OpenEvent {
public:
    explicit OpenEvent(std::string_view name)
        : event_(std::in_place, name, std::nullopt, InstrumentSet<WallClockTimer>{}) {}

    void close() { event_.reset(); }

private:
    std::optional<ScopedEvent> event_;
};

/// Installs a Python handler. An exception in it is reported as unraisable, and does not fail the logged call.
void set_python_handler(std::optional<ApiUsageHandler> handler) {
    const auto guarded = [handler](std::string_view api) {
        try {
            (*handler)(api);
        } catch (nb::python_error& error) {
            const nb::gil_scoped_acquire gil;
            error.discard_as_unraisable("the API-usage handler of refkernels");
        }
    };
    set_api_usage_handler(handler ? ApiUsageHandler(guarded) : nullptr);
}

/// Calls @p Probe @p count times. It is aligned as the probes are, so that both loops are laid out alike.
template <std::uint64_t (*Probe)(std::uint64_t)>
[[gnu::noinline, gnu::aligned(64)]] std::uint64_t repeat(std::uint64_t count) {
    std::uint64_t value = 0;
    while (value < count) {
        value = Probe(value);
    }
    return value;
}

std::uint64_t run_probe(bool logged, std::uint64_t count) {
    return logged ? repeat<probes::logged_call>(count) : repeat<probes::call>(count);
}

}  // namespace

void bind_profiling(nb::module_& module) {
    nb::class_<Profiler>(module, "Profiler")
        .def(nb::init<>())
        .def_static("install", &Profiler::install, "profiler"_a.none())
        .def("text_tree", &Profiler::text_tree)
        .def("chrome_trace", &Profiler::chrome_trace);
    nb::class_<OpenEvent>(module, "OpenEvent")
        .def(nb::init<std::string_view>(), "name"_a)
        .def("close", &OpenEvent::close);

    nb::class_<PhaseRegistry>(module, "PhaseRegistry")
        .def(nb::init<>())
        .def_static("install", &PhaseRegistry::install, "registry"_a.none())
        .def(
            "table",
            [](const PhaseRegistry& registry, std::int64_t wall_clock_ns) {
                return registry.report(std::chrono::nanoseconds(wall_clock_ns)).table();
            },
            "wall_clock_ns"_a);

    module.def("set_api_usage_handler", &set_python_handler, "handler"_a.none());
    module.def("run_probe", &run_probe, "logged"_a, "count"_a, ReleaseGil());
}

}  // namespace refk::python
