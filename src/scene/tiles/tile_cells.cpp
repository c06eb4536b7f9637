#include "scene/tiles/tile_cells.hpp"

#include "core/index_map.hpp"

namespace tierline::detail {

TileCells::Block* TileCells::find(Key key) const {
    const auto found = by_key_.find(pair_key(key.second, key.first));
    return found != by_key_.end() ? found->second : nullptr;
}

TileCells::Block& TileCells::add(Key key) {
    const auto added = blocks_.try_emplace(key).first;
    OnExit undo{[&] { blocks_.erase(added); }};
    by_key_.emplace(pair_key(key.second, key.first), &added->second);
    undo.dismiss();
    return added->second;
}

TileRef TileCells::at(Turn turn) const {
    const Block* block = find(key_of(turn));
    return block != nullptr ? block->lines[within_block(turn.line)][within_block(turn.place)] : TileRef{};
}

void TileCells::set(Turn turn, TileRef tile) {
    const Key key = key_of(turn);
    auto& [last_key, block] = last_set_;
    if (key != last_key) last_set_ = {key, find(key)};
    if (block == nullptr && tile.index == 0) return;
    if (block == nullptr) block = &add(key);

    const TileRef old = std::exchange(block->lines[within_block(turn.line)][within_block(turn.place)], tile);
    if (old.index != 0) --counts_[size_class_of(old)];
    std::uint16_t& filled = block->filled[within_block(turn.line)];
    const unsigned bit = 1U << within_block(turn.place);
    if (tile.index != 0) {
        const std::size_t size_class = size_class_of(tile);
        ++counts_[size_class];
        block->size_class = std::max(block->size_class, static_cast<std::uint8_t>(size_class));
        filled = static_cast<std::uint16_t>(filled | bit);
        return;
    }
    filled = static_cast<std::uint16_t>(filled & ~bit);
    if (block->filled != decltype(block->filled){}) return;
    by_key_.erase(pair_key(key.second, key.first));
    blocks_.erase(key);
    block = nullptr;
}

}  // namespace tierline::detail
