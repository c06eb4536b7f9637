// Holds every renderer to one picture. It needs no test library, so that it runs wherever the library builds.

#include <iostream>
#include <string>

#ifdef TIERLINE_WITH_CPU
#include <tierline/cpu_renderer.hpp>
#endif

#include "pinned_battle.hpp"

namespace {

using namespace tierline;

/// Only a change that is meant to alter pictures may alter these.
constexpr test::BattleHashes pinned{0xB8378FE28F083880, 0x851B8AE38AC10B5E};
constexpr test::BattleHashes pinned_with_effects{0x6D01BC1E3FCAC51C, 0xFB37C05421FE7778};

bool holds(const std::string& name, const test::Render& render) {
    bool all = true;
    for (const bool with_effects : {false, true}) {
        const test::BattleHashes hashes = test::hash_battle(render, with_effects);
        const bool same = hashes == (with_effects ? pinned_with_effects : pinned);
        std::cout << std::hex << hashes.lists << ' ' << hashes.pixels << (same ? " as pinned: " : " DIFFERS: ") << name
                  << (with_effects ? ", with effects\n" : "\n");
        all = all && same;
    }
    return all;
}

}  // namespace

int main() {
    bool all = holds("the reference", render_reference);
#ifdef TIERLINE_WITH_CPU
    for (const std::string& simd : CpuRenderer::simd_targets()) {
        for (const int threads : {1, 2, 8}) {
            CpuRenderer renderer = *CpuRenderer::make({.threads = threads, .simd = simd});
            const auto render = [&](const auto&... arguments) { return renderer.render(arguments...); };
            all = holds(simd + ", threads: " + std::to_string(threads), render) && all;
        }
    }
#endif
    return all ? 0 : 1;
}
