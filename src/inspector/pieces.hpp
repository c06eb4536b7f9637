#pragma once

#include <functional>

#include "scene/frame/composer.hpp"

namespace tierline::inspector {

/// Calls `visit(piece, layer)` on each piece of the scene's last draw, far to near. The fog's shade has no layer.
template <class Visit>
void for_each_piece(const detail::SceneStore& store, const Visit& visit) {
    const auto holds = [&](Layer layer, const detail::Item* item) {
        const std::vector<detail::Item>& items = store.composer().stage().layer(layer).items;
        return !std::less{}(item, items.data()) && std::less{}(item, items.data() + items.size());
    };
    Layer layer{1};
    for (const detail::Piece& piece : store.composer().pieces()) {
        const bool is_fog = piece.item->slot == detail::no_slot;
        while (!is_fog && !holds(layer, piece.item)) ++layer.number;
        visit(piece, is_fog ? Layer{} : layer);
    }
}

inline bool is_slice(const detail::Piece& piece) {
    return !piece.leftmost || piece.right != max_image_side;
}

}  // namespace tierline::inspector
