// How far a sprite has come through its clip, at its own speed.

#include <algorithm>
#include <cstdlib>

#include "draw/assets/clip_data.hpp"
#include "scene/world/sprite_shape.hpp"

namespace tierline {
namespace {

/// A time of 0 or more, times a fraction. It saturates.
Duration scaled_time(Duration time, std::int64_t numerator, std::int64_t denominator, bool rounds_up) {
    const std::int64_t whole = time.count() / denominator;
    if (whole > detail::longest_time.count() / numerator) return detail::longest_time;
    const std::int64_t rest = time.count() % denominator * numerator + (rounds_up ? denominator - 1 : 0);
    return detail::clamp_time(Duration{whole * numerator + rest / denominator});
}

}  // namespace

Duration Sprite::clip_elapsed(Duration now) const {
    if (pace_ == full_pace) return now - started_;
    if (pace_ == 0) return started_;
    const Duration passed = pace_ > 0 ? now - started_ : started_ - now;
    const Duration way = scaled_time(std::chrono::abs(passed), std::abs(pace_), full_pace, false);
    if (passed >= Duration{}) return way;
    // It has run back past its start.
    const detail::ClipData* data = detail::ClipAccess::data(clip_);
    if (data == nullptr || data->length == Duration{} || !detail::repeats(play_)) return {};
    return (data->turn(play_) - way % data->turn(play_)) % data->turn(play_);
}

Duration detail::SpriteAccess::time_for(const Sprite& sprite, Duration way) {
    if (way <= Duration{}) return {};
    return sprite.pace_ == 0 ? never : scaled_time(way, full_pace, std::abs(sprite.pace_), true);
}

Duration detail::elapsed_at(const Sprite& sprite, Duration age) {
    if (SpriteAccess::pace(sprite) == SpriteAccess::full_pace) return age;
    Sprite trial = sprite;
    const Duration last = std::max(length_of_chain(sprite.clip()) - Duration{1}, Duration{});
    SpriteAccess::start(trial, {}, sprite.clip_speed() < 0 ? last : Duration{});
    return trial.clip_elapsed(age);
}

void detail::SpriteAccess::start(Sprite& sprite, Duration now, Duration elapsed) {
    if (sprite.pace_ == 0) {
        sprite.started_ = elapsed;
        return;
    }
    const Duration time = sprite.pace_ == full_pace ? elapsed : time_for(sprite, elapsed);
    sprite.started_ = std::clamp(sprite.pace_ > 0 ? now - time : now + time, -longest_time, longest_time);
}

}  // namespace tierline
