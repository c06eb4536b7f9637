#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <vector>

namespace tierline::detail {

/// Memory that is given back only all at once. It comes in ever larger blocks, and at last in huge pages.
class Arena {
public:
    static constexpr std::size_t alignment = 64;

    /// The size must be a multiple of the alignment.
    [[nodiscard]] std::byte* take(std::size_t size);

private:
    struct FreeBlock {
        std::align_val_t aligned_to;
        void operator()(std::byte* block) const { ::operator delete(block, aligned_to); }
    };

    std::vector<std::unique_ptr<std::byte, FreeBlock>> blocks_;
    std::size_t block_size_ = 0, used_ = 0;
};

}  // namespace tierline::detail
