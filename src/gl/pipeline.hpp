#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <tierline/triangles.hpp>

#include "gl/api.hpp"

namespace tierline::detail::gl {

/// A quad, or the part of it that one texture holds, as the shaders read it. The fragment shader works out each
/// pixel's place in the source as the reference renderer does, so clips, edges and filters owe nothing to how the
/// device rasterizes.
struct Instance {
    PackedRect bounds;                   ///< On the target.
    std::array<float, 2> start;          ///< The place in the source of the top-left pixel of the bounds.
    std::array<float, 4> steps;          ///< How it changes with each column, and with each row.
    PackedRect kept;                     ///< Pixels whose place is outside this are not drawn.
    std::array<std::int16_t, 4> source;  ///< Its left and top in the texture, its width and its height.
    Color tint;
    std::array<std::uint8_t, 4> sampling;  ///< The texture unit or `no_texture`, and 1 for a linear filter.

    static constexpr std::uint8_t no_texture = 255;

    [[nodiscard]] static Instance solid(PackedRect bounds, Color color);
    /// Shows an area of a texture that the pipeline drew into, pixel for pixel.
    [[nodiscard]] static Instance drawn_earlier(PackedRect bounds, PackedRect area, Size texture);
};

/// The objects that draw instances in one context. They are only names: `destroy` frees them.
/// All but `destroy` need a `GameState` to be in force.
class Pipeline {
public:
    static Result<Pipeline> create(const Api& gl);
    void destroy(const Api& gl) const;

    /// Where the list's row 0 goes: to the top of the picture, which is a framebuffer's last row, or to its first row,
    /// where an uploaded image has it.
    enum class TopRow : std::uint8_t { last, first };

    void bind(const Api& gl, Size target, TopRow top_row = TopRow::last) const;
    /// One draw call, after `bind`.
    static void draw(const Api& gl, std::span<const Instance> instances, std::span<const Name> textures,
                     BlendFactors blend);

private:
    Name program_ = 0, vertex_array_ = 0, buffer_ = 0, sampler_ = 0;
    int target_size_ = -1;
};

}  // namespace tierline::detail::gl
