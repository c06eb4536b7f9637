#include <tierline/random.hpp>

#include <tierline/geometry.hpp>

namespace tierline {

// SplitMix64: a counter, scrambled.
std::uint64_t Random::bits() {
    state_ += 0x9E3779B97F4A7C15;
    std::uint64_t value = (state_ ^ (state_ >> 30U)) * 0xBF58476D1CE4E5B9;
    value = (value ^ (value >> 27U)) * 0x94D049BB133111EB;
    return value ^ (value >> 31U);
}

std::uint32_t Random::below(std::uint32_t count) {
    return static_cast<std::uint32_t>((bits() >> 32U) * count >> 32U);
}

float Random::between(float low, float high) {
    return mix(low, high, static_cast<float>(bits() >> 40U) * 0x1p-24F);
}

}  // namespace tierline
