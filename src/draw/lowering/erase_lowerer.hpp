#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <tierline/draw_list.hpp>

namespace tierline::detail {

/// Rewrites a list without `Blend::erase`. Where quads erase others, all of those are drawn in memory, and two pictures
/// take their place: one multiplies the surface, and the other goes over it.
class EraseLowerer {
public:
    /// The list must have no targets and no materials. The result is the list itself, or valid until the next call.
    [[nodiscard]] const DrawList* lower(const DrawList& list, Status& status);
    /// Lets go of the last result.
    void begin() { lowered_.clear(); }

private:
    /// The quads show no texture of the game's own, and have no marker between them.
    Status add_stretch(std::span<const Quad> quads, const DrawList& list);
    void add_pictures(std::span<const Quad> quads, const DrawList& list, PackedRect region);
    void add(Quad quad, const DrawList& list);
    /// Its pixels are to be set.
    Image& take_picture(Size size);

    Assets assets_;
    DrawList lowered_;
    std::vector<Quad> quads_;
    std::vector<Image> pictures_;
    std::size_t pictures_used_ = 0;
};

}  // namespace tierline::detail
