#include "queue/pool.hpp"

#include <new>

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
    FreeBlock* block = free_[grains];
    allow_access(block, grains * grain);
    free_[grains] = block->next;
    prefetch(block->next);
    return block;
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
    std::byte* chunk = arena_.take(chunk_size);
    const std::size_t size = grains * grain;
    // Last first, so that blocks are handed out in the order of their addresses.
    for (std::size_t count = chunk_size / size; count > 0; --count) give_back(chunk + (count - 1) * size, size, grain);
}

}  // namespace tierline::detail
