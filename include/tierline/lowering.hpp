#pragma once

#include <memory>

#include <tierline/detail/api.hpp>
#include <tierline/draw_list.hpp>
#include <tierline/status.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

/// Rewrites lists for a back end that knows no targets, `Blend::erase` or `Filter::mipmap`.
/// Keep one for each back end: it holds the targets' pixels between frames.
///
///     my_back_end.draw(lowering.lower(list));
class TIERLINE_API Lowering {
public:
    Lowering();
    Lowering(Lowering&& other) noexcept;
    Lowering& operator=(Lowering&& other) noexcept;
    ~Lowering();

    /// Gives a list with the same quads and markers, in which each target is an image with pixels and `mipmap` is
    /// `linear`. It is `list` itself if that has nothing to rewrite, and otherwise valid until the next call.
    ///
    /// The picture is the same, but for `erase` in `list` itself. No other blend can lower alpha, so such a quad paints
    /// black: it leaves the same colours, but no hole. Inside a target, `erase` is exact.
    /// Cost: O(quads), and each new revision of a target is drawn pixel by pixel on the calling thread. A steady frame
    /// allocates nothing.
    [[nodiscard]] const DrawList& lower(const DrawList& list);
    /// The result could outlive a temporary list.
    const DrawList& lower(const DrawList&& list) = delete;

    /// Of the last `lower`: `unsupported` if a target shows a texture of the game's own, which is then left out of it.
    [[nodiscard]] Status status() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
