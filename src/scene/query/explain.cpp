#include <tierline/scene.hpp>

#include <array>
#include <charconv>

#include "order/box_rules.hpp"
#include "scene/frame/composer.hpp"

namespace tierline {
namespace {

using detail::World;
using Rule = Explanation::Rule;

/// The shortest text that reads back as the same value.
std::string number_text(double value) {
    std::array<char, 400> text{};
    const auto narrow = static_cast<float>(value);
    const auto write = [&](auto number) { return std::to_chars(text.data(), text.data() + text.size(), number).ptr; };
    return {text.data(), narrow == value ? write(narrow) : write(value)};
}

/// What decides between two tasks of one object: the lower is drawn first.
struct FamilyRank {
    int sub = 0;
    bool is_child = false;  ///< If not, it is the ancestor itself, which may be the younger.
    std::uint64_t created = 0;
    friend auto operator<=>(const FamilyRank&, const FamilyRank&) = default;
};

/// The ranks of the two branches that lead to `a` and `b` from their nearest common ancestor.
std::pair<FamilyRank, FamilyRank> family_ranks(const detail::Slots& slots, std::uint32_t a, std::uint32_t b) {
    std::pair ranks{FamilyRank{0, false, slots[a].created}, FamilyRank{0, false, slots[b].created}};
    while (a != b) {
        // The one that is nested deeper cannot be the ancestor.
        const bool a_is_deeper = slots[a].nesting > slots[b].nesting;
        std::uint32_t& deeper = a_is_deeper ? a : b;
        (a_is_deeper ? ranks.first : ranks.second) = FamilyRank{slots[deeper].sub, true, slots[deeper].created};
        deeper = slots[deeper].parent;
    }
    return ranks;
}

class Explainer {
public:
    Explainer(const Scene& scene, TaskId a, TaskId b)
        : scene_(scene),
          world_(World::of(scene)),
          a_(a),
          b_(b),
          root_a_(world_.slots().sort_root(a.slot)),
          root_b_(world_.slots().sort_root(b.slot)) {}

    [[nodiscard]] Explanation explain() const {
        const detail::Slots& slots = world_.slots();
        const Layer layer = world_.layer_of(a_.slot);
        if (const Layer other = world_.layer_of(b_.slot); layer != other) {
            const auto [low, high] = std::minmax(layer.number, other.number);
            return higher(
                Rule::layer, layer.number, other.number,
                "its layer \"" + world_.layer({high}).name + "\" is drawn after \"" + world_.layer({low}).name + "\"");
        }
        if (root_a_ == root_b_) {
            const auto [first, second] = family_ranks(slots, a_.slot, b_.slot);
            if (first.sub == second.sub) {
                if ((first < second) == (first.created < second.created)) return younger(first.created, second.created);
                return verdict(Rule::sub_order, first.is_child, 0, 0,
                               "they sort as one object, and it hangs from the other");
            }
            return higher(Rule::sub_order, first.sub, second.sub,
                          "they sort as one object, and its sub-order is higher");
        }
        const Sort sort = world_.sort_of(layer);
        const Depths depths{slots[root_a_].depth, slots[root_b_].depth};
        if (sort == Sort::by_y || sort == Sort::by_box) return by_places(sort, depths);
        return depths.a != depths.b ? higher(Rule::depth, depths.a, depths.b, "its depth is greater") : younger();
    }

private:
    struct Depths {
        float a = 0, b = 0;
    };

    [[nodiscard]] Explanation by_places(Sort sort, Depths depths) const {
        const auto compare = [&](Depths with) { return sort == Sort::by_box ? by_boxes(with) : by_y(with); };
        Explanation result = compare(depths);
        const bool depth_decides = result.above != compare({}).above;
        if (sort == Sort::by_box && result.rule != Rule::box) {
            if (const TaskId drawn_last = last_drawn(); drawn_last && drawn_last != result.above) {
                return verdict(Rule::between, drawn_last == a_, detail::box_key(box_of(root_a_, depths.a)),
                               detail::box_key(box_of(root_b_, depths.b)),
                               "neither box is behind the other, and boxes between them overrule their keys");
            }
        }
        if (depth_decides) {
            return verdict(Rule::depth, result.above == a_, depths.a, depths.b,
                           "their places alone would put it under, but their depths reverse that");
        }
        if (depths.a != 0 || depths.b != 0) result.text += " Their depths are counted, and do not change the order.";
        return result;
    }
    [[nodiscard]] Explanation by_y(Depths depths) const {
        const float a = y_of(root_a_) + depths.a;
        const float b = y_of(root_b_) + depths.b;
        return a != b ? higher(Rule::y, a, b, "it stands lower on the screen") : younger();
    }

