#pragma once

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#endif

namespace tierline::detail {

/// More fetches can be under way to the second-level cache than to the first, and they leave the first alone.
enum class Cache : unsigned char { first = 3, second = 2 };

/// Any address will do.
template <Cache Level = Cache::first>
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__wasm__)
    // It has no such instruction. With nothing here, the compiler also drops the work of finding the address.
#elif defined(__GNUC__) || defined(__clang__)
    __builtin_prefetch(address, 0, static_cast<int>(Level));
    // Without this, g++ takes a function that only prefetches for one that does nothing, and drops its calls.
    __asm__ volatile("");
#elif defined(_M_X64) || defined(_M_IX86)
    _mm_prefetch(static_cast<const char*>(address), Level == Cache::first ? _MM_HINT_T0 : _MM_HINT_T1);
#elif defined(_M_ARM64)
    __prefetch(address);
#endif
}

}  // namespace tierline::detail
