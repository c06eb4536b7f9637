#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "scene/overlays/shade_map.hpp"

namespace tierline::detail {

/// Lets a raised picture have a shade of its own, under a shade that lies over the whole view. No order changes.
///
/// Where that picture is, the view's shade is drawn just before it, and gets a hole there. All that is drawn in a hole
/// after that is shaded on its own, in slices. Holes are made of small squares of pixels.
class ShadeHoles {
public:
    /// Starts a view with none. `shade` is the whole shade's quads. Both must last until the next call.
    void begin(const ShadeMap& map, std::span<const Quad> shade, PackedRect viewport);
    [[nodiscard]] bool empty() const { return !has_holes_; }
    /// Makes a hole around some pixels, and appends the shade for those parts of it that are new.
    void open(PackedRect pixels, std::vector<Quad>& quads);
    struct Part {
        PackedRect pixels;
        Color shade;  ///< Clear outside the holes.
    };
    /// Cuts the pixels of a picture at this height into parts. There are none if they touch no hole. Valid until the
    /// next call.
    [[nodiscard]] std::span<const Part> cut(PackedRect pixels, float height);
    /// Appends the shade for all that is outside the holes.
    void close(std::vector<Quad>& quads);

private:
    struct Run {
        int first = 0, end = 0;  ///< Columns of squares.
        bool in_hole = false;
        Color shade{};
        friend bool operator==(const Run&, const Run&) = default;
    };

    /// Calls `visit(pixels, run)` for rectangles that tile the squares which some pixels touch. Each lies wholly in or
    /// out of the holes; and with a `height`, those inside have one shade each.
    template <class Visit>
    void for_each_part(PackedRect pixels, std::optional<float> height, const Visit& visit);
    void keep(PackedRect hole);
    void find_runs(PackedRect squares, int row, std::optional<float> height);
    [[nodiscard]] PackedRect squares_of(PackedRect pixels) const;
    [[nodiscard]] std::size_t index_of(int column, int row) const;
    [[nodiscard]] bool touches_a_hole(PackedRect pixels) const;
    void add_shade_outside_holes(PackedRect pixels, std::vector<Quad>& quads);

    const ShadeMap* map_ = nullptr;
    std::span<const Quad> shade_;
    PackedRect viewport_;
    bool has_holes_ = false;
    std::vector<std::uint8_t> is_hole_;  ///< For each square, once there is a hole.
    std::vector<Run> runs_, runs_above_;
    std::vector<Part> parts_;
};

}  // namespace tierline::detail
