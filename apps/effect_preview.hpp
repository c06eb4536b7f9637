#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <tierline/effect.hpp>

namespace tierline::app {

struct EffectPreviewOptions {
    bool isometric = false;
    std::uint64_t seed = 0;
    /// From the bottom up. The effect's own layer is the one named "effect". Empty: a guess.
    std::vector<std::string> layers;
    /// Unset: dusk if the effect has a light, and otherwise day.
    std::optional<std::string> light;
};

/// Plays an effect in a loop. If it needs a target, a plain figure stands there; if it has a trail, it moves.
class EffectPreview {
public:
    /// The scene must have no layers, and outlive this. Throws if the options lack a layer that the effect names.
    EffectPreview(Scene& scene, Effect effect, const EffectPreviewOptions& options);

    /// Goes on by this time, and starts again after the end.
    void advance(Duration time);
    /// The scene is then as it would be after playing until that age.
    void seek(Duration age);

    [[nodiscard]] Duration age() const { return age_; }
    /// Of one loop.
    [[nodiscard]] Duration length() const { return length_; }
    /// All that a loop shows, in projected units.
    [[nodiscard]] Rect canvas() const { return canvas_; }
    [[nodiscard]] Color ambient() const { return ambient_; }

private:
    void restart();
    void play_until(Duration age);
    void measure();

    Scene& scene_;
    Effect effect_;
    std::uint64_t seed_;
    bool has_target_ = false, has_far_target_ = false, moves_ = false;
    Layer own_layer_;
    Frame figure_;
    TaskId playing_;
    Duration age_{}, length_{};
    Rect canvas_;
    Color ambient_ = white;
};

}  // namespace tierline::app
