#pragma once

namespace bench {

/// The folder of the demo's art, in the checkout that the benchmark was built from.
const char* art_folder();

}  // namespace bench
