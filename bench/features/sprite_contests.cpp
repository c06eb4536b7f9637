// Sprites that are rotated, retouched, tweened or seen through walls.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "features/contest.hpp"
#include "pictures.hpp"

namespace bench::features {
namespace {

class Rotated final : public Contest {
public:
    explicit Rotated(std::size_t count) {
        scene_.add_layer("units");
        add_movers(count);
        add_sprites();
        while (degrees_.size() < count) degrees_.push_back(random_.between(0, 360));
        tolerance_ = 0.2;
    }
    void step() override {
        Contest::step();
        for (float& degrees : degrees_) degrees += 1.5F;
    }
    void ours() override {
        for (std::size_t index = 0; index < movers_.size(); ++index)
            scene_.set_look(movers_[index].task, {.rotation = Angle::degrees(degrees_[index])});
        Contest::ours();
    }
    void by_hand() override {
        begin_by_hand();
        sort_movers();
        for (const std::uint64_t key : keys_) {
            const auto index = static_cast<std::uint32_t>(key);
            const float turn = degrees_[index] * (std::numbers::pi_v<float> / 180);
            const Vec2 across{std::cos(turn), std::sin(turn)};
            const Vec2 down{-across.y, across.x};
            const Vec2 corner = movers_[index].at - (across + down) * (cell_side / 2.F);
            their_list_.add({.transform = {corner.x, corner.y, across, down},
                             .source = source_of(Row::disc, movers_[index].kind),
                             .texture = texture_});
        }
    }

private:
    std::vector<float> degrees_;
};

/// The loop has art for outlines and flashes in its atlas.
class Retouched final : public Contest {
public:
    enum class Kind : std::uint8_t { outline, flash, fade };

    Retouched(std::size_t count, Kind kind) : kind_(kind) {
        scene_.add_layer("units");
        add_movers(count);
        add_sprites();
        for (const Mover& mover : movers_) {
            const Placement child{.parent = mover.task};
            if (kind == Kind::outline) scene_.add(Outline{{.color = color_of(mover)}}, child);
            if (kind == Kind::flash)
                scene_.add(Flash{{.color = color_of(mover), .lifetime = time, .fade = time}}, child);
            if (kind == Kind::fade) scene_.add(Fade{{.from = 1, .to = 0, .over = time}}, child);
        }
        tolerance_ = kind == Kind::outline ? 0 : 1;
    }
    void by_hand() override {
        begin_by_hand();
        sort_movers();
        const float left = 1 - std::chrono::duration<float>{now_} / time;
        const Color faded = white.faded(left);
        const auto rest = static_cast<std::uint8_t>(255 - faded.a);
        for (const std::uint64_t key : keys_) {
            const Mover& mover = movers_[static_cast<std::uint32_t>(key)];
            if (kind_ == Kind::outline) emit(mover.at, Row::ring_around_disc, mover.kind, color_of(mover));
            if (kind_ != Kind::flash) {
                emit(mover.at, Row::disc, mover.kind, kind_ == Kind::fade ? faded : white);
                continue;
            }
            emit(mover.at, Row::disc, mover.kind, {rest, rest, rest});
            emit(mover.at, Row::white_disc, mover.kind, color_of(mover) * faded, Blend::additive);
        }
    }

private:
    static constexpr Duration time = 5s;

    static Color color_of(const Mover& mover) { return mover.kind % 2 == 0 ? white : Color::rgb(0xFFC040); }

    Kind kind_;
};

/// Each sprite goes from place to place. The loop steps an array. Neither side draws until the check.
class Tweens final : public Contest {
public:
    Tweens(std::size_t count, bool flies) {
        scene_.add_layer("units");
        while (ways_.size() < count) {
            const Vec2 from = anywhere();
            const Vec2 to = from + Angle::degrees(random_.between(0, 360)).direction() * random_.between(300, 600);
            Way& way = ways_.emplace_back(Way{from, to, length(to - from) / speed, 0, from});
            way.task = scene_.add(Sprite{discs_[0]}, {.at = {from.x, from.y, 0}});
            const Vec3 end{to.x, to.y, 0};
            if (flies) {
                scene_.run(way.task, fly_to, Target{end}, Flight{.speed = speed});
            } else {
                scene_.run(way.task, move_to, end, from_seconds(way.time), Ease::linear);
            }
        }
    }
    void ours() override { scene_.update(tick); }
    void by_hand() override {
        for (Way& way : ways_) {
            way.passed += tick_seconds;
            way.at = way.from + (way.to - way.from) * std::min(way.passed / way.time, 1.F);
        }
    }
    void check(const std::string& name) override {
        const auto agrees = [this](const Way& way) {
            return way.at != way.from && length(on_ground(*scene_.position(way.task)) - way.at) < 0.05F;
        };
        require(std::ranges::all_of(ways_, agrees), name);
    }

private:
    static constexpr float speed = 100;

    struct Way {
        Vec2 from, to;
        float time = 0, passed = 0;
        Vec2 at;
        TaskId task{};
    };
    std::vector<Way> ways_;
};

/// Units among walls, with the render. The peer is the same scene with no silhouettes.
class Silhouettes final : public Contest {
public:
    explicit Silhouettes(std::size_t count) {
        scene_.add_layer("units");
        add_movers(count);
        add_sprites({.cover = CoverRole::shows_through});
        for (int wall = 0; wall < 100; ++wall) {
            const Vec2 at = anywhere();
            scene_.add(Sprite{frame_of(Row::tile, wall % kinds), {.scale = {3, 3}, .offset = {0, -48}}},
                       {.at = {at.x, at.y, 0}, .cover = CoverRole::hides});
        }
    }
    void step() override {
        Contest::step();
        move_tasks();
        scene_.update(tick);
    }
    void ours() override { show(view_, our_list_, our_screen_); }
    void by_hand() override {
        View plain = view_;
        plain.silhouettes = 0;
        show(plain, their_list_, their_screen_);
    }
    void check(const std::string& name) override {
        require(our_screen_.picture != their_screen_.picture, name + " shows no silhouette");
    }

private:
    void show(const View& view, DrawList& list, Screen& target) {
        list.clear();
        scene_.draw(view, list);
        target.show(list);
    }

    Screen our_screen_, their_screen_;
};

const Feature rotated{"rotated", 20'000, Feature::of<Rotated>()};
const Feature outlines{"outlines", 5000, Feature::of<Retouched>(Retouched::Kind::outline)};
const Feature flashes{"flashes", 5000, Feature::of<Retouched>(Retouched::Kind::flash)};
const Feature fades{"fades", 5000, Feature::of<Retouched>(Retouched::Kind::fade)};
const Feature tweens{"tweens", 20'000, Feature::of<Tweens>(false)};
const Feature flights{"tweens-fly", 20'000, Feature::of<Tweens>(true)};
const Feature silhouettes{"silhouettes", 10'000, Feature::of<Silhouettes>()};

}  // namespace
}  // namespace bench::features