    [[nodiscard]] float y_of(std::uint32_t slot) const {
        return detail::ground_y(world_.projection(), world_.hierarchy.position(slot));
    }
    [[nodiscard]] Box box_of(std::uint32_t slot, float depth) const {
        return detail::with_depth(detail::placed(detail::Instant{world_}.box(slot), world_.hierarchy.position(slot)),
                                  depth, world_.projection());
    }
    [[nodiscard]] std::string name_of(TaskId task) const {
        return std::string{scene_.type_name(task)} + " #" + std::to_string(world_.slots()[task.slot].created);
    }

    [[nodiscard]] Explanation verdict(Rule rule, bool a_above, double of_a, double of_b, const std::string& why) const {
        Explanation result = a_above ? Explanation{rule, a_, b_, of_a, of_b} : Explanation{rule, b_, a_, of_b, of_a};
        result.text = name_of(result.above) + " is over " + name_of(result.below) + ": " + why + " (" +
                      number_text(result.above_value) + " against " + number_text(result.below_value) + ").";
        return result;
    }
    [[nodiscard]] Explanation higher(Rule rule, double of_a, double of_b, const std::string& why) const {
        return verdict(rule, of_a > of_b, of_a, of_b, why);
    }
    [[nodiscard]] Explanation younger(std::uint64_t of_a, std::uint64_t of_b) const {
        return higher(Rule::creation, static_cast<double>(of_a), static_cast<double>(of_b),
                      "nothing else separates them, and it was added later");
    }
    [[nodiscard]] Explanation younger() const {
        return younger(world_.slots()[root_a_].created, world_.slots()[root_b_].created);
    }

    /// As if no other box stood between them.
    [[nodiscard]] Explanation by_boxes(Depths depths) const {
        const Box a = box_of(root_a_, depths.a);
        const Box b = box_of(root_b_, depths.b);
        const auto on_axis = [](Vec3 point, int axis) {
            return std::array{point.x, point.y, point.z}.at(static_cast<std::size_t>(axis % 3));
        };
        const auto why = [](int axis) {
            return std::string{"its box begins where the other has ended, along "} + "xyz"[axis];
        };
        if (const auto axis = detail::axis_behind(detail::with_slack(b), detail::with_slack(a))) {
            return verdict(Rule::box, true, on_axis(a.min, *axis), on_axis(b.max, *axis), why(*axis));
        }
        if (const auto axis = detail::axis_behind(detail::with_slack(a), detail::with_slack(b))) {
            return verdict(Rule::box, false, on_axis(a.max, *axis), on_axis(b.min, *axis), why(*axis));
        }
        const double key_a = detail::box_key(a);
        const double key_b = detail::box_key(b);
        if (key_a == key_b) return younger();
        return higher(Rule::box_key, key_a, key_b, "neither box is behind the other, and its key is greater");
    }

    /// Which of the two a view around them draws last; none if it misses either.
    [[nodiscard]] TaskId last_drawn() const {
        detail::Edges area;
        for (const TaskId task : {a_, b_}) {
            detail::Edges reach{-1, -1, 1, 1};
            reach.add(world_.families.reach_of(task.slot));
            const Vec2 at = world_.projection().project(world_.hierarchy.position(task.slot)) - Projected{};
            area.add(at + Vec2{reach.left, reach.top});
            area.add(at + Vec2{reach.right, reach.bottom});
        }
        View view{.viewport = {0, 0, 4096, 4096}, .layers = {world_.layer_of(a_.slot)}};
        view.fit(area.rect());
        TaskId last;
        bool met_both = false;
        const auto read = [&](const detail::Composition& composed, const DrawList& /*list*/) {
            for (const detail::DrawStep& step : composed.steps()) {
                const TaskId task = world_.slots().id(composed.entry(step).slot);
                if (task != a_ && task != b_) continue;
                met_both = met_both || (last && last != task);
                last = task;
            }
        };
        detail::Composer::of(scene_).inspect(view, {0, 0, 4096, 4096}, read);
        return met_both ? last : TaskId{};
    }

    const Scene& scene_;
    const World& world_;
    TaskId a_, b_;
    std::uint32_t root_a_, root_b_;
};

}  // namespace

Explanation Scene::explain(TaskId a, TaskId b) const {
    const World& world = World::of(*this);
    const auto shows = [&](TaskId task) {
        return visible(task) && (world.records[task.slot].has_draw != 0 || !world.families.reach_of(task.slot).empty());
    };
    if (!shows(a) || !shows(b)) return {.text = "One of them has ended, is hidden or draws nothing."};
    if (a == b) return {.text = "They are the same task."};
    return Explainer{*this, a, b}.explain();
}

}  // namespace tierline
