#pragma once

#include <bit>
#include <cstdint>

#include <tierline/sorter.hpp>

namespace tierline::detail {

/// An integer that orders as the float does, with -0 equal to 0. The float must not be a NaN.
/// Negating, not inverting, keeps the low zeros of round numbers, which the sorter then skips.
inline std::uint32_t depth_bits(float depth) {
    constexpr std::uint32_t sign = 0x80000000;
    const auto bits = std::bit_cast<std::uint32_t>(depth);
    // With no branch: a view around the origin has as many of either sign.
    const std::uint32_t if_negative = 0 - (bits >> 31U);
    return sign + (((bits & ~sign) ^ if_negative) - if_negative);
}

inline float depth_from_bits(std::uint32_t bits) {
    constexpr std::uint32_t sign = 0x80000000;
    return std::bit_cast<float>(bits >= sign ? bits - sign : (sign - bits) | sign);
}

inline DepthKey layered_key(std::int16_t layer, std::uint32_t bits) {
    return static_cast<DepthKey>(layer + 0x8000) << 32U | bits;
}

}  // namespace tierline::detail
