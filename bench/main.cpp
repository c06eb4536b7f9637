#include <exception>
#include <fstream>
#include <iostream>
#include <string>

#include <CLI/CLI.hpp>

#include "report.hpp"

int main(int argc, char** argv) try {
    CLI::App app{"Times Tierline against its peers. A ratio is the peer's time over ours."};
    std::string filter;
    std::string json_path;
    bool checks_only = false;
    app.add_option("cases", filter, "A regular expression: run only the cases whose names match");
    app.add_option("--json", json_path, "Also write the rows to this file");
    app.add_flag("--check", checks_only, "Only check the outputs: time nothing, and write no file");
    CLI11_PARSE(app, argc, argv);

    bench::Report report{filter, checks_only};
    bench::run_suites(report);
    if (!json_path.empty() && !checks_only) {
        std::ofstream file;
        file.exceptions(std::ios::failbit | std::ios::badbit);
        file.open(json_path);
        file << report.json() << std::flush;
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << "tierline_bench: " << error.what() << '\n';
    return 1;
}
