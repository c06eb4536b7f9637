#include "backends/target.hpp"

namespace tierline::test {

std::vector<Backend> all_backends() {
    return sdl_backends();
}

}  // namespace tierline::test
