#pragma once

#include <CLI/CLI.hpp>

#include "backend.hpp"

// Each command adds itself to the program, with a callback that does its work. It fails by throwing.

namespace tierline::app {

void add_demo_command(CLI::App& program);
void add_info_command(CLI::App& program);
void add_render_command(CLI::App& program);
void add_view_command(CLI::App& program);

/// Adds `--backend cpu|gl|sdl|sdl_gpu` to a command. `backend` must outlive the parsing.
CLI::Option* add_backend_option(CLI::App& command, Backend& backend);

}  // namespace tierline::app
