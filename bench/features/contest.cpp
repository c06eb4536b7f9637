#include "features/contest.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "pictures.hpp"

namespace bench::features {
namespace {

bool is_in_disc(int x, int y, int kind) {
    const float radius = 9 + static_cast<float>(kind % 6);
    return length(Vec2{static_cast<float>(x) - 15.5F, static_cast<float>(y) - 15.5F}) < radius;
}

Bitmap make_atlas(Random& random) {
    Bitmap atlas{{kinds * cell_side, 4 * cell_side}};
    for (int y = 0; y < cell_side; ++y) {
        for (int across = 0; across < kinds * cell_side; ++across) {
            const int kind = across / cell_side;
            const int x = across % cell_side;
            const bool is_inside = is_in_disc(x, y, kind);
            bool is_beside = false;
            for (int around = 0; around < 9; ++around)
                is_beside = is_beside || is_in_disc(x + around % 3 - 1, y + around / 3 - 1, kind);
            const Color color = Color::rgb(random.below(1U << 24U));
            atlas.at(across, y) = is_inside ? color : Color{};
            atlas.at(across, cell_side + y) = is_inside ? white : Color{};
            atlas.at(across, 2 * cell_side + y) = is_beside && !is_inside ? white : Color{};
            atlas.at(across, 3 * cell_side + y) = color;
        }
    }
    return atlas;
}

std::map<std::string, std::pair<std::size_t, Feature::Make>>& features() {
    static std::map<std::string, std::pair<std::size_t, Feature::Make>> all;
    return all;
}

void race(Report& report, const std::string& name, Contest& contest) {
    // The first ticks are left out, since effects take that long to reach their full number.
    constexpr int first_ticks = 70;
    std::vector<double> ours_ms;
    std::vector<double> peer_ms;
    for (int number = 0; number < first_ticks + report.repeats(90); ++number) {
        contest.step();
        const double our_time = processor_milliseconds_of([&] { contest.ours(); });
        const double peer_time = processor_milliseconds_of([&] { contest.by_hand(); });
        if (number < first_ticks) continue;
        ours_ms.push_back(our_time);
        peer_ms.push_back(peer_time);
    }
    contest.check(name);
    report.add(name, "by_hand", median(ours_ms), median(peer_ms), std::ranges::max(ours_ms));
}

void feature_cases(Report& report) {
    for (const auto& [name, feature] : features()) {
        const auto& [size, make] = feature;
        if (const std::string whole = "feature-" + name; report.wants(whole)) race(report, whole, *make(size));
        if (const std::string tenth = "feature-" + name + "-tenth"; report.wants(tenth))
            race(report, tenth, *make(size / 10));
    }
}

const Suite feature_suite{1, feature_cases};

}  // namespace

Feature::Feature(std::string name, std::size_t size, Make make) {
    features().emplace(std::move(name), std::pair{size, std::move(make)});
}

Contest::Contest() : atlas_(*assets_.add_image(make_atlas(random_))) {
    for (int kind = 0; kind < kinds; ++kind) discs_.emplace_back(frame_of(Row::disc, kind));
}

Frame Contest::frame_of(Row row, int kind) const {
    return {atlas_,
            {kind * cell_side, static_cast<int>(row) * cell_side, cell_side, cell_side},
            {cell_side / 2.F, cell_side / 2.F}};
}

Vec2 Contest::anywhere() {
    const auto x = static_cast<float>(random_.below(screen.width));
    return {x + 0.125F, static_cast<float>(random_.below(screen.height)) + 0.125F};
}

void Contest::add_movers(std::size_t count) {
    const auto pace = [this] { return static_cast<float>(random_.below(17)) / 4 - 2; };
    while (movers_.size() < count)
        movers_.push_back({anywhere(), {pace(), pace()}, static_cast<int>(random_.below(kinds))});
}

void Contest::add_sprites(const Placement& placement) {
    Placement own = placement;
    for (Mover& mover : movers_) {
        own.at = mover.place();
        mover.task = scene_.add(Sprite{discs_[static_cast<std::size_t>(mover.kind)]}, own);
    }
}

void Contest::step() {
    now_ += tick;
    for (Mover& mover : movers_) {
        if (!is_in_view(mover.at + mover.step * 20)) mover.step = mover.step * -1;
        mover.at = mover.at + mover.step;
    }
}

void Contest::move_tasks() {
    for (const Mover& mover : movers_) scene_.move(mover.task, mover.place());
}

void Contest::update_and_draw() {
    scene_.update(tick);
    our_list_.clear();
    require(static_cast<bool>(scene_.draw(view_, our_list_)), "a draw left something out");
}

void Contest::ours() {
    move_tasks();
    update_and_draw();
}

void Contest::sort_movers() {
    keys_.clear();
    for (std::size_t index = 0; index < movers_.size(); ++index) {
        if (is_in_view(movers_[index].at)) take(movers_[index].at.y, index);
    }
    std::ranges::sort(keys_);
}

void Contest::check(const std::string& name) {
    const Bitmap picture = picture_of(our_list_, screen);
    const double difference = mean_difference(picture, picture_of(their_list_, screen));
    require(difference <= tolerance_, fmt::format("{} by {:.3f} levels", name, difference));
    require(mean_difference(picture, Bitmap{screen, black}) > 4 * tolerance_, name + " shows too little");
}

}  // namespace bench::features
