#pragma once

#include <cstddef>
#include <cstdint>

#include "scene/frame/composition.hpp"

namespace tierline::detail {

/// Appends a composition to a list: the items of its layers, and the veils between them.
class ViewWriter {
public:
    /// A rehearsal only fills the replay: when it ends, the list has the quads and markers that it had before.
    /// Any other writer takes the list over from an earlier pass of the view, if it holds one.
    ViewWriter(Composition& work, DrawList& list, bool is_rehearsal);
    ViewWriter(const ViewWriter&) = delete;
    ViewWriter& operator=(const ViewWriter&) = delete;
    ~ViewWriter();

    /// Starts a layer. Returns whether its items must be written as pieces.
    [[nodiscard]] bool begin_layer(Layer layer);
    [[nodiscard]] ListWriter& items() { return items_; }
    /// Writes the veils that come after the layer with this number, but no more than `most`. Returns their count.
    std::size_t write_veils(std::size_t over, std::size_t most = SIZE_MAX);

private:
    static DrawList& take_over(Composition& work, DrawList& list, bool is_rehearsal);
    void write(Veil veil);

    Composition& work_;
    DrawList& list_;
    bool is_rehearsal_;
    std::size_t quads_before_, markers_before_;
    ListWriter items_;
};

}  // namespace tierline::detail
