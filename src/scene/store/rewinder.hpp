#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "scene/store/scene_store.hpp"

namespace tierline::detail {

/// Puts the tasks of a scene's `History` back as they were at a moment of the last tick, for the time of one draw.
/// So no step of a draw has to know of births, ends or changes.
class Rewinder {
public:
    explicit Rewinder(SceneStore& scene) : scene_(scene), history_(scene.history_) {}

    /// Cost: the tasks of the history, and what hangs from them. Call `restore` even if it throws.
    void rewind(float moment);
    void restore() noexcept;

private:
    struct Moved {
        std::uint32_t slot;
        Vec3 at;
        Motion motion;
    };
    struct Tinted {
        std::uint32_t slot;
        Color tint;
    };

    /// Exchanges each task's clip, look and standing with those of the moment. A second call undoes the first.
    void swap_states() noexcept;
    void swap_standing(std::uint32_t index, History::Standing& standing) const noexcept;
    void set_own_tint(std::uint32_t slot, Color tint) const noexcept;
    void mark_unborn(bool absent) const noexcept;
    void show_lingering() const noexcept;

    /// Nothing if its row's plain motion tells.
    [[nodiscard]] std::optional<Vec3> way_point(std::uint32_t slot, int depth = 0) const;
    void find_moved(std::uint32_t slot);
    void move_all();

    SceneStore& scene_;
    History& history_;
    float moment_ = 1;  ///< 1 unless it is rewound.
    std::vector<Tinted> tinted_;
    std::vector<Moved> moved_;  ///< Where they are to show; once they do, where they really are.
    std::size_t placed_ = 0;    ///< How many of those have been moved.
};

}  // namespace tierline::detail
