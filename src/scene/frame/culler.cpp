#include "scene/frame/culler.hpp"

#include <algorithm>

#include "draw/materials/material_data.hpp"
#include "scene/frame/box_layer_order.hpp"
#include "scene/frame/draw_context.hpp"
#include "scene/world/sight.hpp"

namespace tierline::detail {

namespace {

/// A family's tasks are mostly added together, and so lie together. This fetches one member and its neighbours.
TIERLINE_INLINE void prefetch_members(Slots::Pages pages, std::uint32_t root) {
    const std::uint32_t next = Records::row(pages, root).record->next_member;
    if (next == root) return;
    const Records::Row row = Records::row(pages, next);
    for (const Motion* motion : {row.motion - (next % Slots::page_slots != 0 ? 1 : 0), row.motion, row.motion + 1})
        prefetch(motion);
    prefetch(row.record + 1);
}

/// Of those with a draw. Their slots have come by now, and tell where they lie.
void prefetch_objects(const Slots& slots, std::span<const ShownTask> tasks) {
    for (const ShownTask& task : tasks) {
        if (task.record->has_draw != 0) prefetch_all(slots[task.slot].object, 128);
    }
}

}  // namespace

TIERLINE_NOINLINE void Culler::stage_batch() {
    const Projection projection = viewing_.projection;
    const float x_heading = heading_of_x(projection);
    const std::span tasks{batch_.data(), std::exchange(next_, batch_.data())};
    Stage& stage = stage_;
    visited_ += tasks.size();
    if (std::exchange(has_draws_, false)) prefetch_objects(world_.slots(), tasks);
    for (const ShownTask& task : tasks) {
        const Record& record = *task.record;
        if (record.clock != clock_) [[unlikely]] {
            clock_ = record.clock != Record::large_clock ? record.clock : no_index;
            now_ = viewing_.now(world_.clocks(), records_.clock(task.slot));
        }
        if (const ClipData* clip = task.sprite != nullptr ? ClipAccess::data(task.sprite->clip()) : nullptr)
            [[likely]] {
            const Sprite& sprite = *task.sprite;
            const Look& look = sprite.look();
            const InstanceMaker::Style* style = &stage.instances().plain_style();
            Angle heading = look.heading;
            std::uint32_t team = word_of(look.team);
            if (task.options != nullptr || SpriteAccess::has_style(sprite)) {
                style = &stage.style_for(task, SpriteAccess::has_style(sprite) ? &look : nullptr, now_);
                heading = heading + task.own_options().transform.heading;
                if (task.own_options().has_material) team = word_of(team_under(task.options->material, look.team));
            }
            const ShownFrame shown = ShownFrame::at(*clip, SpriteAccess::elapsed(sprite, now_), sprite.play());
            Instance instance = instance_of(shown, heading.in_degrees() + x_heading, task.tint, team);
            instance.at = project(projection, task.at);
            instance.style = style->number;
            stage.add_sprite(task, instance, *shown.clip, look.shadow_layer.number, *style);
        }
        if (record.has_draw != 0) call_draw(task);
        drawn_ += stage.last_drawn() == task.slot ? 1U : 0U;
    }
}

TIERLINE_NOINLINE void Culler::call_draw(const ShownTask& task) {
    DrawContext context{stage_, task, now_, takes_lights_};
    if (context.is_needed()) context.draw_task(records_draws_);
}

TIERLINE_INLINE void Culler::go_to_next() {
    if (++next_ == batch_.data() + batch_.size()) [[unlikely]]
        stage_batch();
}

TIERLINE_NOINLINE void Culler::read_trails(std::uint32_t root) {
    for (std::uint32_t member = records_[root].next_member; member != root; member = records_[member].next_member)
        read_task(member);
}

TIERLINE_NOINLINE void Culler::read_task(std::uint32_t slot) {
    const Instant& instant = stage_.instant();
    if (!instant.exists(slot) || instant.inherited(slot).hidden) return;
    if (instant.sprite(slot) == nullptr && records_[slot].has_draw == 0) return;
    if (fog_ != nullptr && is_hidden(*fog_, instant, slot)) return;
    *next_ = ShownTask::read(world_, instant, slot);
    if (is_followed_.has(slot) && instant.options(slot).parallax == Vec2{1, 1}) {
        next_->tag |= followed;
        next_->options = &instant.options(slot);
    }
    go_to_next();
}

TIERLINE_INLINE ShownTask& Culler::begin_task(std::uint32_t slot, const Records::Row& row, const Root& root) {
    const Record& record = *row.record;
    prefetch(row.room);
    if (record.has_extras != 0 || record.transformed != 0 || record.has_draw != 0) {
        records_.prefetch_rest(slot, record);
        has_draws_ = has_draws_ || record.has_draw != 0;
    }
    // A batch's tasks have no part.
    ShownTask& task = *next_;
    task.slot = slot;
    task.sorts_at = root.at;
    task.top = root.slot;
    task.tag = root.tag & (~std::uint64_t{0xFFFF} | record.draw_flags);
    task.tint = root.tint;
    task.sprite = record.holds_sprite != 0 ? &Records::sprite_in(row.room) : records_.sprite(slot);
    task.record = &record;
    task.options = record.transformed != 0 ? &records_.options(slot) : nullptr;
    task.layer = record.layer;
    task.depth = root.depth;
    return task;
}

TIERLINE_INLINE void Culler::read_member(std::uint32_t slot, const Records::Row& row, const Root& root) {
    const Record& record = *row.record;
    if (record.hidden != 0) return;
    ShownTask& task = begin_task(slot, row, root);
    const bool is_moving = row.motion->is_moving(tick_);
    const Vec3 at = root.at + (is_moving ? row.motion->shown_at(viewing_.fraction, tick_) : row.motion->at);
    task.at = at;
    if (is_moving) task.tag &= ~std::uint64_t{is_static};
    if (word_of(record.tint) != word_of(white)) task.tint = tinted(word_of(record.tint), root.tint);
    if (record.bound == 0) {
        task.sorts_at = at;
        task.top = slot;
        task.depth = record.has_depth != 0 ? world_.slots()[slot].depth : 0;
        task.stand_alone();
    }
    go_to_next();
}

TIERLINE_INLINE void Culler::read_family(Slots::Pages pages, std::uint32_t slot) {
    const Records::Row own = Records::row(pages, slot);
    const Record& top = *own.record;
    const Root root{
        own.motion->shown_at(viewing_.fraction, tick_), slot,
        top.inherits_tint != 0 ? word_of(stage_.instant().tint(slot)) : word_of(top.tint),
        Item::tag_of(top.created(), own.motion->is_moving(tick_) ? cover_and_glow : cover_and_glow | is_static),
        top.has_depth != 0 ? world_.slots()[slot].depth : 0};
    if (fog_ != nullptr && (top.inherits_needs != 0 || fog_->hides(root.at, static_cast<Sight>(top.needs)))) {
        // With nothing but a sprite's own place to go by, that is the answer.
        const bool is_plain = top.inherits_needs == 0 && top.has_box == 0 && top.has_draw == 0;
        if (is_plain || is_hidden(*fog_, stage_.instant(), slot)) {
            if (top.has_trail != 0) read_trails(slot);
            return;
        }
    }
    const auto read_from = [&](std::uint32_t member) TIERLINE_INLINE_LAMBDA {
        const Records::Row row = Records::row(pages, member);
        const bool has_roots_sight =
            fog_ == nullptr || (row.record->needs == 0 && row.record->has_extras == 0 && top.has_draw == 0);
        row.record->is_direct != 0 && has_roots_sight ? read_member(member, row, root) : read_task(member);
        return row.record->next_member;
    };

    // The ring goes from the root over those in front of it, and then over those behind it.
    std::uint32_t first = slot;
    if (top.is_first == 0) [[unlikely]] {
        while (records_[first].is_first == 0) first = records_[first].next_member;
        for (std::uint32_t member = first; member != slot;) member = read_from(member);
    }
    TIERLINE_ASSERT(top.hidden == 0);
    begin_task(slot, own, root).at = root.at;
    go_to_next();
    for (std::uint32_t member = top.next_member; member != first;) member = read_from(member);
}

void Culler::cull(bool takes_lights, bool records, SceneStats& stats) {
    viewing_ = stage_.viewing();
    fog_ = viewing_.view->fog != nullptr ? &FogState::of(*viewing_.view->fog) : nullptr;
    takes_lights_ = takes_lights;
    records_draws_ = records;
    visited_ = drawn_ = 0;
    next_ = batch_.data();
    clock_ = 0;
    tick_ = world_.index.tick();
    now_ = viewing_.now(world_.clocks(), 0);
    world_.follow_reloads();
    world_.families.update();
    find_changed_families();

    SpaceIndex::Search search{viewing_, stage_.pixels(), {}, {}};
    for (std::size_t number = 1; number <= world_.layer_count(); ++number) {
        const LayerItems& items = stage_.items({static_cast<std::uint8_t>(number)});
        search.layers[number] = items.is_shown();
        search.wide_layers[number] = items.is_shown() && items.sort() == Sort::by_box;
    }
    if (search.wide_layers.any())
        search.margin = BoxLayerOrder::margin_for(world_.index.largest_in(search.wide_layers)) * viewing_.camera.zoom;
    stage_.set_box_margin(search.margin);

    std::span<std::uint32_t> roots = world_.index.search(search);
    find_followed(roots);
    if (!changed_.empty()) {
        const auto gone = std::ranges::remove_if(roots, [this](std::uint32_t root) { return is_changed_.has(root); });
        roots = roots.first(roots.size() - gone.size());
    }
    constexpr std::size_t ahead = 16;
    const Slots::Pages pages = world_.slots().pages();
    for (std::size_t at = 0; at < roots.size(); ++at) {
        if (at + ahead < roots.size()) {
            const Records::Row later = Records::row(pages, roots[at + ahead]);
            prefetch(later.record);
            prefetch(later.motion);
            prefetch_members(pages, roots[at + ahead / 2]);
        }
        read_family(pages, roots[at]);
    }
    for (const std::uint32_t root : changed_) {
        members_.clear();
        world_.families.gather(root, stage_.instant(), members_);
        for (const std::uint32_t slot : members_) read_task(slot);
    }
    stage_batch();
    stats.visited = visited_;
    stats.drawn = drawn_;
}

void Culler::find_changed_families() {
    changed_.clear();
    is_changed_.clear();
    is_listed_.clear();
    has_noted_dependents_.clear();
    const Instant& instant = stage_.instant();
    if (!instant.is_past()) return;
    for (const History::Life& life : world_.history.lives()) {
        const bool is_alive = world_.slots().find(life.task) != no_slot;
        if (!is_alive && !instant.exists(life.task)) continue;
        note_changed(life.task.slot);
        const bool passes_on = life.born > 0 || life.place != no_index || life.tint != no_index ||
                               life.sort_state != no_index || life.options != no_index;
        if (is_alive && passes_on) note_dependents(life.task.slot);
    }
}

void Culler::find_followed(std::span<const std::uint32_t> roots) {
    is_followed_.clear();
    const View& view = *viewing_.view;
    if (view.filter != Filter::nearest ||
        (is_whole(double{view.centre.x} * view.zoom) && is_whole(double{view.centre.y} * view.zoom)))
        return;
    const auto mark = [this](std::uint32_t slot, const auto& again) -> void {
        is_followed_.add(slot);
        note_changed(slot);
        world_.hierarchy.for_each_dependent(slot, [&](std::uint32_t other) { again(other, again); });
    };
    const Instant& instant = stage_.instant();
    const Slots::Pages pages = world_.slots().pages();
    for (const std::uint32_t root : roots) {
        const Vec3 at =
            is_changed_.has(root) ? instant.position(root) : motion_of(pages, root).shown_at(viewing_.fraction, tick_);
        if (project(viewing_.projection, at) == view.centre) mark(root, mark);
    }
}

void Culler::note_changed(std::uint32_t slot) {
    // A task may have had another family at the view's instant, and both must be read.
    const std::uint32_t root = world_.families.root_of(slot);
    is_changed_.add(root);
    for (const std::uint32_t member : {slot, root}) {
        const std::uint32_t then = world_.families.root_of(member, stage_.instant());
        if (is_listed_.has(then)) continue;
        is_listed_.add(then);
        is_changed_.add(then);
        changed_.push_back(then);
    }
}

void Culler::note_dependents(std::uint32_t slot) {
    if (has_noted_dependents_.has(slot)) return;
    has_noted_dependents_.add(slot);
    const auto note = [this](std::uint32_t other) {
        note_changed(other);
        note_dependents(other);
    };
    for (std::uint32_t child = world_.slots()[slot].first_child; child != no_slot; child = world_.slots()[child].next)
        note(child);
    world_.hierarchy.for_each_follower(slot, note);
}

}  // namespace tierline::detail
