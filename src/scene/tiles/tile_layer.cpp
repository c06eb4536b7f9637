#include <tierline/tile_layer.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "scene/frame/stage.hpp"
#include "scene/tiles/grid_geometry.hpp"

namespace tierline {

using detail::Point;

namespace {

constexpr int block_bits = 4;
constexpr int block_side = 1 << block_bits;

struct TileBlock {
    Cell first;
    std::array<std::array<TileRef, block_side>, block_side> rows{};

    [[nodiscard]] TileRef& at(Cell cell) {
        return rows[static_cast<std::size_t>(cell.y - first.y)][static_cast<std::size_t>(cell.x - first.x)];
    }
};

bool within_limit(std::int64_t x, std::int64_t y) {
    return std::abs(x) <= max_cell_distance && std::abs(y) <= max_cell_distance;
}

Vec2 drawn_size(const Tile& tile, const Frame& frame) {
    if (tile.size != Vec2{}) return tile.size;
    return Vec2{static_cast<float>(frame.source.width), static_cast<float>(frame.source.height)} * frame.scale;
}

/// Where a picture's own x and y axes point.
detail::Axes flipped_axes(TileRef ref, bool hexagonal) {
    detail::Axes axes{{1, 0}, {0, 1}};
    if (ref.transpose && !hexagonal) std::swap(axes.across, axes.down);
    const int turn = hexagonal ? (ref.transpose ? 60 : 0) + (ref.turn_120 ? 120 : 0) : 0;
    for (Vec2* axis : {&axes.across, &axes.down}) {
        if (ref.mirror_x) axis->x = 0 - axis->x;
        if (ref.mirror_y) axis->y = 0 - axis->y;
        if (turn == 0) continue;
        const Vec2 by = Angle::degrees(static_cast<float>(turn)).direction();
        *axis = by * axis->x + Vec2{-by.y, by.x} * axis->y;
    }
    return axes;
}

}  // namespace

struct TileSet::Data {
    std::vector<Tile> tiles;
    /// What any tile can cover, however it is flipped, from the bottom-left corner of its cell.
    detail::Edges reach;
    /// How much further a tile that is turned about its centre can reach.
    float overhang_when_turned = 0;
};

TileSet::TileSet(std::vector<Tile> tiles) {
    Data data{std::move(tiles), {}};
    for (const Tile& tile : data.tiles) {
        for (std::size_t index = 0; index < tile.clip.frame_count(); ++index) {
            const Vec2 size = drawn_size(tile, tile.clip.frame(index));
            for (const Vec2 corner : {Vec2{}, Vec2{size.x, -size.y}, Vec2{size.y, -size.x}}) {
                data.reach.add(tile.offset + corner);
            }
            data.overhang_when_turned = std::max(data.overhang_when_turned, length(size) / 2);
        }
    }
    data_ = std::make_shared<const Data>(std::move(data));
}

std::span<const Tile> TileSet::tiles() const {
    return data_ ? std::span{data_->tiles} : std::span<const Tile>{};
}

struct TileLayer::Impl {
    TileGrid grid;
    detail::GridGeometry geometry;
    TileSet tiles;
    TileLayerOptions options;
    detail::IndexMap block_at{};
    std::vector<std::unique_ptr<TileBlock>> blocks{};

    [[nodiscard]] TileBlock* find_block(Cell cell) const {
        const std::uint32_t index = block_at.find(detail::pair_key(cell.x >> block_bits, cell.y >> block_bits));
        return index == detail::no_index ? nullptr : blocks[index].get();
    }

    /// Sets cells that lie side by side in one block.
    void set_run(Cell first, std::span<const TileRef> run) {
        TileBlock* block = find_block(first);
        if (block == nullptr) {
            if (std::ranges::all_of(run, [](TileRef ref) { return ref.index == 0; })) return;
            const Cell place{first.x >> block_bits, first.y >> block_bits};
            block_at.reserve_more(1);
            block = blocks.emplace_back(std::make_unique<TileBlock>()).get();
            block->first = {place.x * block_side, place.y * block_side};
            block_at.set(detail::pair_key(place.x, place.y), static_cast<std::uint32_t>(blocks.size() - 1));
        }
        std::ranges::copy(run, &block->at(first));
    }

    /// Lists the filled cells whose tiles may show, each with its place in the order of drawing.
    void find_cells(detail::Stage& stage, detail::Edges reach) const {
        reach.top += static_cast<float>(geometry.height());
        reach.bottom += static_cast<float>(geometry.height());
        const detail::Area corners = stage.task_lens().to_projected(stage.pixels()).touched_from(reach);
        const detail::KeyRange range = geometry.cells_with_corner_in(corners);
        stage.tiles.clear();
        stage.tile_keys.clear();
        const auto search = [&](std::uint32_t index) {
            TileBlock& block = *blocks[index];
            const Cell last{std::min(block.first.x + block_side - 1, range.right),
                            std::min(block.first.y + block_side - 1, range.bottom)};
            for (int y = std::max(block.first.y, range.top); y <= last.y; ++y) {
                for (int x = std::max(block.first.x, range.left); x <= last.x; ++x) {
                    const TileRef ref = block.at({x, y});
                    if (ref.index == 0 || !corners.contains(geometry.corner({x, y}))) continue;
                    stage.tiles.push_back({{x, y}, ref});
                    stage.tile_keys.push_back(geometry.draw_rank({x, y}, range));
                }
            }
        };
        block_at.for_each_within(
            {range.left >> block_bits, range.top >> block_bits, range.right >> block_bits, range.bottom >> block_bits},
            search);
    }

