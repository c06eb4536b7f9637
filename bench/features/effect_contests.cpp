// Stock effects that are born and retire while the case runs.

#include <algorithm>
#include <deque>
#include <string>

#include "features/contest.hpp"

namespace bench::features {
namespace {

Color faded_by(Duration left, Duration fade) {
    return left >= fade ? white : white.faded(std::chrono::duration<float>{left} / fade);
}

class Decals final : public Contest {
public:
    explicit Decals(std::size_t count) : count_(count) {
        scene_.add_layer("ground", Sort::by_creation);
        for (std::size_t index = 0; index < count; ++index) {
            const Mark& mark =
                marks_.emplace_back(make(lifetime * static_cast<std::int64_t>(index) / count - lifetime));
            add(mark, -mark.born);
        }
    }
    void step() override {
        born_.clear();
        while (born_.size() < count_ / (lifetime / tick)) born_.push_back(make(now_));
        Contest::step();
    }
    void ours() override {
        for (const Mark& mark : born_) add(mark, {});
        update_and_draw();
    }
    void by_hand() override {
        marks_.insert(marks_.end(), born_.begin(), born_.end());
        while (marks_.front().born + lifetime <= now_) marks_.pop_front();
        begin_by_hand();
        for (const Mark& mark : marks_) {
            if (is_in_view(mark.at)) emit(mark.at, Row::disc, mark.kind, faded_by(mark.born + lifetime - now_, 2s));
        }
    }

private:
    static constexpr Duration lifetime = 8s;

    struct Mark {
        Vec2 at;
        int kind = 0;
        Duration born{};
    };

    Mark make(Duration born) { return {anywhere(), static_cast<int>(random_.below(kinds)), born}; }
    void add(const Mark& mark, Duration age) {
        scene_.add(Decal{discs_[static_cast<std::size_t>(mark.kind)], {.lifetime = lifetime, .fade = 2s}},
                   {.at = {mark.at.x, mark.at.y, 0}, .age = age});
    }

    std::size_t count_;
    std::vector<Mark> born_;
    std::deque<Mark> marks_;
};

/// A font of digits, and a loop that sets them.
class WithDigits : public Contest {
protected:
    static constexpr Size digit{8, 12};

    WithDigits() {
        std::vector<Glyph> glyphs;
        glyphs.reserve(10);
        for (int number = 0; number < 10; ++number) {
            const IntRect source{number * digit.width, 3 * cell_side, digit.width, digit.height};
            glyphs.push_back({static_cast<char32_t>('0' + number), {atlas_, source, {0, digit.height}}, digit.width});
        }
        font_ = {{digit.height, digit.height}, glyphs};
        scene_.add_layer("signs", Sort::by_creation);
    }

    void emit_text(Vec2 at, const std::string& text, Color tint) {
        double x = at.x - static_cast<double>(text.size()) * digit.width / 2;
        for (const char letter : text) {
            const auto left = static_cast<std::int16_t>((letter - '0') * digit.width);
            their_list_.add({.transform = {x, at.y - digit.height},
                             .source = {left, 3 * cell_side, static_cast<std::int16_t>(left + digit.width),
                                        3 * cell_side + digit.height},
                             .texture = texture_,
                             .tint = tint});
            x += digit.width;
        }
    }

    Font font_;
};

class Labels final : public WithDigits {
public:
    explicit Labels(std::size_t count) {
        add_movers(count);
        for (Mover& mover : movers_) {
            texts_.push_back(std::to_string(random_.bits()).substr(0, 4 + random_.below(7)));
            mover.task = scene_.add(Label{font_, texts_.back()}, {.at = mover.place()});
        }
    }
    void by_hand() override {
        begin_by_hand();
        for (std::size_t index = 0; index < movers_.size(); ++index) {
            if (is_in_view(movers_[index].at)) emit_text(movers_[index].at, texts_[index], white);
        }
    }

private:
    std::vector<std::string> texts_;
};

class DamageNumbers final : public WithDigits {
public:
    explicit DamageNumbers(std::size_t count) : count_(count) { tolerance_ = 0.1; }

