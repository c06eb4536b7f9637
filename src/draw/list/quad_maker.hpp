#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "draw/assets/image_data.hpp"
#include "draw/copies/frame_copies.hpp"
#include "draw/list/instance.hpp"

namespace tierline::detail {

// Filters for the stock tasks alone. As `Filter::mipmap` does, they become nearest or linear when a quad is made.
/// Mipmap, for tiles that meet along clear pixels; see `FrameCopies::smooth`.
inline constexpr Filter mipmap_with_edges{0xFD};
/// Linear or `pixel_art`, for a frame whose outermost pixels repeat those of its neighbours. They are read, but clipped
/// away, so the frames show as one picture.
inline constexpr Filter linear_inside_rim{0xFE}, pixel_art_inside_rim{0xFF};
constexpr Filter inside_rim(Filter filter) {
    return filter == Filter::pixel_art ? pixel_art_inside_rim : linear_inside_rim;
}

/// A sink for `QuadMaker` that keeps the quads which touch an area.
struct QuadSink {
    Area wanted;
    std::vector<Quad>& quads;

    [[nodiscard]] bool wants(const Area& pixels) const { return wanted.overlaps(pixels); }
    Quad& add() { return quads.emplace_back(); }
};

/// Makes plain quads for one list, and hands them to a sink. A sink has `bool wants(const Area& pixels)`, which is
/// asked with the bounds of each quad, and `Quad& add()`, which gives a new quad if it said yes.
class QuadMaker {
public:
    /// The quads name their textures as `list` does.
    void begin(DrawList& list, Assets& assets, PackedRect clip, float zoom = 1) {
        copies_.begin(assets, zoom);
        list_ = &list;
        clip_ = clip;
        known_ = {};
    }

    [[nodiscard]] DrawList& list() const { return *list_; }
    [[nodiscard]] PackedRect clip() const { return clip_; }
    [[nodiscard]] FrameCopies& copies() { return copies_; }

    /// Puts the cel's pivot on the pixel `at`.
    template <class Sink>
    TIERLINE_INLINE void add_picture(const Cel& cel, const Image& image, Point at, const Axes& axes, Paint paint,
                                     Sink& sink) {
        const Point pivot = pivot_of(cel, axes);
        const Point corner{at.x - pivot.x, at.y - pivot.y};
        if (paint.tint == Color{} || !sink.wants(extent_of(cel.size, axes).moved_by(corner))) return;
        Quad& quad = sink.add();
        fill_quad(quad, corner, axes, cel.source, clip_, paint);
        finish(quad, image);
    }
    /// Gives a quad its texture, and a filter that back ends have. Returns whether it may then still be moved.
    TIERLINE_INLINE bool finish(Quad& quad, const Image& image) {
        if (quad.filter >= Filter::mipmap) [[unlikely]]
            return settle_filter(quad, image);
        quad.texture = number_of(image);
        return true;
    }
    template <class Sink>
    TIERLINE_INLINE void add_picture(const Frame& frame, Point at, const Axes& axes, Paint paint, Sink& sink) {
        if (!is_blank(frame)) add_picture(Cel{frame}, frame.image, at, axes, paint, sink);
    }

    template <class Sink>
    void add_solid(Point corner, const Axes& axes, Size size, Paint paint, Sink& sink) const {
        if (size.width <= 0 || size.height <= 0 || paint.tint == Color{}) return;
        const Area extent = extent_of({static_cast<float>(size.width), static_cast<float>(size.height)}, axes);
        if (!sink.wants(extent.moved_by(corner))) return;
        fill_quad(sink.add(), corner, axes, PackedRect::of({0, 0, size.width, size.height}), clip_,
                  {paint.tint, paint.blend, Filter::nearest, paint.material});
    }

    std::uint32_t number_of(const Image& image) {
        const Texture* texture = ImageAccess::data(image)->current.get();
        Known& known = known_[hash_of(texture, known_bits)];
        if (known.texture != texture) [[unlikely]]
            known = {texture, list_->use(image)};
        return known.number;
    }

private:
    bool settle_filter(Quad& quad, const Image& image);

    static constexpr unsigned known_bits = 7;
    struct Known {
        const Texture* texture = nullptr;
        std::uint32_t number = 0;
    };

    FrameCopies copies_;
    DrawList* list_ = nullptr;
    PackedRect clip_;
    std::array<Known, 1U << known_bits> known_{};
};

}  // namespace tierline::detail
