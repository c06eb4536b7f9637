#pragma once

#include <memory>

#include <tierline/detail/api.hpp>
#include <tierline/draw_list.hpp>
#include <tierline/status.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

/// Rewrites lists for a back end that knows no targets, materials or `Blend::erase`, and only the nearest and linear
/// filters. Keep one for each back end: it holds the targets' pixels between frames.
///
///     my_back_end.draw(lowering.lower(list));
class TIERLINE_API Lowering {
public:
    Lowering();
    Lowering(Lowering&& other) noexcept;
    Lowering& operator=(Lowering&& other) noexcept;
    ~Lowering();

    /// Gives a list with the same picture and markers. It is `list` itself if that has nothing to rewrite, and
    /// otherwise valid until the next call. Shaders are left out, and `Filter::pixel_art` is only approximated. An
    /// erasing quad cannot lower the alpha of what was drawn before the list or the last marker: that turns black.
    /// Cost: O(quads). Each new revision of a target, each frame in new colours and each erased area is drawn pixel by
    /// pixel on the calling thread. A steady frame allocates nothing.
    [[nodiscard]] const DrawList& lower(const DrawList& list);
    /// The result could outlive a temporary list.
    const DrawList& lower(const DrawList&& list) = delete;

    /// Of the last `lower`: `unsupported` if it left out a shader, or a texture of the game's own that a target shows.
    [[nodiscard]] Status status() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
