#pragma once

// The arithmetic from a picture's place to its quad. It is all inline, since a crowd's frame is mostly this.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include <tierline/sprite.hpp>

#include "draw/assets/clip_data.hpp"
#include "draw/assets/image_data.hpp"
#include "scene/frame/viewing.hpp"

namespace tierline::detail {

/// Where one source pixel's sides go on screen.
struct Axes {
    Vec2 across, down;

    [[nodiscard]] Axes scaled(float factor) const { return {across * factor, down * factor}; }
};

struct Paint {
    Color tint = white;
    Blend blend = Blend::normal;
    Filter filter = Filter::nearest;
};

/// Which of a clip's pictures a quad shows.
enum class Role : std::uint8_t { shadow, body, team };

/// A clip at one moment, in one place.
struct Pose {
    const ClipData& clip;
    Duration elapsed;
    Play play;
    const Look& look;
    Point origin;  ///< The pixel from which the look's offset counts.
    Color tint;
};

/// Makes one view's quads, and hands them to a sink. A sink has `bool wants(const Area& pixels)`, which is asked with
/// the bounds of each quad, and `void add(const Quad&)`, which is called if it said yes.
class QuadMaker {
public:
    /// The quads name their textures as `list` does.
    void begin(const Viewing& viewing, DrawList& list) {
        viewing_ = viewing;
        zoom_ = viewing.view->zoom;
        filter_ = viewing.view->filter;
        // In an isometric scene the world's +x axis runs 45 degrees clockwise from screen right.
        heading_of_x_ = viewing.projection.is_isometric() ? 45.F : 0.F;
        list_ = &list;
        known_ = {};
    }

    [[nodiscard]] const Viewing& viewing() const { return viewing_; }
    [[nodiscard]] Paint paint(Color tint, Blend blend, std::optional<Filter> filter = {}) const {
        return {tint, blend, filter.value_or(filter_)};
    }

    [[nodiscard]] Axes axes_of(const Look& look) const {
        const Vec2 scale = look.scale * zoom_;
        if (look.rotation == Angle{}) [[likely]]
            return {{scale.x, 0}, {0, scale.y}};
        const Vec2 turn = look.rotation.direction();
        return {turn * scale.x, Vec2{-turn.y, turn.x} * scale.y};
    }

    /// Puts the point `pivot` of the frame's source on the pixel `at`.
    template <class Sink>
    [[gnu::always_inline]] void add_picture(const Frame& frame, Vec2 pivot, Point at, Axes axes, Paint paint,
                                            Sink& sink) {
        const IntRect source = frame.source;
        if (source.empty() || !frame.image || paint.tint == Color{}) return;
        const Transform transform{at.x - (double{pivot.x} * axes.across.x + double{pivot.y} * axes.down.x),
                                  at.y - (double{pivot.x} * axes.across.y + double{pivot.y} * axes.down.y), axes.across,
                                  axes.down};
        if (!sink.wants(bounds_of(transform, {source.width, source.height}))) return;
        sink.add(
            {transform, packed(source), viewing_.clip, number_of(frame.image), paint.tint, paint.blend, paint.filter});
    }

    template <class Sink>
    void add_solid(Point corner, Axes axes, Size size, Paint paint, Sink& sink) const {
        const Transform transform{corner.x, corner.y, axes.across, axes.down};
        if (size.width <= 0 || size.height <= 0 || paint.tint == Color{} || !sink.wants(bounds_of(transform, size)))
            return;
        sink.add({transform, PackedRect::of({0, 0, size.width, size.height}), viewing_.clip, Quad::solid, paint.tint,
                  paint.blend});
    }

    /// Calls `add(role, frame, at, axes, paint)` for each picture of a clip, far to near.
    template <class Add>
    [[gnu::always_inline]] void for_each_picture(const Pose& pose, const Add& add) const {
        const auto& [clip, elapsed, play, look, origin, tint] = pose;
        const std::size_t index = clip.frame_at(elapsed, play);
        const Facing facing = clip.facing_at(look.heading.in_degrees() + heading_of_x_);
        Axes axes = axes_of(look);
        if (facing.mirrored) axes.across = axes.across * -1;
        const double zoom = viewing_.lens.zoom;
        const Point at{origin.x + look.offset.x * zoom, origin.y + look.offset.y * zoom};
        const Filter filter = look.filter.value_or(filter_);

        const auto add_from = [&](Role role, const Track& track, Point where, Color color, Blend blend) {
            const Frame& frame = track.at(facing.index, index);
            add(role, frame, where, axes.scaled(frame.scale), Paint{color, blend, filter});
        };
        if (!clip.shadow.empty()) {
            const double drop = look.altitude * rise_of(viewing_.projection) * zoom;
            add_from(Role::shadow, clip.shadow, {at.x, at.y + drop}, tint, Blend::normal);
        }
        add_from(Role::body, clip.body, at, tint, look.blend);
        if (!clip.team.empty())
            add_from(Role::team, clip.team, at, tint == white ? look.team : look.team * tint, Blend::additive);
    }

private:
    [[gnu::always_inline]] static Area bounds_of(const Transform& transform, Size size) {
        const Vec2 wide = transform.across * static_cast<float>(size.width);
        const Vec2 tall = transform.down * static_cast<float>(size.height);
        return {transform.x + (std::min(wide.x, 0.F) + std::min(tall.x, 0.F)),
                transform.y + (std::min(wide.y, 0.F) + std::min(tall.y, 0.F)),
                transform.x + (std::max(wide.x, 0.F) + std::max(tall.x, 0.F)),
                transform.y + (std::max(wide.y, 0.F) + std::max(tall.y, 0.F))};
    }

    /// A source that lies outside any image still does.
    static PackedRect packed(IntRect source) {
        const std::int64_t right = std::int64_t{source.x} + source.width;
        const std::int64_t bottom = std::int64_t{source.y} + source.height;
        const auto narrow = [](std::int64_t edge) { return static_cast<std::int16_t>(edge); };
        if (static_cast<std::uint64_t>(source.x | source.y | right | bottom) <= max_image_side) [[likely]] {
            return {narrow(source.x), narrow(source.y), narrow(right), narrow(bottom)};
        }
        const auto bounded = [&](std::int64_t edge) {
            return narrow(std::clamp<std::int64_t>(edge, -1, max_image_side));
        };
        return {bounded(source.x), bounded(source.y), bounded(right), bounded(bottom)};
    }

    std::uint32_t number_of(const Image& image) {
        const Texture* texture = ImageAccess::data(image)->current.get();
        Known& known = known_[texture->id % known_.size()];
        if (known.texture != texture) [[unlikely]]
            known = {texture, list_->use(image)};
        return known.number;
    }

    struct Known {
        const Texture* texture = nullptr;
        std::uint32_t number = 0;
    };

    Viewing viewing_;
    float zoom_ = 1, heading_of_x_ = 0;
    Filter filter_ = Filter::nearest;
    DrawList* list_ = nullptr;
    std::array<Known, 32> known_{};
};

}  // namespace tierline::detail
