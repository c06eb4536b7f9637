#pragma once

#include <cstddef>
#include <cstdint>

#include "scene/frame/composition.hpp"

namespace tierline::detail {

/// Appends a composition to a list: the items of its layers, and the veils between them.
class ViewWriter {
public:
    ViewWriter(Composition& work, DrawList& list);

    /// Starts a layer. Returns whether its items must be written as pieces.
    [[nodiscard]] bool begin_layer(Layer layer);
    [[nodiscard]] ListWriter& items() { return items_; }
    /// Writes the marker and the veils that come after the layer with this number, but no more than `most`. Returns
    /// their count.
    std::size_t write_veils(std::size_t over, std::size_t most = SIZE_MAX);

private:
    void write(Veil veil);

    Composition& work_;
    DrawList& list_;
    ListWriter items_;
};

}  // namespace tierline::detail
