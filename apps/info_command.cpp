#include <fmt/format.h>

#include <tierline/cpu_renderer.hpp>
#include <tierline/version.hpp>

#include "commands.hpp"

namespace tierline::app {

void add_info_command(CLI::App& program) {
    program.add_subcommand("info", "Print the version, and the instruction set that the cpu back end uses")
        ->callback([] { fmt::print("tierline {}\nsimd: {}\n", version(), CpuRenderer{}.simd()); });
}

}  // namespace tierline::app
