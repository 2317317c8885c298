/// @file
/// @brief Names for the variables that profiling macros declare.
#pragma once

/// Joins two tokens as they are written.
#define REFK_JOIN_TOKENS(first, second) first##second

/// Joins two tokens after expanding them.
#define REFK_JOIN(first, second) REFK_JOIN_TOKENS(first, second)

/// Makes an identifier from @p prefix that no other in the translation unit shares.
#define REFK_UNIQUE_NAME(prefix) REFK_JOIN(prefix, __COUNTER__)
