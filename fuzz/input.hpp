#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <memory>
#include <string_view>

#include <fuzzer/FuzzedDataProvider.h>

#include <tierline/color.hpp>
#include <tierline/geometry.hpp>

namespace fuzz {

inline void check(bool promise) {
    if (!promise) std::abort();
}

/// Turns a fuzzer's bytes into arguments. Once they run out, it gives zeros.
class Input {
public:
    explicit Input(std::string_view bytes)
        : data_(reinterpret_cast<const std::uint8_t*>(std::to_address(bytes.begin())), bytes.size()) {}

    [[nodiscard]] bool more() { return data_.remaining_bytes() > 0; }
    int between(int low, int high) { return data_.ConsumeIntegralInRange(low, high); }
    bool one_in(int count) { return between(0, count - 1) == count - 1; }
    template <class Enum>
    Enum up_to(Enum last) {
        return static_cast<Enum>(between(0, static_cast<int>(last)));
    }

    /// Mostly a multiple of `step` near zero, but it may be any bits at all.
    float number(float step = 1) {
        using Limits = std::numeric_limits<float>;
        constexpr std::array edges{Limits::quiet_NaN(),
                                   Limits::infinity(),
                                   Limits::max(),
                                   Limits::denorm_min(),
                                   0x1p31F,
                                   0x1p20F,
                                   0x1p-10F,
                                   32768.0F};
        const int choice = between(0, 255);
        if (choice < 232) return static_cast<float>((choice + 116) % 232 - 116) * step;
        if (choice < 248) return edges[static_cast<std::size_t>(choice % 8)] * (choice < 240 ? 1.0F : -1.0F);
        return std::bit_cast<float>(data_.ConsumeIntegral<std::uint32_t>());
    }
    tierline::Vec2 pair(float step = 1) { return {number(step), number(step)}; }
    tierline::Vec3 point() { return {number(), number(), number(0.25F)}; }
    tierline::Color color() {
        return one_in(2) ? std::bit_cast<tierline::Color>(data_.ConsumeIntegral<std::uint32_t>()) : tierline::white;
    }

private:
    FuzzedDataProvider data_;
};

}  // namespace fuzz
