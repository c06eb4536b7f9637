#pragma once

#include <tierline/detail/api.hpp>

namespace tierline::detail {

#ifdef TIERLINE_ASSERTIONS
inline constexpr bool has_assertions = true;
#else
inline constexpr bool has_assertions = false;
#endif

/// Prints the place and the condition, and aborts.
[[noreturn]] TIERLINE_API void assertion_failed(const char* condition, const char* file, int line) noexcept;

}  // namespace tierline::detail

/// Checks one of the library's own invariants, in a build with TIERLINE_ASSERTIONS. It is never for what a game passes
/// in: that gets a refusal in every build.
// NOLINTNEXTLINE(cppcoreguidelines-macro-usage): it needs the condition's text
#define TIERLINE_ASSERT(condition)                      \
    (!::tierline::detail::has_assertions || (condition) \
         ? void()                                       \
         : ::tierline::detail::assertion_failed(#condition, __FILE__, __LINE__))
