#pragma once

// The released tests know this internal header by its old path.
#include "draw/assets/clip_data.hpp"
