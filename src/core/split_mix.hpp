#pragma once

// SplitMix64: a counter, scrambled. So any of its numbers can be had without those before it.

#include <cstdint>

#include "core/math.hpp"

namespace tierline::detail {

inline constexpr std::uint64_t split_mix_step = 0x9E3779B97F4A7C15;

constexpr std::uint64_t scrambled(std::uint64_t value) {
    value = (value ^ (value >> 30U)) * 0xBF58476D1CE4E5B9;
    value = (value ^ (value >> 27U)) * 0x94D049BB133111EB;
    return value ^ (value >> 31U);
}

inline float random_between(float low, float high, std::uint64_t bits) {
    return mixed(low, high, static_cast<float>(static_cast<int>(bits >> 40U)) * 0x1p-24F);
}

}  // namespace tierline::detail
