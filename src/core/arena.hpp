#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <vector>

namespace tierline::detail {

/// Memory that comes in ever larger blocks, and at last in huge pages. It is given back only by whole blocks.
class Arena {
public:
    static constexpr std::size_t alignment = 64;

    /// The size must be a multiple of the alignment.
    /// The caller will use `used` bytes of it.
    [[nodiscard]] std::byte* take(std::size_t size, std::size_t used);

    /// To give blocks back: call `begin_census`, `count_unused` for all that is unused, and then `free_unused`.
    void begin_census() noexcept;
    void count_unused(const void* memory, std::size_t size) noexcept { block_of(memory).unused += size; }
    /// Whether `free_unused` will free this memory.
    [[nodiscard]] bool will_free(const void* memory) noexcept { return block_of(memory).is_unused(); }
    void free_unused() noexcept;

private:
    struct FreeBlock {
        std::align_val_t aligned_to;
        void operator()(std::byte* block) const { ::operator delete(block, aligned_to); }
    };

    struct Block {
        std::unique_ptr<std::byte, FreeBlock> memory;
        std::size_t given = 0, unused = 0;

        [[nodiscard]] bool is_unused() const { return unused == given; }
    };
    [[nodiscard]] Block& block_of(const void* memory) noexcept;

    std::vector<Block> blocks_;
    std::size_t block_size_ = 0, taken_ = 0;  ///< Of the last block.
};

}  // namespace tierline::detail
