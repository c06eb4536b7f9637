#include <tierline/time.hpp>

#include <algorithm>
#include <cmath>

#include "core/math.hpp"

namespace tierline {

float to_seconds(Duration time) {
    return static_cast<float>(static_cast<double>(time.count()) * 1e-9);
}

Duration from_seconds(double seconds) {
    if (std::isnan(seconds)) return {};
    const auto limit = static_cast<double>(detail::longest_time.count());
    const double exact = std::clamp(seconds * 1e9, -limit, limit);
    // As std::llround, which is a library call.
    const auto whole = static_cast<std::int64_t>(exact);
    const Duration nearest{whole + static_cast<std::int64_t>(2 * (exact - static_cast<double>(whole)))};
    return std::clamp(nearest, -detail::longest_time, detail::longest_time);
}

FixedStep::FixedStep(Duration tick, int max_ticks)
    : tick_(std::clamp(tick, Duration{1}, detail::longest_time)), max_ticks_(std::max(max_ticks, 1)) {}

int FixedStep::advance(Duration elapsed) {
    const Duration owed = left_over_ + detail::clamp_time(elapsed);
    left_over_ = owed % tick_;
    return static_cast<int>(std::min<Duration::rep>(owed / tick_, max_ticks_));
}

float FixedStep::between_ticks() const {
    return static_cast<float>(static_cast<double>(left_over_.count()) / static_cast<double>(tick_.count()));
}

}  // namespace tierline
