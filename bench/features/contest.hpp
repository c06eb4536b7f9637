#pragma once

// One feature, shown by a scene and by the plain loop that gives the same quads.

#include <bit>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <tierline/cpu_renderer.hpp>
#include <tierline/tierline.hpp>

#include "report.hpp"

namespace bench::features {

using namespace tierline;
using namespace std::chrono_literals;

inline constexpr Size screen{1920, 1080};
inline constexpr Duration tick = 16ms;
inline constexpr float tick_seconds = 0.016F;

/// The atlas has a row for each of these, and a column for each kind.
enum class Row : std::uint8_t { disc, white_disc, ring_around_disc, tile };
inline constexpr int cell_side = 32;
inline constexpr int kinds = 16;

/// Something that moves on the screen, and turns back at its edges.
struct Mover {
    Vec2 at, step;
    int kind = 0;
    TaskId task{};

    [[nodiscard]] Vec3 place() const { return {at.x, at.y, 0}; }
};

/// A picture that the CPU renderer draws again in each frame.
struct Screen {
    Bitmap picture{screen};
    CpuRenderer renderer;

    void show(const DrawList& list) { renderer.render(list, Surface::of(picture), {.clear = black}); }
};

class Contest {
public:
    Contest();
    Contest(const Contest&) = delete;
    Contest& operator=(const Contest&) = delete;
    virtual ~Contest() = default;

    /// The game's own work for a tick, which is not timed. It moves the `movers_`.
    virtual void step();
    /// By default it moves the tasks of the `movers_`, updates and draws.
    virtual void ours();
    virtual void by_hand() = 0;
    /// By default the two pictures must be equal, within `tolerance_`.
    virtual void check(const std::string& name);

protected:
    [[nodiscard]] Frame frame_of(Row row, int kind) const;
    /// On whole eighths of a pixel, so that no rounding can part the two pictures.
    [[nodiscard]] Vec2 anywhere();
    void add_movers(std::size_t count);
    /// Adds a sprite for each mover.
    void add_sprites(const Placement& placement = {});
    void move_tasks();
    void update_and_draw();

    /// Starts the loop's list.
    void begin_by_hand() {
        their_list_.clear();
        texture_ = their_list_.use(atlas_);
    }
    [[nodiscard]] static bool is_in_view(Vec2 at) {
        return at.x > -cell_side && at.x < screen.width + cell_side && at.y > -cell_side &&
               at.y < screen.height + cell_side;
    }
    [[nodiscard]] static PackedRect source_of(Row row, int kind) {
        const auto left = static_cast<std::int16_t>(kind * cell_side);
        const auto top = static_cast<std::int16_t>(static_cast<int>(row) * cell_side);
        return {left, top, static_cast<std::int16_t>(left + cell_side), static_cast<std::int16_t>(top + cell_side)};
    }
    void emit(Vec2 centre, Row row, int kind, Color tint = white, Blend blend = Blend::normal) {
        their_list_.add({.transform = {centre.x - cell_side / 2.0, centre.y - cell_side / 2.0},
                         .source = source_of(row, kind),
                         .texture = texture_,
                         .tint = tint,
                         .blend = blend});
    }
    /// Has `keys_` hold this index, so that sorting them orders by y.
    void take(float y, std::size_t index) {
        keys_.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(y + 1024)} << 32U | index);
    }
    /// Gives `keys_` the movers in view, by y.
    void sort_movers();

    Random random_{1};
    Assets assets_;
    Image atlas_;
    std::vector<Clip> discs_;
    Scene scene_{assets_};
    View view_{.viewport = {0, 0, screen.width, screen.height}, .centre = {screen.width / 2.F, screen.height / 2.F}};
    Duration now_{};  ///< After this tick.
    std::vector<Mover> movers_;
    DrawList our_list_, their_list_;
    std::uint32_t texture_ = 0;
    std::vector<std::uint64_t> keys_;
    double tolerance_ = 0;  ///< The mean difference of a channel, in levels.
};

/// Adds the cases `feature-NAME`, at `size`, and `feature-NAME-tenth`.
struct Feature {
    using Make = std::function<std::unique_ptr<Contest>(std::size_t size)>;

    Feature(std::string name, std::size_t size, Make make);

    template <class T, class... Options>
    static Make of(Options... options) {
        return [=](std::size_t size) { return std::make_unique<T>(size, options...); };
    }
};

}  // namespace bench::features
