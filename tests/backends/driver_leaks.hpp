#pragma once

#if defined(__SANITIZE_ADDRESS__)
#define TIERLINE_LEAK_CHECK
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define TIERLINE_LEAK_CHECK
#endif
#endif

#if defined(TIERLINE_LEAK_CHECK)
#include <sanitizer/lsan_interface.h>
#endif

namespace tierline::test {

/// Mesa never frees some of what it allocates as it starts. While one of these lives, nothing allocated counts as a
/// leak, so no code of ours may run.
#if defined(TIERLINE_LEAK_CHECK)
using DriverStart = __lsan::ScopedDisabler;
#else
struct DriverStart {};
#endif

}  // namespace tierline::test
