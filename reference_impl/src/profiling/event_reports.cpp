/// @file
/// @brief Writing events as a text tree and as a Chrome trace.
#include <algorithm>

#include "profiling/text_columns.hpp"
#include "refk/profiling/events.hpp"

namespace refk {
namespace {

/// An event or one of its kernels.
struct Span {
    std::string_view name;
    bool is_kernel;
    std::optional<Guid> guid;
    std::size_t depth;
    Clock::time_point start;
    std::optional<std::chrono::nanoseconds> duration;
};

/// Lists events and kernels by their start, which puts each after its parent.
std::vector<Span> in_order(const std::vector<Event>& events) {
    std::vector<Span> spans;
    for (const Event& event : events) {
        spans.push_back({event.name, false, event.guid, event.depth, event.start, event.duration});
        for (const Measurement& kernel : event.kernels) {
            spans.push_back({kernel.name, true, std::nullopt, event.depth + 1, kernel.start, kernel.duration});
        }
    }
    std::ranges::stable_sort(spans, {}, &Span::start);
    return spans;
}

std::string tree_label(const Span& span) {
    std::string label(2 * span.depth, ' ');
    label.append(span.is_kernel ? "kernel " : "").append(span.name);
    return span.guid ? label + " #" + std::to_string(*span.guid) : label;
}

std::string json_string(std::string_view text) {
    constexpr std::string_view kHexDigits = "0123456789abcdef";
    std::string quoted = "\"";
    for (const char character : text) {
        const auto code = static_cast<unsigned char>(character);
        if (code < 0x20 || character == '"' || character == '\\') {
            quoted += {'\\', 'u', '0', '0', kHexDigits[code / 16], kHexDigits[code % 16]};
        } else {
            quoted += character;
        }
    }
    return quoted + '"';
}

/// Writes a complete event of the Trace Event Format or, for a span that was not timed, an instant one.
std::string trace_record(const Span& span, Clock::time_point origin) {
    std::string record = R"({"name": )" + json_string(span.name);
    record += span.is_kernel ? R"(, "cat": "kernel")" : R"(, "cat": "event")";
    record += R"(, "pid": 1, "tid": 1, "ts": )" + microseconds(span.start - origin, 3);
    record += span.duration ? R"(, "ph": "X", "dur": )" + microseconds(*span.duration, 3) : R"(, "ph": "i")";
    if (span.guid) {
        record += R"(, "args": {"guid": )" + std::to_string(*span.guid) + "}";
    }
    return record + "}";
}

}  // namespace

std::string Profiler::text_tree() const {
    const std::vector<Span> spans = in_order(events_);
    std::size_t width = 0;
    for (const Span& span : spans) {
        width = std::max(width, tree_label(span).size());
    }
    std::string tree;
    for (const Span& span : spans) {
        const std::string label = tree_label(span);
        tree +=
            span.duration ? align_left(label, width) + align_right(microseconds(*span.duration), 12) + " us" : label;
        tree += '\n';
    }
    return tree;
}

std::string Profiler::chrome_trace() const {
    const std::vector<Span> spans = in_order(events_);
    std::string trace = R"({"traceEvents": [)";
    for (const Span& span : spans) {
        trace.append(&span == spans.data() ? "\n" : ",\n").append(trace_record(span, spans.front().start));
    }
    return trace + "\n]}\n";
}

}  // namespace refk
