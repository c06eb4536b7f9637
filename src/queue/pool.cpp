#include "queue/pool.hpp"

#include <new>
#include <utility>

#include "core/memory.hpp"

#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#endif

namespace tierline::detail {

void forbid_access([[maybe_unused]] const void* memory, [[maybe_unused]] std::size_t size) noexcept {
#ifdef ASAN_POISON_MEMORY_REGION
    ASAN_POISON_MEMORY_REGION(memory, size);
#endif
}

void allow_access([[maybe_unused]] const void* memory, [[maybe_unused]] std::size_t size) noexcept {
#ifdef ASAN_UNPOISON_MEMORY_REGION
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
#endif
}

void* Pool::take(std::size_t size, std::size_t alignment) {
    if (size > largest || alignment > grain) return ::operator new(size, std::align_val_t{alignment});
    const std::size_t grains = (size + grain - 1) / grain;
    if (free_[grains] == nullptr) refill(grains);
    return pop(grains);
}

Pool::FreeBlock* Pool::pop(std::size_t grains) noexcept {
    FreeBlock* block = free_[grains];
    allow_access(block, grains * grain);
    free_[grains] = block->next;
    prefetch(block->next);
    return block;
}

void Pool::trim() noexcept {
    arena_.begin_census();
    decltype(free_) counted{};
    for (std::size_t grains = 1; grains < free_.size(); ++grains) {
        while (free_[grains] != nullptr) {
            FreeBlock* block = pop(grains);
            arena_.count_unused(block, grains * grain);
            block->next = std::exchange(counted[grains], block);
        }
    }
    for (std::size_t grains = 1; grains < free_.size(); ++grains) {
        while (FreeBlock* block = counted[grains]) {
            counted[grains] = block->next;
            if (!arena_.will_free(block)) give_back(block, grains * grain, grain);
        }
    }
    arena_.free_unused();
}

void Pool::give_back(void* block, std::size_t size, std::size_t alignment) noexcept {
    if (size > largest || alignment > grain) {
        ::operator delete(block, std::align_val_t{alignment});
        return;
    }
    const std::size_t grains = (size + grain - 1) / grain;
    free_[grains] = ::new (block) FreeBlock{free_[grains]};
    forbid_access(block, grains * grain);
}

void Pool::refill(std::size_t grains) {
    constexpr std::size_t chunk_size = 4 * largest;
    const std::size_t size = grains * grain;
    std::byte* chunk = arena_.take(chunk_size, chunk_size - chunk_size % size);
    // Last first, so that blocks are handed out in the order of their addresses.
    for (std::size_t count = chunk_size / size; count > 0; --count) give_back(chunk + (count - 1) * size, size, grain);
}

}  // namespace tierline::detail
