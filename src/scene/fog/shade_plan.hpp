#pragma once

#include <cstddef>

#include "draw/list/list_access.hpp"
#include "scene/fog/shade_holes.hpp"

namespace tierline::detail {

/// Where a draw puts its fog's shade, so that the passes of a view together give the picture of one draw.
class ShadePlan {
public:
    ShadePlan() = default;
    /// For a scene with this many layers.
    ShadePlan(const View& view, const void* scene, std::size_t layers);

    /// Whether it lies over all layers.
    [[nodiscard]] bool is_over_all() const { return shades_ && !over_; }
    [[nodiscard]] bool shades() const { return shades_; }
    /// Whether only the list can tell if another pass follows. It is then drawn with `end_in`.
    [[nodiscard]] bool can_be_taken_back() const { return can_be_taken_back_; }
    /// Whether it comes right after this layer; for none, after all.
    [[nodiscard]] bool follows(Layer layer) const { return shades_ && layer == over_; }

    /// If the list holds an earlier pass of the view, takes its shade back and keeps its holes.
    void continue_in(DrawList& list, ShadeHoles& holes);
    /// Appends the shade, so that a later pass can take it back.
    void end_in(DrawList& list, ShadeHoles& holes) const;

private:
    ListAccess::LastShade::Of of_;
    bool shades_ = false, can_be_taken_back_ = false;
    Layer over_{};
    std::size_t layers_ = 0;
    std::size_t lowest_ = max_layers + 1, highest_ = 0;  ///< Of the layers that the view shows.
};

}  // namespace tierline::detail
