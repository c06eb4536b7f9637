#include <exception>
#include <iostream>
#include <map>
#include <string>

#include <tierline/version.hpp>

#include "commands.hpp"

namespace tierline::app {

CLI::Option* add_backend_option(CLI::App& command, Backend& backend) {
    std::map<std::string, Backend> named;
    for (const Backend each : {Backend::cpu, Backend::gl, Backend::sdl, Backend::sdl_gpu})
        named.emplace(name_of(each), each);
    const auto choose = [named, &backend](const std::string& name) { backend = named.at(name); };
    return command
        .add_option_function<std::string>("--backend", choose,
                                          "What draws: by default the fastest in a window, and cpu for a file")
        ->check(CLI::IsMember(named));
}

}  // namespace tierline::app

int main(int argc, char** argv) try {
    CLI::App program{"Tierline draws 2D strategy games through one layered task queue.", "tierline"};
    program.set_version_flag("--version", std::string{"tierline "} + tierline::version());
    program.require_subcommand(0, 1);

    tierline::app::add_demo_command(program);
    tierline::app::add_render_command(program);
    tierline::app::add_view_command(program);
    tierline::app::add_info_command(program);

    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return program.exit(request);
    }
    if (program.get_subcommands().empty()) std::cout << program.help();
    return 0;
} catch (const std::exception& error) {
    std::cerr << "tierline: " << error.what() << '\n';
    return 1;
}
