#include "core/assert.hpp"

#include <cstdio>
#include <cstdlib>
#include <string>

namespace tierline::detail {

void assertion_failed(const char* condition, const char* file, int line) noexcept {
    const std::string text = std::string{file} + ":" + std::to_string(line) +
                             ": a fault in Tierline; this does not hold: " + condition + "\n";
    static_cast<void>(std::fputs(text.c_str(), stderr));
    std::abort();
}

}  // namespace tierline::detail
