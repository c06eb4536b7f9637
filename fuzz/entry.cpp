#include <cstddef>

#include "targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const unsigned char* bytes, std::size_t size) {
    fuzz::TIERLINE_FUZZED({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
