#pragma once

// The materials of a draw list.

#include <array>
#include <cstdint>
#include <vector>

#include <tierline/draw_list.hpp>

#include "core/area.hpp"
#include "core/index_map.hpp"
#include "draw/materials/fixed_matrix.hpp"

namespace tierline::detail {

/// The low bits of a quad's `material`. Only art gets the palette and the matrix; all get the shader.
enum class MaterialUse : std::uint8_t {
    art,
    shadow,
    team,
    paint,  ///< The quad's colour is its tint, as that of a glyph is.
};
inline constexpr std::uint32_t material_use_bits = 3;

constexpr std::uint32_t material_for(std::uint32_t material, MaterialUse use) {
    return material != 0 ? (material & ~material_use_bits) | static_cast<std::uint32_t>(use) : 0;
}
constexpr MaterialUse use_of(std::uint32_t material) {
    return static_cast<MaterialUse>(material & material_use_bits);
}

/// A material as it was at one time. It names images by their numbers in the list.
struct ListedMaterial {
    std::uint32_t palette = no_index;  ///< One row of colours.
    int first = 0, shift = 0;          ///< The entry `first + i` shows the colour `(i + shift) % count`.
    FixedMatrix matrix{};
    /// Of the palette's colours, and of their alphas alone. Zero with no palette.
    std::uint64_t palette_hash = 0, alpha_hash = 0;

    // All is zero with no shader.
    Shader shader{};
    std::array<float, 8> parameters{};
    std::uint32_t second_image = no_index;
    float time = 0;
    Camera camera{};      ///< It gives the shader's `position`.
    Size picture_size{};  ///< Of the frame, if the quad shows a smaller copy of it.
};

/// Numbers a list's materials. Equal ones share a number.
class MaterialTable {
public:
    /// A quad's `material`, for art.
    [[nodiscard]] std::uint32_t add(ListedMaterial material);
    /// Null for none, and for a number that is not the table's.
    [[nodiscard]] const ListedMaterial* find(std::uint32_t material) const {
        return index_of(material) < all_.size() ? &all_[index_of(material)] : nullptr;
    }
    [[nodiscard]] static std::uint32_t index_of(std::uint32_t material) { return (material >> 2U) - 1; }
    [[nodiscard]] const std::vector<ListedMaterial>& all() const { return all_; }
    void clear() {
        all_.clear();
        by_hash_.clear();
    }

private:
    std::vector<ListedMaterial> all_;
    IndexMap by_hash_;
};

/// As `DrawList::use`, for a view with this camera.
[[nodiscard]] std::uint32_t list_material(DrawList& list, const Material& material, Duration time,
                                          const Camera& camera);
/// A quad's `material`, once it shows a smaller copy of a frame of this size.
[[nodiscard]] std::uint32_t material_of_copy(DrawList& list, std::uint32_t material, Size frame);
/// A quad's `material` in another list, in which the quad lies this many pixels further.
[[nodiscard]] std::uint32_t copy_material(const DrawList& from, std::uint32_t material, DrawList& to, Point moved);

}  // namespace tierline::detail
