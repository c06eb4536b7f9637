#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/memory.hpp"

namespace tierline::detail {

/// An array whose elements never move, and whose pages are made when first needed: data that few tasks have costs
/// the others next to nothing.
template <class T>
class PagedArray {
public:
    static constexpr std::uint32_t page_size = 128;

    /// Makes the element's page if need be.
    T& ensure(std::uint32_t index) {
        const std::size_t page = index / page_size;
        if (page >= pages_.size()) pages_.resize(page + 1);
        if (!pages_[page]) pages_[page] = std::make_unique<Page>();
        return (*this)[index];
    }

    /// The element must have been ensured.
    T& operator[](std::uint32_t index) { return (*pages_[index / page_size])[index % page_size]; }
    const T& operator[](std::uint32_t index) const { return (*pages_[index / page_size])[index % page_size]; }
    /// Whether the element's page is there.
    [[nodiscard]] bool has(std::uint32_t index) const {
        return index / page_size < pages_.size() && pages_[index / page_size];
    }
    /// Takes any index.
    void prefetch(std::uint32_t index) const {
        if (has(index)) detail::prefetch(&(*this)[index]);
    }

    /// Frees each page for which `unused(first_index)` is true.
    template <class Unused>
    void trim(const Unused& unused) noexcept {
        for (std::uint32_t page = 0; page < pages_.size(); ++page) {
            if (pages_[page] && unused(page * page_size)) pages_[page].reset();
        }
    }

private:
    using Page = std::array<T, page_size>;
    std::vector<std::unique_ptr<Page>> pages_;
};

}  // namespace tierline::detail
