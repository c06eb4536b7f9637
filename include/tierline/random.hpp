#pragma once

#include <cstdint>

#include <tierline/detail/api.hpp>

namespace tierline {

/// A small seeded generator whose numbers are the same on every platform, which `<random>`'s distributions are not.
/// Not for secrets.
class TIERLINE_API Random {
public:
    explicit Random(std::uint64_t seed = 0) : state_(seed) {}

    /// 64 random bits.
    [[nodiscard]] std::uint64_t bits();
    /// From 0 to `count` - 1; 0 if `count` is 0.
    [[nodiscard]] std::uint32_t below(std::uint32_t count);
    /// Evenly spread from `low` to `high`.
    [[nodiscard]] float between(float low, float high);

private:
    std::uint64_t state_;
};

}  // namespace tierline
