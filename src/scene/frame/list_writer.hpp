#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "scene/fog/shade_holes.hpp"
#include "scene/frame/ply_writer.hpp"
#include "scene/frame/stage.hpp"

namespace tierline::detail {

/// Appends one view's items to a list, in the order in which they are given, and notes how many of its first quads
/// are ground that a back end may keep.
class ListWriter {
public:
    ListWriter(const Stage& stage, ShadeHoles& holes, PlyWriter& plies, DrawList& list);

    /// Returns how many of them were spots that showed. There must be no holes, and no item that needs one, or plies.
    std::size_t write(const LayerItems& items, std::span<const std::uint32_t> order, Sort sort);
    /// The same for any items, and for slices.
    std::size_t write(const LayerItems& items, std::span<const Piece> pieces);
    void write(const Staged& run) { write(run, {}, false); }

    /// How many quads it has added.
    [[nodiscard]] std::size_t size() const { return list_.quads().size() - start_; }

private:
    template <bool NotesCalm>
    std::size_t write_items(const LayerItems& layer, std::span<const std::uint32_t> order);
    /// Of the quads from this one on.
    void note_calm(std::size_t first_quad);
    /// `darkens` is for the parts that lie in the shade's holes.
    void write(const Staged& run, const Piece& piece, bool darkens);
    void copy(std::span<const Quad> quads, const Piece& piece, bool darkens);

    const Stage& stage_;
    ShadeHoles& holes_;
    PlyWriter& plies_;
    DrawList& list_;
    std::size_t start_;
    std::size_t ground_ = 0;
};

}  // namespace tierline::detail
