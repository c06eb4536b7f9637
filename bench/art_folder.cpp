#include "art_folder.hpp"

namespace bench {

const char* art_folder() {
    return TIERLINE_BENCH_ART;
}

}  // namespace bench
