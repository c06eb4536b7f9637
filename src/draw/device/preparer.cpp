#include "draw/device/preparer.hpp"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "draw/device/device.hpp"
#include "draw/list/list_reader.hpp"

namespace tierline {
namespace detail {
namespace {

DeviceAbilities with_limits(DeviceAbilities abilities) {
    abilities.max_texture_side = lower_limit(abilities.max_texture_side, max_image_side);
    abilities.max_target_side = std::min(abilities.max_target_side, abilities.max_texture_side);
    return abilities;
}

}  // namespace

Preparer::Preparer(const DeviceAbilities& abilities, RenderInMemory renderer)
    : abilities_(with_limits(abilities)), copies_(frame_, abilities_, std::move(renderer)) {}

const PreparedFrame& Preparer::prepare(const DrawList& list, Size target, const RenderOptions& options, Vec2 scale) {
    frame_.begin();
    if (!is_target_size(target)) {
        frame_.note(bad_target_size);
        return frame_.finish();
    }
    const std::span<const ImageCopies::Needed> lists = copies_.begin(list);
    if (abilities_.runs_shaders) {
        instances_.begin();
    } else {
        triangles_.begin();
    }
    for (const ImageCopies::Needed& needed : lists) {
        const bool is_own = needed.pass.target == 0;
        const PreparedPass pass = is_own ? PreparedPass{0, target, options.clear} : needed.pass;
        if (abilities_.runs_shaders) {
            write_instances(copies_.known(needed), pass, is_own ? &options : nullptr);
        } else {
            write_triangles(copies_.known(needed), pass, is_own && options.on_marker, is_own ? scale : Vec2{1, 1});
        }
    }
    instances_.finish();
    triangles_.finish();
    copies_.pages().finish();
    return frame_.finish();
}

template <class Write>
void Preparer::split_at_markers(const DrawList& list, Size size, bool with_markers, const Write& write) {
    for (const Marker& marker : with_markers ? list.markers() : std::span<const Marker>{}) {
        write(marker.quads_before);
        frame_.end_with_marker(marker);
        frame_.begin_pass({0, size});
    }
    write(ListAccess::size(list));
}

void Preparer::write_triangles(const KnownList& known, const PreparedPass& pass, bool with_markers, Vec2 scale) {
    const std::span<const Quad> quads = ListAccess::expand(*known.list, quads_);
    std::size_t done = 0;
    frame_.begin_pass(pass);
    split_at_markers(*known.list, pass.size, with_markers, [&](std::size_t end) {
        triangles_.add(known, quads.first(end).subspan(std::exchange(done, end)), pass.size, scale);
    });
}

void Preparer::write_instances(const KnownList& known, const PreparedPass& pass, const RenderOptions* options) {
    const DrawList& list = *known.list;
    instances_.begin_list(known, pass.size);
    ListReader reader{list};
    // The ground is always drawn as quads, so it looks the same whether it is kept or not.
    std::size_t ground_size = ListAccess::background(list).quads;
    if (!list.markers().empty()) ground_size = std::min(ground_size, list.markers()[0].quads_before);
    quads_.clear();
    make_room(quads_, ground_size + ground_size / 8);
    reader.read_up_to(ground_size, [&]<class Item>(std::span<const Item> items) {
        if constexpr (std::is_same_v<Item, Quad>) {
            quads_.insert(quads_.end(), items.begin(), items.end());
        } else {
            for (const Instance& sprite : items)
                ListAccess::instances_of(list)->expand(sprite, [this](Role) -> Quad& { return quads_.emplace_back(); });
        }
    });
    const Ground* kept = options != nullptr ? grounds_.update(list, quads_, pass.size, *options) : nullptr;
    frame_.begin_pass(pass);
    if (kept != nullptr) grounds_.show(*kept);
    instances_.add(std::span<const Quad>{quads_}.subspan(kept != nullptr ? kept->size() : 0));
    split_at_markers(list, pass.size, options != nullptr && options->on_marker,
                     [&](std::size_t end) { reader.read_up_to(end, [this](auto items) { instances_.add(items); }); });
}

}  // namespace detail

Result<FramePreparer> FramePreparer::make(DeviceAbilities abilities) {
    if (const auto checked = detail::check_texture_side(abilities.max_texture_side); !checked) return checked.error();
    if (abilities.max_target_side < 0) return Error{Code::invalid, "max_target_side must not be negative"};
    if (abilities.runs_shaders && !abilities.uploads_parts)
        return Error{Code::invalid, "a device that runs shaders must upload parts of its tables"};
    return FramePreparer{std::make_unique<detail::Preparer>(abilities)};
}

FramePreparer::FramePreparer(std::unique_ptr<detail::Preparer> preparer) : preparer_(std::move(preparer)) {}
FramePreparer::FramePreparer(FramePreparer&&) noexcept = default;
FramePreparer& FramePreparer::operator=(FramePreparer&&) noexcept = default;
FramePreparer::~FramePreparer() = default;

const PreparedFrame& FramePreparer::prepare(const DrawList& list, Size target, const RenderOptions& options) {
    return preparer_->prepare(list, target, options);
}

void FramePreparer::reset() {
    preparer_ = std::make_unique<detail::Preparer>(preparer_->abilities());
}

}  // namespace tierline