    void begin_tall_tile(detail::Stage& stage, const Tile& tile, TileRef ref, Point sort_point, float height) const {
        const Projection projection = stage.scene().projection();
        const auto half = static_cast<float>(geometry.width() / 4);
        const float top = std::max(height - tile.offset.y - static_cast<float>(geometry.height()), 0.0F);
        Box box = tile.box.value_or(Box{{-half, -half, 0}, {half, half, top / detail::rise_of(projection)}});
        if (ref.mirror_x) box = {{box.min.y, box.min.x, box.min.z}, {box.max.y, box.max.x, box.max.z}};
        const Projected point{static_cast<float>(sort_point.x), static_cast<float>(sort_point.y)};
        stage.begin_part(stage.position() + projection.unproject(point), box);
    }

    void draw_tile(detail::Stage& stage, Cell cell, TileRef ref, const Tile& tile, const Frame& frame,
                   const detail::Paint& paint) const {
        const bool hexagonal = grid.shape == TileGrid::Shape::hexagonal;
        const Vec2 size = drawn_size(tile, frame);
        const Vec2 outline = ref.transpose && !hexagonal ? Vec2{size.y, size.x} : size;
        const Point corner = geometry.corner(cell);
        const Point centre{corner.x + tile.offset.x + outline.x / 2.0,
                           corner.y + geometry.height() + tile.offset.y - outline.y / 2.0};
        const auto [across, down] = flipped_axes(ref, hexagonal);
        if (options.tall) {
            const double rise = grid.shape == TileGrid::Shape::orthogonal ? 0 : geometry.height() / 2;
            Point sort_point{corner.x + geometry.width() / 2, corner.y + geometry.height() - rise};
            if (tile.sort_point) {
                const Vec2 own = *tile.sort_point - size * 0.5F;
                const Vec2 flipped = across * own.x + down * own.y;
                sort_point = {centre.x + flipped.x, centre.y + flipped.y};
            }
            begin_tall_tile(stage, tile, ref, sort_point, outline.y);
        }
        const Vec2 source{static_cast<float>(frame.source.width), static_cast<float>(frame.source.height)};
        const float zoom = stage.view().zoom;
        stage.add_picture(frame, source * 0.5F, stage.task_lens().to_pixel(centre),
                          {across * (size.x / source.x * zoom), down * (size.y / source.y * zoom)}, paint);
    }
};

TileLayer::TileLayer(const TileGrid& grid, TileSet tiles, const TileLayerOptions& options)
    : impl_(std::make_unique<Impl>(Impl{grid, detail::GridGeometry{grid}, std::move(tiles), options})) {}
TileLayer::TileLayer(TileLayer&& other) noexcept = default;
TileLayer& TileLayer::operator=(TileLayer&& other) noexcept = default;
TileLayer::~TileLayer() = default;

Status TileLayer::set(Cell cell, TileRef tile) {
    return set_block({cell.x, cell.y, 1, 1}, {&tile, 1});
}

Status TileLayer::set_block(IntRect block, std::span<const TileRef> tiles) {
    if (block.width < 0 || block.height < 0 ||
        std::cmp_not_equal(std::int64_t{block.width} * block.height, tiles.size())) {
        return Code::invalid;
    }
    if (tiles.empty()) return {};
    if (!within_limit(block.x, block.y) ||
        !within_limit(std::int64_t{block.x} + block.width - 1, std::int64_t{block.y} + block.height - 1)) {
        return Code::limit;
    }
    for (int y = block.y; y < block.y + block.height; ++y) {
        for (int x = block.x; x < block.x + block.width;) {
            const int end = std::min(((x >> block_bits) + 1) * block_side, block.x + block.width);
            const auto count = static_cast<std::size_t>(end - x);
            impl_->set_run({x, y}, tiles.first(count));
            tiles = tiles.subspan(count);
            x = end;
        }
    }
    return {};
}

TileRef TileLayer::at(Cell cell) const {
    TileBlock* block = impl_->find_block(cell);
    return block != nullptr ? block->at(cell) : TileRef{};
}

const TileGrid& TileLayer::grid() const {
    return impl_->grid;
}

const TileSet& TileLayer::tiles() const {
    return impl_->tiles;
}

void TileLayer::draw(Canvas& canvas) const {
    const TileSet::Data* set = impl_->tiles.data_.get();
    if (set == nullptr || set->reach.empty()) return;
    detail::Stage& stage = detail::Stage::of(canvas);
    const TileGrid::Shape shape = impl_->grid.shape;
    const float more = shape == TileGrid::Shape::hexagonal ? set->overhang_when_turned : 0;
    impl_->find_cells(
        stage, {set->reach.left - more, set->reach.top - more, set->reach.right + more, set->reach.bottom + more});

    detail::Paint paint = stage.paint(white, impl_->options.blend);
    // Diamonds and hexagons meet along clear pixels, which smoothing would turn into seams.
    if (shape != TileGrid::Shape::orthogonal && !impl_->options.tall) paint.filter = Filter::nearest;
    const Duration now = stage.now();
    for (const std::uint32_t index : stage.tile_sorter.sort(stage.tile_keys)) {
        const auto [cell, ref] = stage.tiles[index];
        if (ref.index >= set->tiles.size()) continue;
        const Tile& tile = set->tiles[ref.index];
        const detail::ClipData* clip = detail::ClipAccess::data(tile.clip);
        if (clip == nullptr) continue;
        const Frame& frame = clip->body.at(0, clip->frame_at(now, clip->play));
        if (!frame.source.empty()) impl_->draw_tile(stage, cell, ref, tile, frame, paint);
    }
}

}  // namespace tierline
