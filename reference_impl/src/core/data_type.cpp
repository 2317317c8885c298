/// @file
/// @brief The size and name of each element type.
#include "refk/core/data_type.hpp"

namespace refk {
namespace {

struct TypeFacts {
    std::string_view name;
    std::int64_t size;
};

/// In the order of DataType.
constexpr TypeFacts kTypes[] = {{"Unknown", 0}, {"U8", 1},  {"S16", 2},     {"S32", 4},
                                {"F16", 2},     {"F32", 4}, {"QASYMM8", 1}, {"QASYMM8_SIGNED", 1},
                                {"QSYMM16", 2}};

}  // namespace

std::int64_t element_size(DataType type) noexcept {
    return kTypes[static_cast<int>(type)].size;
}

std::string_view to_string(DataType type) noexcept {
    return kTypes[static_cast<int>(type)].name;
}

}  // namespace refk
