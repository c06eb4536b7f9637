#pragma once

// The stock task that lights a view whose `ambient` is dark.

#include <cstdint>

#include <tierline/detail/api.hpp>
#include <tierline/effects.hpp>

namespace tierline {

struct LightStyle {
    /// What it adds at its brightest.
    Color color = white;
    /// In world units.
    float radius = 100;
    /// How wide a beam it casts. A full turn makes a point light.
    Angle cone = Angle::degrees(360);
    /// Cast in place of the cone, if it is set. See `Canvas::light`.
    Frame picture{};
    /// It is added to the heading of the sprite that the light hangs from or follows.
    Angle heading{};
    /// How much of its brightness it may lose, from 0 to 1, and how many times a second that changes.
    float flicker = 0, flicker_rate = 10;
    Duration lifetime = forever;
    /// It fades out over this much of the end of its lifetime.
    Duration fade{};
};

/// A point light, a cone or a lit picture. It has no update, and is never seen or picked itself.
///
///     scene.add(Light{{.color = Color::rgb(0xFFB060), .radius = 80, .flicker = 0.3F}}, {.parent = torch});
class TIERLINE_API Light {
public:
    /// Lights with the same seed and age flicker in step. A scene refuses a radius that is not finite.
    explicit Light(LightStyle style = {}, std::uint64_t seed = 0);

    [[nodiscard]] Duration lifetime() const { return style_.lifetime; }
    [[nodiscard]] Rect bounds(Projection projection) const;
    void draw(Canvas& canvas) const;

private:
    LightStyle style_;
    std::uint64_t seed_;
};

template <>
inline constexpr bool lingers<Light> = true;

}  // namespace tierline
