#include "army/by_hand.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

namespace bench::army {
namespace {

/// The fog's shade has a border of one cell.
constexpr int shade_side = fog_cells + 2;

std::size_t cell_index(int x, int y) {
    const int index = y * fog_cells + x;
    return static_cast<std::size_t>(index);
}

int cell_of(float along) {
    return static_cast<int>(along) / fog_cell;
}

}  // namespace

/// One draw. It is a local object, so that the compiler can keep its fields in registers.
template <bool WritesInstances>
class ByHand::Draw {
public:
    Draw(ByHand& owner, float fraction)
        : owner_(owner),
          game_(owner.game_),
          fraction_(fraction),
          now_(game_.now - std::chrono::round<Duration>(game_.tick * (1.0 - fraction))),
          texture_(owner.list_.use(owner.atlas_)) {}

    /// `buffer` is only for instances. It returns their end.
    [[gnu::flatten]] GpuInstance* run(GpuInstance* buffer = nullptr) {
        next_ = buffer;
        cull();
        std::sort(owner_.keys_.begin(), owner_.keys_.end());  // NOLINT(modernize-use-ranges): this is what games write
        const std::size_t count = game_.units.size();
        for (const std::uint64_t key : owner_.keys_) {
            const auto index = static_cast<std::uint32_t>(key);
            if (index < count) {
                list_unit(game_.units[index]);
            } else if (game_.is(Workload::boxes)) {
                emit(project(game_.houses[index - count]), 0, 0, house_size);
            } else {
                list_effect(owner_.effects_[index]);
            }
        }
        for (const std::size_t index : owner_.with_bars_) {
            const Unit& unit = game_.units[index];
            emit(place_of(unit) - Vec2{0, bar_height}, bar_column, unit.health, bar_size);
        }
        if (game_.is(Workload::fog)) list_shade();
        return next_;
    }

private:
    [[nodiscard]] Vec2 project(Vec3 at) const {
        if (!game_.is(Workload::boxes)) return on_ground(at);
        return {at.x - at.y + screen.width / 2.F, (at.x + at.y - field + screen.height) / 2};
    }
    [[nodiscard]] Vec2 place_of(const Unit& unit) const {
        return project(game_.is(Workload::smooth) ? unit.was + (unit.at - unit.was) * fraction_ : unit.at);
    }
    [[nodiscard]] float age_of(const Effect& effect) const {
        return std::chrono::duration<float>{now_ - effect.born}.count();
    }
    [[nodiscard]] Vec2 place_of(const Effect& effect) const { return effect.from + effect.velocity * age_of(effect); }

    /// Adds a key if the place is within `margin` of the screen.
    bool take(Vec2 at, float margin, std::size_t index) {
        if (at.x < -margin || at.x > screen.width + margin || at.y < -margin || at.y > screen.height + margin)
            return false;
        // The bits of positive floats sort as the floats do.
        owner_.keys_.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(at.y + plot)} << 32U | index);
        return true;
    }

    void cull() {
        owner_.keys_.clear();
        owner_.with_bars_.clear();
        const bool fog = game_.is(Workload::fog);
        const bool families = game_.has_families();
        const std::size_t count = game_.units.size();
        for (std::size_t i = 0; i < count; ++i) {
            const Vec2 at = place_of(game_.units[i]);
            if (fog && owner_.fog_[cell_index(cell_of(at.x), cell_of(at.y))] != Sight::visible) continue;
            if (take(at, side + 4, i) && families) owner_.with_bars_.push_back(i);
        }
        for (std::size_t i = 0; i < game_.houses.size(); ++i) take(project(game_.houses[i]), plot, count + i);
        for (std::size_t i = 0; i < owner_.effects_.size(); ++i) take(place_of(owner_.effects_[i]), side, i);
    }

    void emit(Vec2 at, int column, int row, Size size = square, Color tint = white, Blend blend = {}) {
        const auto narrow = [](int value) { return static_cast<std::int16_t>(value); };
        const int left = column * side;
        const int top = row * side;
        const PackedRect source{narrow(left), narrow(top), narrow(left + size.width), narrow(top + size.height)};
        if constexpr (WritesInstances) {
            const Vec2 extent{static_cast<float>(size.width), static_cast<float>(size.height)};
            *next_++ = {{at.x - extent.x / 2, at.y - extent.y * 0.75F}, extent, source, tint, blend};
        } else {
            owner_.list_.add({.transform = {at.x - size.width / 2.0, at.y - size.height * 0.75},
                              .source = source,
                              .texture = texture_,
                              .tint = tint,
                              .blend = blend});
        }
    }

    void list_unit(const Unit& unit) {
        const Vec2 at = place_of(unit);
        const int column = unit.action * clip_frames + static_cast<int>((now_ - unit.since) / frame_time % clip_frames);
        const int row = row_of(unit.kind, unit.facing);
        emit(at, shadow_column + column, row);
        emit(at, column, row);
        emit(at, mask_column + column, row, square, teams[unit.team], Blend::additive);
        if (!game_.has_families()) return;
        const Vec2 above = at - Vec2{0, turret_height};
        emit(above, turret_column, row_of(unit.kind, unit.aim));
        emit(above, turret_column + 1, row_of(unit.kind, unit.aim), square, teams[unit.team], Blend::additive);
    }

    void list_effect(const Effect& effect) {
        const Vec2 at = place_of(effect);
        switch (effect.kind) {
            case Effect::blast: emit(at, static_cast<int>((now_ - effect.born) / frame_time), 0); break;
            case Effect::shell: emit(at, turret_column, effect.facing); break;
            case Effect::sparks: {
                const auto alpha = static_cast<std::uint8_t>(255.5F - 255 / effect_life * age_of(effect));
                emit(at, 0, 0, spark_size, {alpha, alpha, alpha, alpha});
                break;
            }
        }
    }

    void list_shade() {
        owner_.list_.add({.transform = {-fog_cell, -fog_cell, {fog_cell, 0}, {0, fog_cell}},
                          .source = {0, 0, shade_side, shade_side},
                          .texture = owner_.list_.use(owner_.shade_),
                          .filter = Filter::linear});
    }

    ByHand& owner_;
    const Game& game_;
    float fraction_;
    Duration now_;
    std::uint32_t texture_;
    GpuInstance* next_ = nullptr;
};

