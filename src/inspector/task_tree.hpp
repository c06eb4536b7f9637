#pragma once

#include <set>
#include <vector>

#include "inspector/page.hpp"

namespace tierline::inspector {

/// The tab that shows the live tasks under their parents.
class TaskTree {
public:
    void show(const Page& page);

private:
    void gather(const Page& page);
    [[nodiscard]] detail::ListRow row(const Page& page, std::uint32_t slot) const;

    TaskFilter filter_;
    std::set<TaskId> open_;
    std::vector<std::uint32_t> rows_;
    TaskId revealed_;
};

}  // namespace tierline::inspector
