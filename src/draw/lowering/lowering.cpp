#include <tierline/lowering.hpp>

#include <algorithm>

#include "draw/list/list_access.hpp"
#include "draw/lowering/row_painter.hpp"
#include "draw/lowering/target_images.hpp"

namespace tierline {
namespace {

bool needs_lowering(const DrawList& list, std::vector<Quad>& buffer) {
    const auto is_new = [](const Quad& quad) { return quad.blend == Blend::erase || quad.filter == Filter::mipmap; };
    return detail::ListAccess::depth(list) > 0 || std::ranges::any_of(detail::ListAccess::expand(list, buffer), is_new);
}

void lower_quad(Quad& quad, const DrawList& list) {
    if (detail::fill_of(quad, list) == detail::Fill::nothing) quad.texture = detail::no_texture;
    quad.filter = detail::filter_of(quad);
    if (quad.blend == Blend::erase) {
        quad.blend = Blend::normal;
        quad.tint = {0, 0, 0, quad.tint.a};
    }
}

}  // namespace

struct Lowering::Impl {
    detail::TargetImages targets{detail::paint_rows};
    /// Stands for a target that the list may not show.
    Image blank = *Assets{}.add_image(Bitmap{{1, 1}});
    DrawList lowered;
    Status status;
};

Lowering::Lowering() : impl_(std::make_unique<Impl>()) {}
Lowering::Lowering(Lowering&&) noexcept = default;
Lowering& Lowering::operator=(Lowering&&) noexcept = default;
Lowering::~Lowering() = default;

const DrawList& Lowering::lower(const DrawList& list) {
    DrawList& lowered = impl_->lowered;
    if (&list == &lowered) return list;
    // First, so that it holds no image that is about to be drawn again.
    lowered.clear();
    impl_->targets.begin();
    const detail::ReadyList<Image> ready = impl_->targets.prepare(list);
    impl_->status = ready.status;
    if (!needs_lowering(list, *ready.buffer)) return list;

    lowered = list;
    detail::ListAccess::flatten(lowered, *ready.buffer);
    for (Quad& quad : detail::ListAccess::quads(lowered)) lower_quad(quad, list);
    detail::ListAccess::replace_targets(lowered, [&](std::size_t number) -> const Image& {
        return ready.copies[number] != nullptr ? *ready.copies[number] : impl_->blank;
    });
    return lowered;
}

Status Lowering::status() const {
    return impl_->status;
}

}  // namespace tierline
