#pragma once

namespace tierline::detail {

/// More fetches can be under way to the second-level cache than to the first, and they leave the first alone.
enum class Cache : unsigned char { first = 3, second = 2 };

/// Any address will do.
template <Cache Level = Cache::first>
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address, 0, static_cast<int>(Level));
    // Without this, g++ takes a function that only prefetches for one that does nothing, and drops its calls.
    __asm__ volatile("");
#endif
}

}  // namespace tierline::detail
