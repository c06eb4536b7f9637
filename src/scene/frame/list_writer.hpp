#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "scene/frame/overlay_writer.hpp"

namespace tierline::detail {

/// Appends one view's items to a list, in the order in which they are given. It notes which of them are static, and how
/// many of the first are a background that a back end may cache.
class ListWriter {
public:
    ListWriter(const Stage& stage, OverlayWriter& overlays);

    void write(const LayerItems& items, std::span<const std::uint32_t> order);
    void write(const LayerItems& items, std::span<const Slice> order);

    /// How many quads it has added.
    [[nodiscard]] std::size_t size() const { return ListAccess::size(list_) - start_; }

private:
    /// A step is an item's index, or a slice.
    template <class Step>
    void write_items(const LayerItems& items, std::span<const Step> order);
    /// Lists items as they are, up to the first that needs more. Returns how many.
    template <class Step>
    std::size_t write_plain(const LayerItems& items, std::span<const Step> order);
    [[nodiscard]] bool is_retouched(std::span<const Entry> entries) const;
    void write(const QuadRun& run);
    void note_static(std::size_t first_quad, std::size_t end_quad);

    const Stage& stage_;
    OverlayWriter& overlays_;
    DrawList& list_;
    std::size_t start_;
    std::size_t background_ = 0;
    bool notes_static_ = false;
};

}  // namespace tierline::detail
