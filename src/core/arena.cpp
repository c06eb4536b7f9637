#include "core/arena.hpp"

#include <algorithm>
#include <utility>

#include "core/memory.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace tierline::detail {

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) noexcept {
#ifdef MADV_HUGEPAGE
    if (std::align(huge_page, huge_page, memory, size) != nullptr)
        madvise(memory, size - size % huge_page, MADV_HUGEPAGE);
#endif
}

std::byte* Arena::take(std::size_t size) {
    if (size > block_size_ - used_) {
        const std::size_t next_size = std::max(size, std::min(block_size_ * 4, huge_page));
        const std::align_val_t aligned_to{next_size >= huge_page ? huge_page : alignment};
        make_room(blocks_, blocks_.size() + 1);
        blocks_.emplace_back(static_cast<std::byte*>(::operator new(next_size, aligned_to)), FreeBlock{aligned_to});
        prefer_huge_pages(blocks_.back().get(), next_size);
        block_size_ = next_size;
        used_ = 0;
    }
    return blocks_.back().get() + std::exchange(used_, used_ + size);
}

}  // namespace tierline::detail
