// Tiles: drawn flat, animated or among units, and set in bulk.

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "features/contest.hpp"

namespace bench::features {
namespace {

/// A square map whose tiles are the kinds, from index 1.
class WithTiles : public Contest {
protected:
    WithTiles(int side, bool animates, const TileLayerOptions& options) : side_(side) {
        std::vector<Tile> tiles(1);
        for (int kind = 0; kind < kinds; ++kind) {
            const Row row = options.tall ? Row::disc : Row::tile;
            std::vector<ClipFrame> frames{{frame_of(row, kind), frame_time}};
            if (animates) frames.push_back({frame_of(row, kind ^ 1), frame_time});
            tiles.push_back({*Clip::make(frames)});
        }
        cells_.resize(index_of(0, side));
        shuffle_cells();
        scene_.add_layer("ground", options.tall ? Sort::by_y : Sort::by_creation);
        layer_ = scene_.add(TileLayer{{.cell_size = {cell_side, cell_side}}, TileSet{tiles}, options});
        scene_.get(layer_)->set_block({0, 0, side, side}, cells_);
    }

    void shuffle_cells() {
        for (TileRef& cell : cells_) cell.index = (1 + random_.below(kinds)) & TileRef::max_index;
    }
    [[nodiscard]] std::size_t index_of(int x, int y) const {
        return static_cast<std::size_t>(std::ptrdiff_t{y} * side_ + x);
    }

