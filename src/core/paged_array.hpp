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
    /// Takes any index.
    void prefetch(std::uint32_t index) const {
        if (index / page_size < pages_.size() && pages_[index / page_size]) detail::prefetch(&(*this)[index]);
    }

private:
    static constexpr std::uint32_t page_size = 256;
    using Page = std::array<T, page_size>;
    std::vector<std::unique_ptr<Page>> pages_;
};

}  // namespace tierline::detail
