#include "scene/frame/culler.hpp"

#include <utility>

#include "scene/fog/fog_access.hpp"

namespace tierline::detail {
namespace {

Item item_of(const RowBlock& block, std::uint32_t lane, std::uint64_t created) {
    const bool calm = block.tag[lane].is(RowTag::calm) && (block.moving() & lane_bit(lane)) == 0;
    Item item{created, block.slot[lane], 0, calm ? 1U : 0U};
    item.set_cover_and_glow(block.tag[lane]);
    return item;
}

}  // namespace

void Culler::cull(Layer layer, const Stage::Wanted& wanted, bool stages_all, Counts& counts) {
    const Viewing& viewing = stage_.maker().viewing();
    const Sort sort = scene_.sort_of(layer);
    const bool only_shadows = !viewing.view->layers.contains(layer);
    stages_all = stages_all || only_shadows || sort == Sort::by_box;
    const bool spots_from_rows = !stages_all && sort != Sort::by_depth;
    const double pixel_reach = scene_.layer(layer).pixel_reach;
    const Area shown = viewing.lens.to_projected(wanted.shown.widened(pixel_reach));
    const Area around = viewing.lens.to_projected(wanted.around.widened(pixel_reach));

    pending_.clear();
    const auto take = [&](RowBlock& block, RowBits rows) {
        counts.visited += static_cast<std::size_t>(std::popcount(rows));
        if (spots_from_rows) rows = spot_lone_sprites(block, rows, layer);
        for_each_lane(rows, [&](std::uint32_t lane) {
            if (only_shadows && block.tag[lane].is(RowTag::plain)) return;
            if (viewing.view->fog == nullptr || !is_hidden_by_fog({&block, lane})) pending_.push_back({&block, lane});
        });
    };
    unstamped_count_ = 0;
    scene_.space().search(layer, {shown, sort == Sort::by_box ? &around : nullptr, viewing.share < 1}, blocks_, take);
    stamp_spots(layer);
    stage_.want(wanted);
    visit_pending(layer, stages_all, counts);
}

RowBits Culler::spot_lone_sprites(const RowBlock& block, RowBits rows, Layer layer) {
    const Viewing& viewing = stage_.maker().viewing();
    const Projection projection = viewing.projection;
    const Fog* fog = viewing.view->fog;
    constexpr unsigned lone = RowTag::plain | RowTag::in_room;
    const unsigned asked =
        lone | RowTag::bound | RowTag::cover_and_glow | (fog != nullptr ? unsigned{RowTag::inherits_needs} : 0U);
    RowBits others = 0;
    const PointColumns* points = &block.at;
    if (viewing.share < 1 && (block.moving() & rows) != 0) {
        for_each_lane(rows, [&](std::uint32_t lane) { shown_.set(lane, block.shown_at(lane, viewing.share)); });
        points = &shown_;
    }
    if (fog != nullptr) {
        const bool spares_fliers = stage_.spares_fliers();
        for_each_lane(rows, [&](std::uint32_t lane) {
            const RowTag tag = block.tag[lane];
            if (!tag.is(RowTag::plain) || (spares_fliers && points->z[lane] > scene_.hills().lowest())) {
                others |= lane_bit(lane);
            } else if (FogAccess::hides(*fog, points->get(lane), tag.needs())) {
                rows &= ~lane_bit(lane);
            }
        });
        rows &= ~others;
    }

    LayerItems& items = stage_.items(layer);
    items.reserve_more(block_rows, false);
    if (unstamped_count_ + block_rows > unstamped_.size()) stamp_spots(layer);
    const auto add_all = [&](const auto& flatten, const auto& key_of) {
        const RowBits standing = ~block.moving();
        const Slots& slots = scene_.slots();
        const Sprite** unstamped = unstamped_.data() + unstamped_count_;
        LayerItems::Appender appender{items};
        for_each_lane(rows, [&](std::size_t lane) {
            const RowTag tag = block.tag[lane];
            if ((tag.facts() & asked) != lone) [[unlikely]] {
                others |= RowBits{1} << lane;
                return;
            }
            const Vec3 at = points->get(lane);
            const std::uint32_t slot = block.slot[lane];
            const bool calm = (tag.facts() / RowTag::calm & standing >> lane & 1U) != 0;
            *unstamped = static_cast<const Sprite*>(slots.room(slot));
            prefetch(*unstamped++);
            appender.add({tag.created(), slot, 0, calm ? 1U : 0U}, key_of(at, tag),
                         {block.clock[lane], block.tint[lane], flatten(at)});
        });
        unstamped_count_ = static_cast<std::size_t>(unstamped - unstamped_.data());
    };
    if (scene_.sort_of(layer) != Sort::by_y) {
        add_all([=](Vec3 at) { return project(projection, at); }, [](Vec3, RowTag tag) { return tag.created(); });
    } else if (projection.is_isometric()) {
        add_all([k = projection.k()](Vec3 at) { return isometric(k, at); },
                [k = projection.k()](Vec3 at, RowTag) { return depth_bits((at.x + at.y) * k); });
    } else {
        add_all([](Vec3 at) { return top_down(at); }, [](Vec3 at, RowTag) { return depth_bits(at.y); });
    }
    return others;
}

void Culler::stamp_spots(Layer layer) {
    QuadMaker& maker = stage_.maker();
    Stamps& stamps = stage_.stamps();
    const Sprite* const* sprite = unstamped_.data();
    std::uint32_t clock = no_index;
    Duration now{};
    for (Ink& ink : stage_.items(layer).last_inks(std::exchange(unstamped_count_, 0))) {
        if (ink.spot.marked_stamp != clock) [[unlikely]] {
            clock = ink.spot.marked_stamp;
            now = maker.viewing().now(scene_.clocks(), clock - Spot::mark);
        }
        ink.spot.marked_stamp = stamps.of(**sprite++, now, maker) | Spot::mark;
    }
}

void Culler::visit_pending(Layer layer, bool stages_all, Counts& counts) {
    // A task's slot says where its object lies, so they are fetched in two steps.
    constexpr std::size_t ahead = 8;
    const Slots& slots = scene_.slots();
    for (std::size_t at = 0; at < pending_.size(); ++at) {
        if (at + 2 * ahead < pending_.size()) {
            const std::uint32_t later = pending_[at + 2 * ahead].slot();
            prefetch(&slots[later]);
            prefetch(&scene_.marks(later));
            if (stages_all) scene_.prefetch_extras(later);
        }
        if (at + ahead < pending_.size()) {
            const auto* object = static_cast<const std::byte*>(slots[pending_[at + ahead].slot()].object);
            prefetch(object);
            prefetch(object + sizeof(Sprite) - 1);
        }
        const RowRef row = pending_[at];
        const bool may_be_spared =
            stage_.spares_fliers() && row.shown_at(stage_.maker().viewing().share).z > scene_.hills().lowest();
        if (!stages_all && !may_be_spared && row.tag().is(RowTag::plain)) {
            spot(row, layer);
        } else {
            counts.drawn += static_cast<std::size_t>(stage_.stage_task(row, layer));
        }
    }
}

void Culler::spot(RowRef row, Layer layer) {
    const Viewing& viewing = stage_.maker().viewing();
    const RowRef root = row.tag().is(RowTag::bound) ? scene_.row(scene_.slots().sort_root(row.slot())) : row;
    const std::uint64_t created = root.tag().created();
    const std::uint32_t stamp =
        stage_.stamps().of(*scene_.sprite(row.slot()), viewing.now(scene_.clocks(), row.clock()), stage_.maker());
    LayerItems& items = stage_.items(layer);
    items.reserve_more(1, false);
    items.add(item_of(*row.block, row.lane, created),
              key_in(scene_.sort_of(layer), scene_, root.slot(), created, root.shown_at(viewing.share)),
              {stamp, row.tint(), project(viewing.projection, row.shown_at(viewing.share))});
}

bool Culler::is_hidden_by_fog(RowRef row) const {
    const auto is_by_parts = [this](RowRef judged) {
        return !judged.tag().is(RowTag::plain) && stage_.is_judged_by_parts(judged.slot());
    };
    if (stage_.fog_hides_position(row) && !is_by_parts(row)) return true;
    for (RowRef above = row; above.tag().is(RowTag::inherits_needs);) {
        const bool is_parent = above.slot() == row.slot();
        above = scene_.row(scene_.slots()[above.slot()].parent);
        // Other parts of such a parent may show, and the task may retouch those. The stage hides the rest of its work.
        if (stage_.fog_hides_position(above) && !(is_parent && is_by_parts(above) && is_by_parts(row))) return true;
    }
    return false;
}

}  // namespace tierline::detail
