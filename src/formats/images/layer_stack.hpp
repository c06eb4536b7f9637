#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tierline/formats/image_file.hpp>

#include "formats/document/load.hpp"
#include "formats/images/layer_blend.hpp"

namespace tierline::detail {

/// What a layer is in the game.
enum class LayerRole : std::uint8_t { hidden, body, team, shadow };

/// A layer or a group of an artist's picture.
struct ArtLayer {
    std::string name{};
    std::optional<std::size_t> group{};  ///< It comes earlier.
    /// Its place among those that it is blended with, from the bottom.
    int order = 0;
    bool visible = true;
    bool is_background = false;
    /// For a group: its layers are blended with each other first, and then with the rest as one.
    bool blends_alone = false;
    LayerBlend blend = LayerBlend::normal;
    std::uint8_t opacity = 255;
    LayerRole role = LayerRole::body;
};

enum class CelView : std::uint8_t {
    colors,   ///< Straight.
    marked,   ///< The team's palette entries are white, and the rest black.
    entries,  ///< An entry map.
};

/// What one layer shows in one frame.
struct ArtCel {
    std::size_t layer = 0;
    IntRect area{};
    std::uint8_t opacity = 255;
    int z_index = 0;  ///< It is drawn this many layers later.
    /// Of the area's size, or an empty entry map.
    std::function<Result<Bitmap>(CelView)> pixels{};
};

enum class ArtPass : std::uint8_t {
    body,    ///< With the team's layers in black.
    team,    ///< Those in grey, where no other layer covers them.
    marked,  ///< White where the team's palette entries show.
    shadow,
    entries,  ///< The body's entry map. A blend of two colours has no entry.
};

/// Gives each layer its role. With no `shown` names, the visible layers show. A name is a layer's own, or its path
/// with '/' after each group; a group's stands for its visible layers. Refuses a name that is no layer's.
Result<void> choose_layers(std::span<ArtLayer> layers, std::span<const std::string> shown,
                           std::span<const std::string> team, std::span<const std::string> shadow);

/// The part of the canvas that the cels of shown layers cover.
[[nodiscard]] IntRect area_of_cels(std::span<const ArtLayer> layers, std::span<const ArtCel> cels, Size canvas);

[[nodiscard]] inline Allowance blending_allowance() {
    return {2 * max_load_pixels, "pixels of layers to blend"};
}
/// The pixels that one call of `flatten` works on, at most.
[[nodiscard]] std::int64_t flattening_cost(std::span<const ArtLayer> layers, std::span<const ArtCel> cels,
                                           IntRect area);
/// The straight colours of an area of one frame.
Result<Bitmap> flatten(std::span<const ArtLayer> layers, std::span<const ArtCel> cels, IntRect area, ArtPass pass);

}  // namespace tierline::detail
