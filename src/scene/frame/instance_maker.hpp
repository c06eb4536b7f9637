#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/index_map.hpp"
#include "draw/list/instance_list.hpp"
#include "draw/list/quad_maker.hpp"
#include "scene/space/viewing.hpp"
#include "scene/world/records.hpp"
#include "scene/world/sprite_shape.hpp"

namespace tierline::detail {

/// How a view shows a task that has these options.
struct TaskCamera {
    TaskCamera(const Viewing& viewing, const Options& options)
        : camera(options.parallax != Vec2{1, 1} ? drawing_camera(*viewing.view, options.parallax) : viewing.camera),
          zoom(options.zooms ? viewing.view->zoom : 1),
          snaps(!options.zooms || (options.transform.screen != Axes{} && viewing.view->filter == Filter::nearest)) {}

    Camera camera;  ///< It gives the task's pixel.
    float zoom;     ///< Of its pictures.
    bool snaps;     ///< Its pixel is rounded.
};

/// For a task with no options.
inline InstanceStyle style_of(const Look& look, const Viewing& viewing, float zoom) {
    return {.camera = viewing.camera,
            .axes = Axes::of(look.scale * zoom, look.rotation),
            .offset = {look.offset.x * double{zoom}, look.offset.y * double{zoom}},
            .drop = look.altitude * rise_of(viewing.projection) * viewing.camera.zoom,
            .clip = viewing.clip,
            .blend = look.blend,
            .filter = look.filter.value_or(viewing.view->filter)};
}

/// Gives one view's instances the numbers that their styles, clips and textures have in its list.
class InstanceMaker {
public:
    struct Style {
        std::uint32_t number = 0;
        /// An instance that stands here is taken to show, and can be listed as it is. It is empty if none can.
        Edges inside{};
        float altitude = 0;  ///< Of the picture over its shadow.
    };

    explicit InstanceMaker(QuadMaker& quads) : quads_(quads) {}

    /// `pixels` are those that matter. With `needs_quads`, no instance can be listed as it is.
    void begin(const Viewing& viewing, const Area& pixels, bool needs_quads);
    /// Lets go of the materials.
    void end();

    /// For a look that sets no style, on a task that is not transformed.
    [[nodiscard]] const Style& plain_style() const { return plain_; }
    /// Valid until the next call. With no `look`, it is a plain one. `now` is on the task's clock.
    [[nodiscard]] const Style& style_for(const Options& options, const Look* look, Duration now) {
        if (options.has_material) [[unlikely]]
            return style_with_material(options, look, now);
        for (const Recent& recent : recent_) {
            if (recent.is_for(options, look)) return recent.style;
        }
        return add_recent(recent_[oldest_++ % recent_.size()], options, look, 0);
    }
    /// A quad's `material`.
    [[nodiscard]] std::uint32_t number_of(const Material& material, Duration now);
    /// It does not look for an equal one.
    [[nodiscard]] Style add(const InstanceStyle& style);
    [[nodiscard]] const InstanceStyle& operator[](std::uint32_t style) const { return list_->styles[style]; }

    /// Returns the clip's number, and has the list hold the images of the instance's frame.
    [[nodiscard]] TIERLINE_INLINE std::uint32_t use(const ClipData& clip, FrameCode frame) {
        const Known& known = known_[hash_of(clip.table.get(), known_bits)];
        return known.table == clip.table.get() ? known.number : use_images(clip, frame);
    }

private:
    /// Neighbours tend to have one style, or to take turns with two: a unit and its health bar.
    struct Recent {
        Axes family{};
        Vec2 parallax{};
        bool zooms = false, has_look = false, is_set = false;
        Look look{};
        Style style{};

        [[nodiscard]] bool is_for(const Options& options, const Look* other) const {
            return is_set && zooms == options.zooms && has_look == (other != nullptr) &&
                   same_bits(family, options.transform.screen) && same_bits(parallax, options.parallax) &&
                   (other == nullptr || same_style(look, *other));
        }
    };

    /// A clip whose images all have their numbers. The list holds its table, so no other can come to have that address.
    struct Known {
        const FrameTable* table = nullptr;
        std::uint32_t number = 0;
    };
    static constexpr unsigned known_bits = 10;

    /// A material that this view has listed, and the last style that had it.
    struct KnownMaterial {
        Material material{};
        std::uint64_t changes = 0;
        Duration now{};
        std::uint32_t number = 0;
        Recent recent{};
    };

    const Style& add_recent(Recent& recent, const Options& options, const Look* look, std::uint32_t material);
    const Style& style_with_material(const Options& options, const Look* look, Duration now);
    KnownMaterial& use(const Material& material, Duration now);
    std::uint32_t use_images(const ClipData& clip, FrameCode shown);

    QuadMaker& quads_;
    const Viewing* viewing_ = nullptr;
    Area pixels_;
    Edges inside_;
    bool needs_quads_ = false;
    InstanceList* list_ = nullptr;
    Style plain_;
    std::array<Recent, 2> recent_;
    std::size_t oldest_ = 0;
    std::vector<KnownMaterial> materials_;
    IndexMap material_numbers_;  ///< Into those, by address.
    IndexMap clip_numbers_;
    std::array<Known, 1U << known_bits> known_{};
};

}  // namespace tierline::detail
