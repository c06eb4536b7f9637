#include <tierline/version.hpp>

namespace tierline {

const char* version() {
    return TIERLINE_VERSION;
}

}  // namespace tierline