    void step() override {
        born_.clear();
        while (born_.size() < count_ / (lifetime / tick))
            born_.push_back({anywhere(), std::to_string(random_.below(2000)), now_});
        Contest::step();
    }
    void ours() override {
        for (const Number& number : born_) {
            const Vec3 at{number.at.x, number.at.y, 0};
            scene_.spawn(Label{font_, number.text, {.lifetime = lifetime, .fade = lifetime / 2}}, {.at = at}, move_to,
                         at + Vec3{0, 0, rise}, lifetime, Ease::linear);
        }
        update_and_draw();
    }
    void by_hand() override {
        numbers_.insert(numbers_.end(), born_.begin(), born_.end());
        while (numbers_.front().born + lifetime <= now_) numbers_.pop_front();
        begin_by_hand();
        for (const Number& number : numbers_) {
            const Duration age = now_ - number.born;
            const Vec2 at = number.at - Vec2{0, rise * (std::chrono::duration<float>{age} / lifetime)};
            if (is_in_view(at)) emit_text(at, number.text, faded_by(lifetime - age, lifetime / 2));
        }
    }

private:
    static constexpr Duration lifetime = 64 * tick;
    static constexpr float rise = 32;

    struct Number {
        Vec2 at;
        std::string text;
        Duration born{};
    };

    std::size_t count_;
    std::vector<Number> born_;
    std::deque<Number> numbers_;
};

/// Each mover leaves a puff in every tick, which drifts and fades for 60 ticks.
class Trails final : public Contest {
public:
    explicit Trails(std::size_t count) {
        scene_.add_layer("air");
        add_movers(count / 60);
        const EmitterStyle smoke{.clip = discs_[0], .rate = 62.5F, .life = {life, life}, .speed = drift};
        for (std::size_t index = 0; index < movers_.size(); ++index) {
            movers_[index].task = scene_.add(Group{}, {.at = movers_[index].place()});
            scene_.add(Trail{smoke, index}, {.follow = movers_[index].task});
        }
        tolerance_ = 1;
    }
    void by_hand() override {
        const auto number = static_cast<std::uint64_t>(now_ / tick);
        for (std::size_t index = 0; index < movers_.size(); ++index) {
            // These are the numbers that an Emitter draws, so that the puffs are the same.
            Random random{Random{index}.bits() + number};
            for (int unused = 0; unused < 3; ++unused) static_cast<void>(random.bits());
            const Vec2 way = Angle::degrees(random.between(0, 360)).direction();
            puffs_.push_back({movers_[index].at, way * random.between(drift.low, drift.high), 0});
        }
        std::erase_if(puffs_, [](const Puff& puff) { return puff.age >= life; });
        keys_.clear();
        for (std::size_t index = 0; index < puffs_.size(); ++index) {
            if (const Vec2 at = puffs_[index].at(); is_in_view(at)) take(at.y, index);
        }
        std::ranges::sort(keys_);
        begin_by_hand();
        for (const std::uint64_t key : keys_) {
            const Puff& puff = puffs_[static_cast<std::uint32_t>(key)];
            const auto alpha = static_cast<std::uint8_t>(255.5F - 255 / life * puff.age);
            emit(puff.at(), Row::disc, 0, {alpha, alpha, alpha, alpha});
        }
        for (Puff& puff : puffs_) puff.age += tick_seconds;
    }

private:
    static constexpr float life = 59.5F * tick_seconds;
    static constexpr Spread drift{5, 30};

    struct Puff {
        Vec2 from, velocity;
        float age = 0;

        [[nodiscard]] Vec2 at() const { return from + velocity * age; }
    };
    std::vector<Puff> puffs_;
};

const Feature decals{"decals", 20'000, Feature::of<Decals>()};
const Feature labels{"labels", 5000, Feature::of<Labels>()};
const Feature damage_numbers{"damage-numbers", 5000, Feature::of<DamageNumbers>()};
const Feature trails{"trails", 30'000, Feature::of<Trails>()};

}  // namespace
}  // namespace bench::features