    static constexpr Duration frame_time = 100ms;
    int side_;
    std::vector<TileRef> cells_;
    Handle<TileLayer> layer_;
};

/// The view pans over about `count` tiles, at a zoom of 0.1.
class Tiles : public WithTiles {
public:
    Tiles(std::size_t count, bool animates, bool tall = false)
        : WithTiles(1024, animates, {.tall = tall}), animates_(animates) {
        const double fraction = std::sqrt(static_cast<double>(count) / (600 * 337.5));
        view_.viewport = {0, 0, static_cast<int>(std::min(fraction, 1.0) * screen.width) / 2 * 2,
                          static_cast<int>(std::min(fraction, 1.0) * screen.height) / 2 * 2};
        view_.zoom = 0.1F;
        view_.centre = {12'000, 12'000};
        tolerance_ = 0.05;
    }
    void step() override {
        Contest::step();
        view_.centre = {view_.centre.x + 20, view_.centre.y + 10};
    }
    void by_hand() override {
        begin_by_hand();
        const int flip = animates_ ? static_cast<int>(now_ / frame_time % 2) : 0;
        for_each_cell([&](int x, int y) { emit_tile(x, y, Row::tile, flip); });
    }

protected:
    template <class Visit>
    void for_each_cell(const Visit& visit) {
        const double zoom = view_.zoom;
        step_ = cell_side * zoom;
        clip_ = PackedRect::of(view_.viewport);
        origin_x_ = std::round(view_.viewport.width / 2.0 - view_.centre.x * zoom);
        origin_y_ = std::round(view_.viewport.height / 2.0 - view_.centre.y * zoom);
        const int last_x = std::min(static_cast<int>((view_.viewport.width - origin_x_) / step_), side_ - 1);
        const int last_y = std::min(static_cast<int>((view_.viewport.height - origin_y_) / step_), side_ - 1);
        for (int y = std::max(static_cast<int>(-origin_y_ / step_), 0); y <= last_y; ++y) {
            for (int x = std::max(static_cast<int>(-origin_x_ / step_), 0); x <= last_x; ++x) visit(x, y);
        }
    }
    void emit_at(double x, double y, Row row, int kind, Color tint = white) {
        their_list_.add({.transform = {origin_x_ + x * step_, origin_y_ + y * step_, {view_.zoom, 0}, {0, view_.zoom}},
                         .source = source_of(row, kind),
                         .clip = clip_,
                         .texture = texture_,
                         .tint = tint});
    }
    void emit_tile(int x, int y, Row row, int flip) {
        if (const auto index = static_cast<int>(cells_[index_of(x, y)].index); index != 0)
            emit_at(x, y, row, (index - 1) ^ flip);
    }

private:
    bool animates_;
    double step_ = 0, origin_x_ = 0, origin_y_ = 0;
    PackedRect clip_;
};

/// Each cell has its own tint and height.
class CellLooks final : public Tiles {
public:
    explicit CellLooks(std::size_t count) : Tiles(count, false), looks_(cells_.size()) {
        for (int at = 0; at < side_ * side_; ++at) {
            const CellLook look{.tint = Color::rgb(random_.below(1U << 24U)),
                                .height = random_.below(2) == 0 ? 0.F : 10};
            scene_.get(layer_)->set_look({at % side_, at / side_}, looks_[static_cast<std::size_t>(at)] = look);
        }
        // The loop leaves out the row under the view, whose raised cells reach a pixel into it.
        tolerance_ = 0.2;
    }
    void by_hand() override {
        begin_by_hand();
        for_each_cell([&](int x, int y) {
            const CellLook& look = looks_[index_of(x, y)];
            const auto kind = static_cast<int>(cells_[index_of(x, y)].index) - 1;
            emit_at(x, y - double{look.height} / cell_side, Row::tile, kind, look.tint);
        });
    }

private:
    std::vector<CellLook> looks_;
};

/// Walls are built and removed at random. The peer keeps a flag for each cell, and sets five tiles of a second layer.
class Joining final : public Contest {
public:
    explicit Joining(std::size_t count) : changes_(count) {
        std::vector<TerrainTile> tiles;
        for (std::uint32_t edges = 0; edges < 16; ++edges) {
            TerrainTile& tile = tiles.emplace_back(TerrainTile{{(edges + 1) & 31U}});
            for (std::size_t edge = 0; edge < 4; ++edge) tile.terrains[2 * edge] = edges >> edge & 1U;
        }
        walls_ = *TerrainSet::make(TerrainSet::Kind::edge, {"wall"}, tiles);
    }
    void step() override {
        for (auto& [cell, builds] : changes_) {
            cell = {2 + static_cast<int>(random_.below(side - 4)), 2 + static_cast<int>(random_.below(side - 4))};
            builds = random_.below(2) == 0;
        }
    }
    void ours() override {
        for (const auto& [cell, builds] : changes_)
            builds ? walls_.paint(ours_, cell, "wall") : walls_.erase(ours_, cell);
    }
    void by_hand() override {
        for (const auto& [cell, builds] : changes_) {
            if (std::exchange(is_wall(cell), builds ? 1 : 0) == (builds ? 1 : 0)) continue;
            set_by_hand(cell);
            for (const Cell way : ways) {
                if (const Cell other{cell.x + way.x, cell.y + way.y}; is_wall(other) != 0) set_by_hand(other);
            }
        }
    }
    void check(const std::string& name) override {
        for (int at = 0; at < side * side; ++at)
            require(ours_.at({at % side, at / side}) == theirs_.at({at % side, at / side}), name);
    }

private:
    static constexpr int side = 512;
    static constexpr std::array<Cell, 4> ways{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

    std::uint8_t& is_wall(Cell cell) {
        return flags_[static_cast<std::size_t>(std::ptrdiff_t{cell.y} * side + cell.x)];
    }
    void set_by_hand(Cell cell) {
        std::uint32_t edges = 0;
        for (std::size_t edge = 0; edge < 4; ++edge)
            edges |= std::uint32_t{is_wall({cell.x + ways[edge].x, cell.y + ways[edge].y})} << edge;
        theirs_.set(cell, {is_wall(cell) != 0 ? (edges + 1) & 31U : 0});
    }

    TerrainSet walls_;
    TileLayer ours_{{}, {}}, theirs_{{}, {}};
    std::vector<std::uint8_t> flags_ = std::vector<std::uint8_t>(std::size_t{side} * side);
    std::vector<std::pair<Cell, bool>> changes_;
};

/// A forest, with a unit for every 30 trees. The loop sorts them together.
class TallTiles final : public Tiles {
public:
    explicit TallTiles(std::size_t count) : Tiles(count, false, true) {
        add_movers(count / 30);
        add_sprites();
    }
    void ours() override {
        for (const Mover& mover : movers_) scene_.move(mover.task, {place_of(mover).x, place_of(mover).y, 0});
        update_and_draw();
    }
    void by_hand() override {
        begin_by_hand();
        keys_.clear();
        for_each_cell([&](int x, int y) { take(static_cast<float>((y + 1) * cell_side), index_of(x, y)); });
        for (std::size_t index = 0; index < movers_.size(); ++index)
            take(place_of(movers_[index]).y, cells_.size() + index);
        std::ranges::sort(keys_);
        for (const std::uint64_t key : keys_) {
            const auto index = static_cast<std::uint32_t>(key);
            if (index < cells_.size()) {
                emit_tile(static_cast<int>(index) % side_, static_cast<int>(index) / side_, Row::disc, 0);
                continue;
            }
            const Mover& mover = movers_[index - cells_.size()];
            emit_at(place_of(mover).x / cell_side - 0.5, place_of(mover).y / cell_side - 0.5, Row::disc, mover.kind);
        }
    }

private:
    static Vec2 place_of(const Mover& mover) { return Vec2{12'000, 12'000} + mover.at; }
};

/// Each frame sets all cells. The peer copies the array.
class SetBlock final : public WithTiles {
public:
    explicit SetBlock(std::size_t count)
        : WithTiles(static_cast<int>(std::sqrt(static_cast<double>(count))), false, {}), copy_(cells_) {}

    void step() override { std::ranges::rotate(cells_, cells_.begin() + 1); }
    void ours() override { scene_.get(layer_)->set_block({0, 0, side_, side_}, cells_); }
    void by_hand() override { std::ranges::copy(cells_, copy_.begin()); }
    void check(const std::string& name) override {
        for (int y = 0; y < side_; ++y) {
            for (int x = 0; x < side_; ++x) require(scene_.get(layer_)->at({x, y}) == copy_[index_of(x, y)], name);
        }
    }

private:
    std::vector<TileRef> copy_;
};

const Feature tiles{"tiles", 200'000, Feature::of<Tiles>(false)};
const Feature animated_tiles{"tiles-animated", 200'000, Feature::of<Tiles>(true)};
const Feature cell_looks{"cell-looks", 200'000, Feature::of<CellLooks>()};
const Feature joining{"joining", 2000, Feature::of<Joining>()};
const Feature tall_tiles{"tall-tiles", 60'000, Feature::of<TallTiles>()};
const Feature set_block{"set-block", 1'000'000, Feature::of<SetBlock>()};

}  // namespace
}  // namespace bench::features
