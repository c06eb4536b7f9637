// The public headers compile after the macros of <windows.h> and Xlib, and leave them as they were.

// GNU's standard headers do not compile after `min` and `max`, so those that Tierline needs come first.
#include <algorithm>
#include <array>
#include <bitset>
#include <chrono>
#include <coroutine>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): the names are the systems'
#ifdef _WIN32
#include <windows.h>
#else
#define near
#define far
#define small char
#define interface struct
#endif
// MinGW's <windows.h> leaves these out in C++. Microsoft's does not.
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define min(a, b) (((a) < (b)) ? (a) : (b))

#if __has_include(<X11/Xlib.h>)
#include <X11/Xlib.h>
#else
#define Status int
#define None 0L
#endif
// NOLINTEND(readability-identifier-naming)

#include "public_headers.hpp"

static_assert(max(1, min(2, 3)) == 2);
static_assert(std::is_same_v<Status, int> && None == 0);

namespace {

/// Templates are compiled here, where the macros are back.
[[maybe_unused]] bool plays(tierline::Scene& scene) {
    const auto task = scene.spawn(tierline::Sprite{}, {}, [](tierline::Self self) { return next_step(self); });
    return task.status().code() == tierline::Code::ok;
}

}  // namespace
