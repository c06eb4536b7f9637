#include <tierline/result.hpp>

#include <cstdio>
#include <cstdlib>

namespace tierline::detail {

void abort_with(const Error& error) {
    std::fprintf(stderr, "tierline: a Result was used that has no value: %s\n", error.message.c_str());
    std::abort();
}

}  // namespace tierline::detail
