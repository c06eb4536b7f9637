#pragma once

// What a palette and a colour matrix do to one pixel of an image. They come before the filter.

#include <cstddef>
#include <cstdint>
#include <span>

#include <tierline/draw_list.hpp>

#include "draw/materials/fixed_matrix.hpp"

namespace tierline::detail {

/// The palette and the matrix of one quad. It is valid while the quad's list does not change.
struct Recoloring {
    const std::uint16_t* entries = nullptr;  ///< Of all the image's pixels. Null unless a palette applies.
    std::span<const Color> colors{};
    int first = 0, shift = 0;
    const FixedMatrix* matrix = nullptr;
    /// Equal hashes give equal pixels, equal pixels before the matrix, or equal alphas. Zero if those do not change.
    std::uint64_t hash = 0, palette_hash = 0, alpha_hash = 0;

    /// The quad must have a source.
    [[nodiscard]] static Recoloring of(const Quad& quad, const DrawList& list) {
        if (quad.material == 0) return {};
        return of(quad.material, quad.texture != Quad::solid ? list.textures()[quad.texture].get() : nullptr, list);
    }
    /// `texture` is null for a solid quad.
    [[nodiscard]] TIERLINE_API static Recoloring of(std::uint32_t material, const Texture* texture,
                                                    const DrawList& list);
    explicit operator bool() const { return hash != 0; }

    /// `pixel` counts row after row in the image.
    [[nodiscard]] Color apply(Color own, std::ptrdiff_t pixel) const {
        if (entries != nullptr) {
            const auto place = static_cast<std::size_t>(entries[pixel] - first);
            if (place < colors.size()) own = colors[(place + static_cast<std::size_t>(shift)) % colors.size()];
        }
        return matrix != nullptr ? matrix->apply(own) : own;
    }
    /// A copy of a part of the image, with the new colours.
    [[nodiscard]] Bitmap apply(const Bitmap& image, PackedRect source) const;
};

}  // namespace tierline::detail
