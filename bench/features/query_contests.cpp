// Calls that a game makes in a frame, besides update and draw.

#include <algorithm>
#include <string>

#include <tierline/formats/font_file.hpp>

#include "features/contest.hpp"

namespace bench::features {
namespace {

/// Buildings in sight, which have not changed. The peer copies a record for each that its fog shows.
class Remember final : public Contest {
public:
    explicit Remember(std::size_t count) : seen_(count) {
        scene_.add_layer("buildings");
        add_movers(count);
        add_sprites({.needs = Sight::visible});
        for (const Mover& mover : movers_) buildings_.push_back(mover.task);
        fog_.reveal({screen.width / 2.F, screen.height / 2.F}, 2000);
    }
    void step() override { scene_.update(tick); }
    void ours() override { remember(scene_, memory_, buildings_); }
    void by_hand() override {
        for (std::size_t index = 0; index < movers_.size(); ++index) {
            if (fog_.at(movers_[index].place()) == Sight::visible) seen_[index] = movers_[index];
        }
    }
    void check(const std::string& name) override {
        require(std::ranges::equal(ghosts_of(scene_, memory_), seen_, {}, &Ghost::at, &Mover::place), name);
    }

private:
    Fog fog_ = *Fog::make(assets_, {.area = {0, 0, 2048, 2048}});
    Handle<GhostGroup> memory_ = scene_.add(GhostGroup{fog_});
    std::vector<TaskId> buildings_;
    std::vector<Mover> seen_;
};

/// A box selection over most of the view. The peer tests rectangles, and sorts what it finds, nearest first.
class PickAll final : public Contest {
public:
    explicit PickAll(std::size_t count) {
        scene_.add_layer("units");
        add_movers(count);
        add_sprites();
    }
    void step() override {
        Contest::step();
        move_tasks();
        scene_.update(tick);
    }
    void ours() override { picked_ = scene_.pick_all(view_, area); }
    void by_hand() override {
        keys_.clear();
        for (std::size_t index = 0; index < movers_.size(); ++index) {
            const Vec2 from_corner = movers_[index].at - Vec2{area.x, area.y};
            if (from_corner.x > -reach && from_corner.x < area.width + reach && from_corner.y > -reach &&
                from_corner.y < area.height + reach)
                take(movers_[index].at.y, index);
        }
        std::ranges::sort(keys_, std::greater{});
        touched_.clear();
        for (const std::uint64_t key : keys_) touched_.push_back(movers_[static_cast<std::uint32_t>(key)].task);
    }
    /// At the edge, a rectangle may touch the area where the picture does not.
    void check(const std::string& name) override {
        auto next = touched_.begin();
        for (const TaskId task : picked_) next = std::find(next, touched_.end(), task);
        require(next != touched_.end() && picked_.size() > touched_.size() * 97 / 100, name);
    }

private:
    static constexpr IntRect area{100, 80, 1700, 900};
    static constexpr float reach = cell_side / 2.F;

    std::vector<TaskId> picked_, touched_;
};

/// The peer shapes the text once, on one line.
class Wrap final : public Contest {
public:
    explicit Wrap(std::size_t bytes) {
        while (text_.size() < bytes) {
            for (std::uint32_t letters = 1 + random_.below(9); letters > 0; --letters)
                text_ += static_cast<char>('a' + random_.below(26));
            text_ += random_.below(8) == 0 ? ", " : " ";
        }
    }
    void ours() override { font_.lay_out_into(wrapped_, text_, 0, width); }
    void by_hand() override { font_.lay_out_into(line_, text_); }
    void check(const std::string& name) override {
        const auto lines = wrapped_.size.y / line_.size.y;
        require(
            wrapped_.size.x <= width && lines * width >= line_.size.x * 0.95F && lines * width < line_.size.x * 1.4F,
            name);
    }

private:
    static constexpr float width = 300;

    Font font_ = *load_font(assets_, TIERLINE_BENCH_FONT);
    std::string text_;
    TextLayout wrapped_, line_;
};

const Feature remembering{"remember", 2000, Feature::of<Remember>()};
const Feature pick_all{"pick-all", 20'000, Feature::of<PickAll>()};
const Feature wrap{"wrap", 10'000, Feature::of<Wrap>()};

}  // namespace
}  // namespace bench::features
