#pragma once

#include <utility>
#include <vector>

#include "inspector/page.hpp"

namespace tierline::inspector {

/// The tab that finds the effect that never retires.
class OldestTasks {
public:
    void show(const Page& page);

private:
    void gather(const Page& page);

    TaskFilter filter_;
    /// Tasks with a lower creation number are left out.
    std::uint64_t first_number_ = 0;
    /// Creation numbers and slots, in no order.
    std::vector<std::pair<std::uint64_t, std::uint32_t>> tasks_;
};

}  // namespace tierline::inspector
