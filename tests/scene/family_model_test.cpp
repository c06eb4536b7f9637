// Random changes of family, against a model that works everything out afresh.

#include <map>

#include <tierline/random.hpp>

#include "scene/stage_set.hpp"
#include "support/store_check.hpp"

namespace tierline::test {
namespace {

/// Whole numbers and quarter turns keep all its arithmetic exact.
class ModelledFamilies : public StageSet {
public:
    explicit ModelledFamilies(std::uint64_t seed) : random_(seed) {}

    void step() {
        const TaskId task = some_task();
        const TaskId other = random_.below(5) == 0 ? TaskId{} : some_task();
        const Reattach keep = random_.below(2) == 0 ? Reattach::keep_place : Reattach::keep_offset;
        switch (task ? random_.below(12) : 0) {
            case 0:
            case 1: add(other); break;
            case 2:
            case 3: attach(task, &Member::parent, other, keep, scene.set_parent(task, other, keep)); break;
            case 4: attach(task, &Member::target, other, keep, scene.set_follow(task, other, keep)); break;
            case 5: scene.move(task, members_[task].at = some_point()); break;
            case 6:
                members_[task].turn = random_.below(4);
                scene.set_family_look(task, {.heading = Angle::degrees(90 * static_cast<float>(members_[task].turn))});
                break;
            case 7: scene.set_visible(task, members_[task].visible = random_.below(3) != 0); break;
            case 8: scene.set_speed(task, random_.below(3)); break;
            case 9:
                scene.set_age(task, 10ms * random_.below(9));
                scene.set_needs(task, static_cast<Sight>(random_.below(3)));
                scene.set_clip_speed(task, random_.between(-2, 2));
                scene.run_due();
                break;
            case 10:
                if (random_.below(3) == 0) end(task);
                break;
            default:
                scene.update(16ms);
                view.between_ticks = random_.between(0, 1);
                static_cast<void>(list());
                static_cast<void>(scene.explain(task, other));
        }
    }

    void check() const {
        ASSERT_EQ(store_fault(scene), "");
        ASSERT_EQ(scene.size(), members_.size());
        for (const auto& [task, member] : members_) {
            ASSERT_EQ(scene.parent(task), member.parent);
            ASSERT_EQ(at(task), place_of(task));
            ASSERT_EQ(scene.visible(task), is_visible(task));
        }
    }

private:
    struct Member {
        TaskId parent, target;
        Vec3 at;
        std::uint32_t turn = 0;  ///< In quarters.
        bool visible = true;
    };

    static Vec3 turned(Vec3 offset, std::uint32_t quarters) {
        return quarters % 4 == 0 ? offset : turned({-offset.y, offset.x, offset.z}, quarters - 1);
    }
    [[nodiscard]] std::uint32_t turn_of(TaskId task) const {
        return task ? (members_.at(task).turn + turn_of(members_.at(task).parent)) % 4 : 0;
    }
    [[nodiscard]] bool is_visible(TaskId task) const {
        return !task || (members_.at(task).visible && is_visible(members_.at(task).parent));
    }
    [[nodiscard]] Vec3 anchor_of(const Member& member) const {
        return place_of(member.target ? member.target : member.parent);
    }
    [[nodiscard]] Vec3 place_of(TaskId task) const {
        if (!task) return {};
        const Member& member = members_.at(task);
        return anchor_of(member) + turned(member.at, turn_of(member.parent));
    }
    [[nodiscard]] bool hangs_from(TaskId lower, TaskId upper) const {
        return lower && (lower == upper || hangs_from(members_.at(lower).parent, upper) ||
                         hangs_from(members_.at(lower).target, upper));
    }
    void relink(TaskId task, TaskId Member::* link, TaskId other, Reattach keep) {
        Member& member = members_[task];
        const Vec3 place = place_of(task);
        member.*link = other;
        if (keep == Reattach::keep_place) member.at = turned(place - anchor_of(member), 4 - turn_of(member.parent));
    }

    void attach(TaskId task, TaskId Member::* link, TaskId other, Reattach keep, Status status) {
        ASSERT_EQ(status, hangs_from(other, task) ? Code::invalid : Code::ok);
        if (status) relink(task, link, other, keep);
    }
    void add(TaskId parent) {
        const Placement place{.at = some_point(), .parent = parent};
        const TaskId task = random_.below(3) == 0 ? TaskId{scene.add(Group{}, place)} : scene.add(Sprite{clip_}, place);
        scene.every(task, 7ms, [] {});
        members_[task] = {parent, {}, place.at};
    }
    void end(TaskId task) {
        scene.end(task);
        for (const auto& [other, member] : members_) {
            if (scene.alive(other) && member.target && !scene.alive(member.target))
                relink(other, &Member::target, {}, Reattach::keep_place);
        }
        std::erase_if(members_, [this](const auto& entry) { return !scene.alive(entry.first); });
    }

    TaskId some_task() {
        return members_.empty()
                   ? TaskId{}
                   : std::next(members_.begin(), random_.below(static_cast<std::uint32_t>(members_.size())))->first;
    }
    Vec3 some_point() {
        return {static_cast<float>(random_.below(40)), static_cast<float>(random_.below(40)),
                static_cast<float>(random_.below(4))};
    }

    Random random_;
    Clip clip_ = film("ab", 20ms);
    std::map<TaskId, Member> members_;
};

TEST(FamilyModel, AgreesUnderRandomCalls) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        ModelledFamilies model{seed};
        for (int step = 0; step < 150; ++step) {
            model.step();
            ASSERT_NO_FATAL_FAILURE(model.check()) << "seed " << seed << ", step " << step;
        }
    }
}

}  // namespace
}  // namespace tierline::test