ByHand::ByHand(Assets& assets, Image atlas, const Game& game)
    : game_(game), atlas_(std::move(atlas)), shade_(*assets.add_image(Bitmap{{shade_side, shade_side}, black})) {}

void ByHand::frame() {
    update_effects();
    if (game_.is(Workload::fog)) update_fog();
    for (const float fraction : game_.tick_fractions) {
        list_.clear();
        Draw<false>{*this, fraction}.run();
    }
}

std::span<const GpuInstance> ByHand::frame(std::span<GpuInstance> buffer) {
    update_effects();
    return {buffer.data(), Draw<true>{*this, 1}.run(buffer.data())};
}

void ByHand::update_effects() {
    for (Effect effect : game_.begun) {
        if (effect.kind != Effect::sparks) {
            effects_.push_back(effect);
            continue;
        }
        for (std::uint64_t spark = 0; spark < sparks_a_burst; ++spark) {
            // These are the numbers that an Emitter draws, so that the sparks are the same.
            Random random{Random{effect.seed}.bits() + spark};
            for (int unused = 0; unused < 3; ++unused) static_cast<void>(random.bits());
            const Vec2 direction = Angle::degrees(random.between(0, 360)).direction();
            effect.velocity = direction * random.between(spark_speed.low, spark_speed.high);
            effects_.push_back(effect);
        }
    }
    std::erase_if(effects_, [&](const Effect& effect) { return game_.now - effect.born >= clip_frames * frame_time; });
}

void ByHand::update_fog() {
    // Half the width of the circle of sight, by the distance from its middle row.
    std::array<int, sight_cells + 1> half_widths{};
    for (std::size_t y = 0; y < half_widths.size(); ++y)
        half_widths[y] = static_cast<int>(std::sqrt(std::pow(sight_cells + 0.5, 2) - static_cast<double>(y * y)));

    for (Sight& known : fog_) known = std::min(known, Sight::remembered);
    for (const Unit& unit : game_.units) {
        const int x = cell_of(unit.at.x);
        const int y = cell_of(unit.at.y);
        for (int row = std::max(y - sight_cells, 0); row <= std::min(y + sight_cells, fog_cells - 1); ++row) {
            const int half_width = half_widths[static_cast<std::size_t>(std::abs(row - y))];
            const int first = std::max(x - half_width, 0);
            const int end = std::min(x + half_width + 1, fog_cells);
            std::fill_n(&fog_[cell_index(first, row)], end - first, Sight::visible);
        }
    }

    constexpr std::array colors{black, Color{0, 0, 0, 128}, Color{}};
    const std::span<Color> inside_border = shade_.edit().subspan(shade_side + 1);
    for (std::size_t cell = 0; cell < fog_.size(); ++cell)
        inside_border[cell + cell / fog_cells * 2] = colors[static_cast<std::size_t>(fog_[cell])];
}

}  // namespace bench::army
