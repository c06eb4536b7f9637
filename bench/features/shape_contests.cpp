// Smooth shapes that move, against hard lines. Both sides include the CPU's render.

#include <cmath>
#include <vector>

#include "features/contest.hpp"
#include "pictures.hpp"

namespace bench::features {
namespace {

constexpr float line_width = 2;

/// Joins points that lie around its task.
struct Route {
    std::vector<Vec2> points;
    bool is_smooth = false;

    void draw(Canvas& canvas) const {
        if (is_smooth) canvas.path(points, {.width = line_width});
        for (std::size_t next = 1; !is_smooth && next < points.size(); ++next)
            canvas.line(points[next - 1], points[next], line_width, white);
    }
};

class Shapes final : public Contest {
public:
    Shapes(std::size_t count, bool are_rings) {
        scene_.add_layer("signs", Sort::by_creation);
        peer_.add_layer("signs", Sort::by_creation);
        add_movers(count);
        for (Mover& mover : movers_) {
            const float radius = random_.between(20, 200);
            const std::vector<Vec2> points = are_rings ? corners_of_ring(radius) : waypoints();
            const Placement place{.at = mover.place()};
            mover.task = are_rings ? TaskId{scene_.add(Ring{radius, {.shape = {.width = line_width}}}, place)}
                                   : TaskId{scene_.add(Route{points, true}, place)};
            peer_tasks_.push_back(peer_.add(Route{points}, place));
        }
    }
    void ours() override {
        Contest::ours();
        our_screen_.show(our_list_);
    }
    void by_hand() override {
        for (std::size_t index = 0; index < movers_.size(); ++index)
            peer_.move(peer_tasks_[index], movers_[index].place());
        peer_.update(tick);
        their_list_.clear();
        peer_.draw(view_, their_list_);
        their_screen_.show(their_list_);
    }
    /// The edges differ, but the two must paint about as much, and mostly the same pixels.
    void check(const std::string& name) override {
        const Bitmap empty{screen, black};
        const double paint = mean_difference(their_screen_.picture, empty);
        require(std::abs(mean_difference(our_screen_.picture, empty) - paint) < paint / 20 &&
                    mean_difference(our_screen_.picture, their_screen_.picture) < paint * 0.6,
                name);
    }

private:
    static std::vector<Vec2> corners_of_ring(float radius) {
        std::vector<Vec2> points;
        for (int corner = 0; corner <= 48; ++corner)
            points.push_back(Angle::degrees(7.5F * static_cast<float>(corner)).direction() * radius);
        return points;
    }
    std::vector<Vec2> waypoints() {
        std::vector<Vec2> points(1);
        for (float heading = random_.between(0, 360); points.size() <= 8; heading += random_.between(-80, 80))
            points.push_back(points.back() + Angle::degrees(heading).direction() * random_.between(30, 90));
        return points;
    }

    Scene peer_{assets_};
    std::vector<TaskId> peer_tasks_;
    Screen our_screen_, their_screen_;
};

const Feature paths{"paths", 500, Feature::of<Shapes>(false)};
const Feature rings{"rings", 500, Feature::of<Shapes>(true)};

}  // namespace
}  // namespace bench::features
