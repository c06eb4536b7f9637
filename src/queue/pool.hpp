#pragma once

#include <array>
#include <cstddef>

#include "core/arena.hpp"

namespace tierline::detail {

/// Memory for tasks and coroutine frames. Small blocks are kept for reuse until `trim`.
class Pool {
public:
    static constexpr std::size_t grain = 16;

    [[nodiscard]] void* take(std::size_t size, std::size_t alignment);
    /// Takes the size and alignment that `take` was given.
    void give_back(void* block, std::size_t size, std::size_t alignment) noexcept;
    /// Frees the memory in which all blocks have been given back. Cost: those blocks.
    void trim() noexcept;

private:
    static constexpr std::size_t largest = 1024;
    struct FreeBlock {
        FreeBlock* next;
    };

    void refill(std::size_t grains);
    [[nodiscard]] FreeBlock* pop(std::size_t grains) noexcept;

    std::array<FreeBlock*, largest / grain + 1> free_{};
    Arena arena_;
};

/// Under AddressSanitizer, these make the use of a retired task an error although its memory is kept.
void forbid_access(const void* memory, std::size_t size) noexcept;
void allow_access(const void* memory, std::size_t size) noexcept;

}  // namespace tierline::detail
