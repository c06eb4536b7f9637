#include <tierline/random.hpp>

#include "core/split_mix.hpp"

namespace tierline {

std::uint64_t Random::bits() {
    state_ += detail::split_mix_step;
    return detail::scrambled(state_);
}

std::uint32_t Random::below(std::uint32_t count) {
    return static_cast<std::uint32_t>((bits() >> 32U) * count >> 32U);
}

float Random::between(float low, float high) {
    return detail::random_between(low, high, bits());
}

}  // namespace tierline
