#include <tierline/lowering.hpp>

#include "draw/lowering/erase_lowerer.hpp"
#include "draw/lowering/lowerer.hpp"

namespace tierline {

struct Lowering::Impl {
    detail::Lowerer lowerer{detail::Lowerer::Targets::in_memory};
    detail::EraseLowerer erase_lowerer;
    const DrawList* own = nullptr;  ///< The last result, unless that was the game's list.
    Status status;
};

Lowering::Lowering() : impl_(std::make_unique<Impl>()) {}
Lowering::Lowering(Lowering&&) noexcept = default;
Lowering& Lowering::operator=(Lowering&&) noexcept = default;
Lowering::~Lowering() = default;

const DrawList& Lowering::lower(const DrawList& list) {
    if (&list == impl_->own) return list;
    // First, so that it holds no image that is about to be drawn again.
    impl_->erase_lowerer.begin();
    impl_->lowerer.begin();
    const auto [plain, status] = impl_->lowerer.lower(list);
    impl_->status = status;
    const DrawList& lowered = *impl_->erase_lowerer.lower(*plain, impl_->status);
    impl_->own = &lowered != &list ? &lowered : nullptr;
    return lowered;
}

Status Lowering::status() const {
    return impl_->status;
}

}  // namespace tierline
