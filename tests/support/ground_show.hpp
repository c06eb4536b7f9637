#pragma once

#include <array>
#include <chrono>
#include <memory>
#include <vector>

#include <tierline/effects.hpp>
#include <tierline/random.hpp>
#include <tierline/scene.hpp>
#include <tierline/surface.hpp>
#include <tierline/tile_layer.hpp>

namespace tierline::test {

/// A map with still and moving things on it, and all the ways in which a game can change what a back end has kept.
class GroundShow {
public:
    GroundShow(Size target, std::uint64_t seed) : target_(target), random_(seed) {
        for (View& view : views_) view.viewport = {0, 0, target.width, target.height};
        views_[1].centre = {300, 200};
        load_level();
    }

    /// Each is drawn in a frame of its own, like two windows.
    [[nodiscard]] View& view(std::size_t number = 0) { return views_[number]; }
    [[nodiscard]] Color clear() const { return clear_; }

    void draw(DrawList& list, std::size_t number = 0) const {
        level_->scene.draw(views_[number], list);
        if (has_inset_) level_->scene.draw({.viewport = {10, 20, 50, 40}, .zoom = 0.25F}, list);
    }
    [[nodiscard]] DrawList list(std::size_t number = 0) const {
        DrawList list;
        draw(list, number);
        return list;
    }

    /// Mostly what games do in each frame, and now and then something that is rare.
    void change() {
        Scene& scene = level_->scene;
        scene.update(std::chrono::milliseconds{16});
        scene.move(level_->walker, somewhere());
        View& view = views_[random_.below(2)];
        switch (random_.below(40)) {
            case 0: view.centre = view.centre + Vec2{whole(-200, 200), whole(-200, 200)}; break;
            case 1: view.centre = view.centre + Vec2{random_.between(-1, 1), random_.between(-1, 1)}; break;
            case 2: view.zoom = std::array{1.F, 1.F, 2.F, 0.5F, 1.37F}[random_.below(5)]; break;
            case 3: view.filter = view.filter == Filter::linear ? Filter::nearest : Filter::linear; break;
            case 4: view.viewport.width = target_.width - static_cast<int>(random_.below(2) * 37); break;
            case 5: clear_ = Color::rgb(random_.below(1U << 24U)); break;
            case 6: has_inset_ = !has_inset_; break;
            case 7: paint(level_->sheet.edit()); break;
            case 8:
                scene.set_tint(level_->tiles, random_.below(2) == 0 ? white : Color::straight(255, 200, 90, 200));
                break;
            case 9: load_level(); break;
            case 10: scene.end(level_->props[random_.below(static_cast<std::uint32_t>(level_->props.size()))]); break;
            case 11:
                scene.teleport(level_->props[random_.below(static_cast<std::uint32_t>(level_->props.size()))],
                               somewhere());
                break;
            case 12:
            case 13: add_prop(); break;
            case 14:
            case 15:
            case 16: set_a_cell(); break;
            default: view.centre = view.centre + Vec2{whole(-9, 9), whole(-9, 9)} * (1 / view.zoom); break;
        }
    }

    void set_a_cell() {
        const Cell cell{static_cast<int>(whole(-4, 4)), static_cast<int>(whole(-4, 4))};
        level_->scene.get(level_->tiles)->set(cell, TileRef{random_.below(4) & 3U});
    }

private:
    /// A new asset store, whose images may well have the addresses and ids of the last one's.
    struct Level {
        Assets assets;
        Scene scene{assets};
        Layer ground = scene.add_layer("ground", Sort::by_creation);
        Layer units = scene.add_layer("units");
        Image sheet = *assets.add_image(Bitmap{{96, 24}});
        Handle<TileLayer> tiles;
        std::vector<TaskId> props;
        TaskId walker;
    };

    float whole(int low, int high) {
        return static_cast<float>(low + static_cast<int>(random_.below(static_cast<std::uint32_t>(high - low + 1))));
    }
    Vec3 somewhere() { return {whole(-200, 400), whole(-200, 300)}; }
    [[nodiscard]] Frame frame(int number) const { return {level_->sheet, {24 * number, 0, 24, 24}, {12, 24}}; }

    void paint(std::span<Color> pixels) {
        for (Color& pixel : pixels) {
            const Color color = Color::rgb(random_.below(1U << 24U));
            pixel = random_.below(4) == 0 ? Color::straight(color.r, color.g, color.b, 100) : color;
        }
    }

    void add_prop() {
        const Look look{.scale = {random_.below(3) == 0 ? 2.F : 1.F, 1},
                        .rotation = Angle::degrees(random_.below(4) == 0 ? 30 : 0),
                        .blend = static_cast<Blend>(random_.below(3))};
        const Layer layer = random_.below(2) == 0 ? level_->ground : level_->units;
        level_->props.push_back(level_->scene.add(Sprite{frame(3), look}, {.layer = layer, .at = somewhere()}));
    }

    void load_level() {
        level_.reset();
        level_ = std::make_unique<Level>();
        paint(level_->sheet.edit());
        constexpr std::chrono::milliseconds ripple{70};
        const Clip water = *Clip::make({{{frame(1), ripple}, {frame(2), ripple}}});
        TileLayer tiles{{.cell_size = {24, 24}}, TileSet{{{}, {frame(0)}, {frame(3)}, {water}}}};
        for (int y = -30; y < 30; ++y) {
            for (int x = -30; x < 30; ++x)
                tiles.set({x, y}, TileRef{(x == 2 && y % 8 == 0 ? 3 : 1 + random_.below(2)) & 3U});
        }
        level_->tiles = level_->scene.add(std::move(tiles));
        for (int count = 0; count < 40; ++count) add_prop();
        level_->walker = level_->scene.add(Sprite{water}, {.layer = level_->units});
    }

    Size target_;
    Random random_;
    std::unique_ptr<Level> level_;
    std::array<View, 2> views_;
    Color clear_ = Color::rgb(0x203040);
    bool has_inset_ = false;
};

}  // namespace tierline::test
