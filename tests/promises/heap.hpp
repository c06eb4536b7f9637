#pragma once

#include <cstddef>
#include <cstdint>

namespace tierline::test {

/// What this program's operator new has done.
struct HeapUse {
    std::size_t allocations = 0;  ///< Ever.
    std::size_t bytes = 0;        ///< Now, with 16 for each block, as an allocator needs.
};

[[nodiscard]] HeapUse heap_use();

/// Makes the allocation after `count` more throw `std::bad_alloc`, once. A negative count calls that off.
void fail_allocation_after(std::int64_t count);
[[nodiscard]] bool failure_pending();

}  // namespace tierline::test
