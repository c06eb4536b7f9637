// Writing a scene's `History`. A note for which there is no memory is left out, and its change then shows early.

#include <new>

#include "core/assert.hpp"
#include "scene/frame/composer.hpp"
#include "scene/store/scene_store.hpp"
#include "scene/store/sprite_shape.hpp"

namespace tierline::detail {
namespace {

/// Takes the place of a retired task. The composer replays that task's recording in place of this `draw`.
template <class Base>
struct StandIn : Base {
    void draw(Canvas& /*canvas*/) const {}
};

/// Gives `then` those of the fields that differ between `before` and `now`.
template <class T, class... Fields>
void take_changed(T& then, const T& before, const T& now, Fields... fields) {
    ((then.*fields = before.*fields == now.*fields ? then.*fields : now.*fields), ...);
}

}  // namespace

float SceneStore::moment_at(Duration time) const {
    if (time <= pass_start_) return 0;
    return static_cast<float>(static_cast<double>((time - pass_start_).count()) /
                              static_cast<double>(pass_length_.count()));
}

float SceneStore::moment() const {
    if (!in_pass()) return 0;
    if (!is_early()) return pass_length_ == Duration{} ? 0 : 1;
    if (!dated_) return moment_at(clocks().now());
    return dated_->by == TaskId{} || dated_->by == updating().id ? dated_->moment : 1;
}

Status SceneStore::date_back(TaskId task, Duration ago) {
    if (const Status status = can_change(task); !status) return status;
    if (ago < Duration{}) return invalid("`ago` is negative");
    if (updating().type == nullptr || updating().id != task)
        return invalid("only a task's own update can be dated back");
    const std::uint32_t clock = slots()[task.slot].clock;
    const bool as_it_began = ago >= clocks().read(clock) - clocks().tick(clock).from;
    const Duration time = ago == Duration{} ? clocks().now() : clocks().when(clock, clocks().read(clock) - ago);
    dated_ = {task, as_it_began ? 0 : moment_at(std::min(time, clocks().now()))};
    set_early(true);
    return {};
}

template <class T, class Overwrite>
void SceneStore::note(std::uint32_t slot, Changes<T>& changes, std::uint32_t History::Life::* chain, T before,
                      const Overwrite& overwrite) noexcept {
    if (const float now = moment(); now > 0) {
        const bool gradual = std::is_same_v<T, Color> && is_gradual();
        has_memory_for([&] { changes.add(history_.open_life(slots(), slot).*chain, std::move(before), now, gradual); });
    } else if (slots()[slot].eventful) {
        changes.change_all(history_.life_of(slot).*chain, overwrite);
    }
}

void SceneStore::note_birth(std::uint32_t slot) noexcept {
    if (const float now = moment(); now > 0) has_memory_for([&] { history_.open_life(slots(), slot).born = now; });
}

void SceneStore::note_tint(std::uint32_t slot, Color tint) noexcept {
    note(slot, history_.tints, &History::Life::tint, own_place(slot).tint, [tint](Color& then) { then = tint; });
}

void SceneStore::note_showing(std::uint32_t slot, History::Showing before) noexcept {
    const Sprite& now = *sprite(slot);
    const bool replays = before.clip != now.clip() || before.started != now.started() || before.play != now.play() ||
                         before.pace != SpriteAccess::pace(now);
    const Look old = before.look;
    note(slot, history_.showings, &History::Life::showing, std::move(before), [&](History::Showing& then) {
        if (replays) then = {now.clip(), now.started(), then.look, now.play(), SpriteAccess::pace(now)};
        take_changed(then.look, old, now.look(), &Look::team, &Look::heading, &Look::scale, &Look::rotation,
                     &Look::offset, &Look::altitude, &Look::shadow_layer, &Look::blend, &Look::filter);
    });
}

History::Standing SceneStore::standing_of(std::uint32_t index, const Slot& slot) const {
    const std::optional<Box> box = marks(index).has_box ? std::optional{extras_[index].box} : std::nullopt;
    return {box,
            slot.depth,
            slot.layer,
            slot.sub,
            slot.own_layer,
            slot.own_hidden,
            slot.own_cover,
            slot.own_glows,
            marks(index).needs};
}

void SceneStore::note_standing(std::uint32_t slot, const History::Standing& before) noexcept {
    using Standing = History::Standing;
    const Standing now = standing_of(slot, slots()[slot]);
    if (now == before) return;
    note(slot, history_.standings, &History::Life::standing, before, [&](Standing& then) {
        if (now.own_layer && (now.layer != before.layer || !before.own_layer)) {
            then.layer = now.layer;
            then.own_layer = true;
        }
        take_changed(then, before, now, &Standing::box, &Standing::depth, &Standing::sub, &Standing::own_hidden,
                     &Standing::own_cover, &Standing::own_glows, &Standing::needs);
    });
}

void SceneStore::on_own_change(std::uint32_t slot, const Slot& before) noexcept {
    note_standing(slot, standing_of(slot, before));
}

Vec3 SceneStore::own_start(std::uint32_t slot, Motion::Tick since) const {
    const auto start_of = [&](RowRef of) {
        const Motion motion = of.motion();
        return motion.tick >= since ? motion.from : of.at();
    };
    const Vec3 start = start_of(row(slot));
    const Vec3 anchor_start = start_of(row(anchor_of(slot)));
    return anchor_start + own_at(slot) == start ? own_at(slot) : start - anchor_start;
}

bool SceneStore::note_place(std::uint32_t slot, float now, bool gradual) noexcept {
    const TaskId anchor = slots().id(anchor_of(slot));
    return has_memory_for([&] {
        std::uint32_t& newest = history_.open_life(slots(), slot).place;
        if (newest == no_index)
            history_.places.add(newest, {anchor, own_start(slot, Motion::Tick::current)}, now, true);
        history_.places.add(newest, {anchor, own_at(slot)}, now, gradual);
        address_of(slots(), slot).direct = 0;
    });
}

bool SceneStore::note_move(std::uint32_t slot, bool blends) noexcept {
    const float now = moment();
    const bool eventful = slots()[slot].eventful;
    if (now > 0) {
        const bool is_plain = now == 1 && blends && !eventful;
        return is_plain || note_place(slot, now, blends) || blends;
    }
    if (!blends && eventful) history_.life_of(slot).place = no_index;
    // Its row will only tell of the coming tick, while views still show its anchor on its way through the last.
    if (blends && !in_pass() && row(anchor_of(slot)).motion().tick == Motion::Tick::last) note_place(slot, 1, true);
    return blends;
}

void SceneStore::note_end(std::uint32_t slot) noexcept {
    const float now = moment();
    // A plain motion keeps its pace, and the end cuts it short.
    const float arrives = has_own_way(slot) ? now : 1;
    if (now == 0 || !has_memory_for([&] { make_room(history_.lingering, history_.lingering.size() + 1); }) ||
        !note_place(slot, arrives, false)) {
        return;
    }
    history_.life_of(slot).ended = now;
    history_.lingering.push_back(slot);
    slots()[slot].lingers = true;
}

void SceneStore::tell_retired(std::uint32_t index) {
    const Slot& slot = slots()[index];
    const Scene::Retirement why{slots().id(index), slot.reason, slot.end_code, placement(index)};
    // What takes its place must show from the moment when it went.
    if (in_pass()) dated_ = {{}, slot.lingers ? history_.life_of(index).ended : 0};
    set_early(in_pass());
    const OnExit undate{[this] { set_early(false); }};
    slot.type->retire(slot.object, owner(), &why);
}

void* replace_task(TaskStore& store, std::uint32_t slot, const TaskType& type) {
    return store.replace(slot, type);
}

void SceneStore::on_time_up(std::uint32_t slot) noexcept {
    if (moment() > 0) composer_->record_undrawn(slot);
}

void SceneStore::on_lingering(std::uint32_t index) noexcept {
    const Slot& slot = slots()[index];
    const SceneTraits& traits = traits_of(*slot.type);
    if (slot.reason != Reason::failed) {
        if (traits.lingers) return;
        if (traits.keep_base != nullptr && has_memory_for([&] { traits.keep_base(slot.object, *this, index); })) return;
    }
    const auto replace_by = [&]<class Base>(Base base) {
        const bool draws = slot.type->draw != nullptr;
        ::new (replace(index, draws ? scene_type<StandIn<Base>>() : scene_type<Base>())) StandIn<Base>{std::move(base)};
    };
    const Sprite* own = sprite(index);
    own == nullptr&& slot.type->is_group ? replace_by(Group{}) : replace_by(own != nullptr ? *own : Sprite{});
}

void SceneStore::forget_last_pass() noexcept {
    for (const History::Life& life : history_.lives) {
        if (slots().holds(life.task)) slots()[life.task.slot].eventful = false;
    }
    history_.lives.clear();
    history_.places.clear();
    history_.tints.clear();
    history_.showings.clear();
    history_.standings.clear();
    // A destructor may call `clear`, and so come here again.
    while (disposed_ < history_.lingering.size()) {
        const std::uint32_t slot = history_.lingering[disposed_++];
        TIERLINE_ASSERT(slots()[slot].lingers);
        space_.erase(slot);
        if (recordings_.has(slot)) recordings_[slot].clear();
        dispose(slot);
    }
    history_.lingering.clear();
    disposed_ = 0;
}

void SceneStore::trim_history() noexcept {
    shrink(history_.lives);
    shrink(history_.lingering);
    trim_with(slots(), history_.life_numbers);
    history_.places.trim();
    history_.tints.trim();
    history_.showings.trim();
    history_.standings.trim();
}

}  // namespace tierline::detail

namespace tierline {

Status Self::date_back(Duration ago) const {
    return detail::SceneStore::of(scene()).date_back(*this, ago);
}

}  // namespace tierline
