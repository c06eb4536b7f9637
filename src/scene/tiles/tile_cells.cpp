#include "scene/tiles/tile_cells.hpp"

#include "core/index_map.hpp"

namespace tierline::detail {
namespace {

/// A bit for each cell that has a tile. It is written so that compilers vectorise it.
std::uint16_t filled_in(const std::array<TileRef, 16>& cells) {
    static constexpr std::array<std::uint32_t, 16> bits{1,   2,   4,    8,    16,   32,   64,    128,
                                                        256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    const auto index_bits = std::bit_cast<std::uint32_t>(TileRef{TileRef::max_index});
    const auto words = std::bit_cast<std::array<std::uint32_t, 16>>(cells);
    std::uint32_t filled = 0;
    TIERLINE_KEEP_LOOP
    for (std::size_t at = 0; at < words.size(); ++at) filled |= bits[at] & mask_of((words[at] & index_bits) != 0);
    return static_cast<std::uint16_t>(filled);
}

}  // namespace

TileCells::Block* TileCells::find(Key key) const {
    const auto found = by_key_.find(pair_key(key.second, key.first));
    return found != by_key_.end() ? found->second : nullptr;
}

TileCells::Block& TileCells::open(Key key) {
    if (key != last_set_.first) last_set_ = {key, find(key)};
    if (last_set_.second != nullptr) return *last_set_.second;
    const auto added = blocks_.try_emplace(key).first;
    OnExit undo{[&] { blocks_.erase(added); }};
    by_key_.emplace(pair_key(key.second, key.first), &added->second);
    undo.dismiss();
    ++counts_[0];
    last_set_.second = &added->second;
    return added->second;
}

void TileCells::close() {
    auto& [key, block] = last_set_;
    if (block->filled != decltype(block->filled){} || block->looks != nullptr) return;
    --counts_[block->size_class];
    by_key_.erase(pair_key(key.second, key.first));
    blocks_.erase(key);
    block = nullptr;
}

CellLook TileCells::look_at(Turn turn) const {
    const Block* block = find(key_of(turn));
    const CellLook* looks = block != nullptr ? block->looks_in(within_block(turn.line)) : nullptr;
    return looks != nullptr ? looks[within_block(turn.place)] : CellLook{};
}

void TileCells::set_look(Turn turn, const CellLook& look) {
    Block& block = open(key_of(turn));
    const OnExit tidy{[this] { close(); }};
    if (block.looks == nullptr) block.looks = std::make_unique<Looks>();
    const std::size_t line = within_block(turn.line);
    const unsigned bit = 1U << within_block(turn.place);
    block.looks->lines[line][within_block(turn.place)] = look;
    auto& used = block.looks->used;
    used[line] = static_cast<std::uint16_t>(look != CellLook{} ? used[line] | bit : used[line] & ~bit);
    if (used == decltype(Looks::used){}) block.looks.reset();
}

TileRef TileCells::at(Turn turn) const {
    const Block* block = find(key_of(turn));
    return block != nullptr ? block->lines[within_block(turn.line)][within_block(turn.place)] : TileRef{};
}

void TileCells::set(const GridGeometry& grid, IntRect area, std::span<const TileRef> tiles) {
    const auto index_of = [&](Turn turn) {
        const Cell cell = grid.cell_of(turn);
        return std::ptrdiff_t{cell.y - area.y} * area.width + (cell.x - area.x);
    };
    const std::ptrdiff_t stride = index_of({0, 1}) - index_of({0, 0});
    const Span lines = grid.lines_in(area);
    std::array<NewLine, block_side> band;
    for (int line = lines.first; line <= lines.last;) {
        const Turn first{line, 0};
        Span blocks{INT_MAX, INT_MIN};
        std::size_t count = 0;
        for (; line <= lines.last && line >> block_bits == first.line >> block_bits; ++line) {
            NewLine& own = band[count++] = {grid.places_in(line, area)};
            if (own.places.first > own.places.last) continue;
            own.first = tiles.data() + index_of({line, own.places.first});
            blocks = {std::min(blocks.first, own.places.first >> block_bits),
                      std::max(blocks.last, own.places.last >> block_bits)};
        }
        for (int block = blocks.first; block <= blocks.last; ++block)
            set_in_block({key_of(first).first, block}, within_block(first.line), {band.data(), count}, stride);
    }
}

void TileCells::set_in_block(Key key, std::size_t first_line, std::span<const NewLine> lines, std::ptrdiff_t stride) {
    Block& block = open(key);
    std::size_t size_class = block.size_class;
    const int start = key.second * block_side;
    for (std::size_t line = 0; line < lines.size(); ++line) {
        const auto& [places, first] = lines[line];
        const int from = std::max(places.first, start);
        const int count = std::min(places.last, start + block_side - 1) - from + 1;
        if (count <= 0) continue;
        std::array<TileRef, block_side>& cells = block.lines[first_line + line];
        const TileRef* tile = first + (from - places.first) * stride;
        if (count == block_side && stride == 1) {
            std::copy_n(tile, block_side, cells.begin());
        } else {
            for (int at = 0; at < count; ++at) cells[within_block(from + at)] = tile[at * stride];
        }
        block.filled[first_line + line] = filled_in(cells);
        for (int at = 0; !has_one_class_ && at < count; ++at)
            size_class = std::max(size_class, size_class_of(cells[within_block(from + at)]));
    }
    --counts_[std::exchange(block.size_class, static_cast<std::uint8_t>(size_class))];
    ++counts_[size_class];
    close();
}

}  // namespace tierline::detail
