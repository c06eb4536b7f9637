#pragma once

#include <string>

#include "queue/task_store.hpp"

namespace tierline::test {

/// The first of the invariants of a queue or scene that does not hold; empty if all do. Not during one of its calls.
inline std::string store_fault(const Tasks& tasks) {
    const char* fault = detail::TasksAccess::store(tasks).first_fault();
    return fault != nullptr ? fault : "";
}

}  // namespace tierline::test
