#include "report.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>
#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace bench {
namespace {

std::multimap<int, void (*)(Report&)>& suites() {
    static std::multimap<int, void (*)(Report&)> all;
    return all;
}

double time_a_run(const Contender& contender, int runs) {
    if (contender.prepare) contender.prepare();
    const auto run_all = [&] {
        for (int run = 0; run < runs; ++run) contender.run();
    };
    return milliseconds_of(run_all) / runs;
}

}  // namespace

void Report::race(const std::string& name, const Contender& ours, const std::vector<Contender>& peers, int rounds) {
    double ours_best = HUGE_VAL;
    std::vector<double> peer_best(peers.size(), HUGE_VAL);
    const auto time = [&](const Contender& each) { return time_a_run(each, repeats(each.runs_a_timing)); };
    for (int round = 0; round < repeats(rounds); ++round) {
        ours_best = std::min(ours_best, time(ours));
        for (std::size_t i = 0; i < peers.size(); ++i) peer_best[i] = std::min(peer_best[i], time(peers[i]));
    }
    for (std::size_t i = 0; i < peers.size(); ++i) add(name, peers[i].name, ours_best, peer_best[i]);
}

void Report::add(const std::string& name, const std::string& peer, double ours_ms, double peer_ms,
                 std::optional<double> worst_ms) {
    if (checks_only_) {
        fmt::print("{:<33}{}\n", name, peer);
        std::fflush(stdout);
        return;
    }
    if (rows_.empty())
        fmt::print("{:<33}{:<18}{:>10}{:>11}{:>9}{:>10}\n", "case", "peer", "ours ms", "peer ms", "ratio", "worst ms");
    rows_.push_back({name, peer, ours_ms, peer_ms});
    fmt::print("{:<33}{:<18}{:>10.3f}{:>11.3f}{:>8.2f}x{}\n", name, peer, ours_ms, peer_ms, peer_ms / ours_ms,
               worst_ms ? fmt::format("{:>10.3f}", *worst_ms) : "");
    std::fflush(stdout);
}

void Report::note(const std::string& name, const std::string& text) const {
    if (checks_only_) return;
    fmt::print("{:<33}{}\n", name, text);
    std::fflush(stdout);
}

std::string Report::json() const {
    std::vector<std::string> entries;
    entries.reserve(rows_.size());
    for (const Row& row : rows_) {
        entries.push_back(fmt::format(R"({{"case": "{}", "peer": "{}", "ours_ms": {:.4f}, "peer_ms": {:.4f}}})",
                                      row.name, row.peer, row.ours_ms, row.peer_ms));
    }
    return fmt::format("[{}]\n", fmt::join(entries, ",\n "));
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

void require(bool agrees, const std::string& what) {
    if (!agrees) throw std::runtime_error("outputs differ: " + what);
}

Suite::Suite(int place, void (*run)(Report& report)) {
    suites().emplace(place, run);
}

void run_suites(Report& report) {
    for (const auto& [place, run] : suites()) run(report);
}

}  // namespace bench
