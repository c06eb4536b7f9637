#include "promises/heap.hpp"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>

namespace {

std::atomic<std::size_t> allocations, bytes;
std::atomic<std::int64_t> until_failure{-1};

/// Lies just before each block.
struct Header {
    void* start;
    std::size_t size;
};

void* allocate(std::size_t size, std::align_val_t alignment = std::align_val_t{16}) noexcept {
    const std::int64_t left = until_failure;
    if (left >= 0) until_failure = left - 1;
    if (left == 0) return nullptr;
    const std::size_t aligned_to = std::max(static_cast<std::size_t>(alignment), sizeof(Header));
    std::size_t room = size + (aligned_to > alignof(std::max_align_t) ? aligned_to : 0);
    void* memory = std::malloc(sizeof(Header) + room);
    if (memory == nullptr) return nullptr;
    ++allocations;
    bytes += size + sizeof(Header);
    void* after_header = static_cast<Header*>(memory) + 1;
    auto* block = static_cast<Header*>(std::align(aligned_to, size, after_header, room));
    block[-1] = {memory, size};
    return block;
}

void* or_throw(void* memory) {
    if (memory == nullptr) throw std::bad_alloc{};
    return memory;
}

void release(void* memory) noexcept {
    if (memory == nullptr) return;
    const Header header = static_cast<Header*>(memory)[-1];
    bytes -= header.size + sizeof(Header);
    std::free(header.start);
}

}  // namespace

void* operator new(std::size_t size) {
    return or_throw(allocate(size));
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return or_throw(allocate(size, alignment));
}
void* operator new(std::size_t size, const std::nothrow_t& /*unused*/) noexcept {
    return allocate(size);
}
void operator delete(void* memory) noexcept {
    release(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
    release(memory);
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    release(memory);
}
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    release(memory);
}

namespace tierline::test {

HeapUse heap_use() {
    return {allocations, bytes};
}

void fail_allocation_after(std::int64_t count) {
    until_failure = count;
}

bool failure_pending() {
    return until_failure >= 0;
}

}  // namespace tierline::test
