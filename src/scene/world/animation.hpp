#pragma once

#include <cstdint>
#include <optional>

#include "scene/world/records.hpp"

namespace tierline::detail {

class World;

/// How far tasks have come: their clips, ages and lifetimes. The calls that return a Status are those of Scene.
class Animation {
public:
    Animation(World& world, Records& records) : world_(world), records_(records) {}

    /// Starts a task's clip and lifetime. Its timers must have been reserved.
    void add(std::uint32_t slot, Duration age, Duration lifetime) noexcept;
    /// Moves a task's scripts on by `ahead`, and calls its `on_aged`.
    void tell_aged(TaskId task, Duration age, Duration ahead);
    /// `jump` is how much more its new clock reads than the old one.
    void note_new_clock(std::uint32_t slot, Duration jump) const noexcept;

    /// Times a task by the new length of its clip.
    void follow_reload(std::uint32_t slot);

    [[nodiscard]] Duration now(std::uint32_t slot) const;
    [[nodiscard]] Duration age(std::uint32_t slot) const;
    Status set_age(TaskId task, Duration age);
    Status finish_in(TaskId task, Duration time);

    /// Has a live sprite play a clip. With no `elapsed`, it starts at whichever end its speed leads from.
    void play(std::uint32_t slot, Sprite& sprite, const Clip& clip, Play how, std::optional<Duration> elapsed);
    void set_pace(std::uint32_t slot, Sprite& sprite, std::int16_t pace);

private:
    enum Timer : std::uint8_t { clip_timer, lifetime_timer };

    void start_clip(std::uint32_t slot, Sprite& sprite, Duration elapsed, bool had_timer) noexcept;

    World& world_;
    Records& records_;
};

}  // namespace tierline::detail
