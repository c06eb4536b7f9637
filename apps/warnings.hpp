#pragma once

#include <span>
#include <string>

#include <fmt/format.h>

namespace tierline::app {

/// To standard error.
inline void print_warnings(std::span<const std::string> warnings) {
    for (const std::string& warning : warnings) fmt::print(stderr, "tierline: warning: {}\n", warning);
}

}  // namespace tierline::app
