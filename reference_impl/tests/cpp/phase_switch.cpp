/// @file
/// @brief A timed function, whose object code is inspected with and without `REFK_PHASE_PROFILING`.
#include "refk/profiling/phase_profiler.hpp"

/// Never defined: a reference to it shows that the macro's argument was evaluated.
const char* layer_name();

/// Times nothing but itself.
void timed_layer() {
    REFK_TIME_PHASE(layer_name(), Compute);
}
