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

std::byte* Arena::take(std::size_t size, std::size_t used) {
    if (size > block_size_ - taken_) {
        const std::size_t next_size = std::max(size, std::min(block_size_ * 4, huge_page));
        const std::align_val_t aligned_to{next_size >= huge_page ? huge_page : alignment};
        make_room(blocks_, blocks_.size() + 1);
        blocks_.push_back({{static_cast<std::byte*>(::operator new(next_size, aligned_to)), FreeBlock{aligned_to}}});
        prefer_huge_pages(blocks_.back().memory.get(), next_size);
        block_size_ = next_size;
        taken_ = 0;
    }
    blocks_.back().given += used;
    return blocks_.back().memory.get() + std::exchange(taken_, taken_ + size);
}

void Arena::begin_census() noexcept {
    std::ranges::sort(blocks_, {}, [](const Block& block) { return block.memory.get(); });
    for (Block& block : blocks_) block.unused = 0;
    // The last block may now be another one, so the next `take` starts a new one.
    block_size_ = taken_ = 0;
}

Arena::Block& Arena::block_of(const void* memory) noexcept {
    const auto start_of = [](const Block& block) -> const void* { return block.memory.get(); };
    return *std::prev(std::ranges::upper_bound(blocks_, memory, {}, start_of));
}

void Arena::free_unused() noexcept {
    std::erase_if(blocks_, [](const Block& block) { return block.is_unused(); });
}

}  // namespace tierline::detail
