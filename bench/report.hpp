#pragma once

#include <chrono>
#include <ctime>
#include <functional>
#include <optional>
#include <regex>
#include <string>
#include <vector>

namespace bench {

/// One way of doing a case's work.
struct Contender {
    std::string name;
    std::function<void()> run;
    /// Called before each run, off the clock.
    std::function<void()> prepare{};
    /// How many runs in a row make one timing, whose mean counts.
    int runs_a_timing = 1;
};

/// Times cases, prints each row as it comes, and keeps the rows.
class Report {
public:
    /// With `checks_only`, each case runs just long enough to check its outputs, and no time is printed or kept.
    Report(const std::string& filter, bool checks_only) : filter_(filter), checks_only_(checks_only) {}

    /// Whether the command line asks for this case. Ask before building its scene.
    [[nodiscard]] bool wants(const std::string& name) const { return std::regex_search(name, filter_); }
    [[nodiscard]] bool checks_only() const { return checks_only_; }
    /// How often to repeat work that is only repeated for a steadier time.
    [[nodiscard]] int repeats(int when_timed) const { return checks_only_ ? 1 : when_timed; }
    /// Runs ours and the peers in turn, `rounds` times, and adds a row of the best times for each peer.
    void race(const std::string& name, const Contender& ours, const std::vector<Contender>& peers, int rounds);
    /// Adds a row that the caller has timed. The time of our worst frame is only printed.
    void add(const std::string& name, const std::string& peer, double ours_ms, double peer_ms,
             std::optional<double> worst_ms = {});
    /// Prints a fact that is not a race, such as a byte count or a driver's name.
    void note(const std::string& name, const std::string& text) const;

    [[nodiscard]] std::string json() const;

private:
    struct Row {
        std::string name, peer;
        double ours_ms, peer_ms;
    };
    std::regex filter_;
    bool checks_only_;
    std::vector<Row> rows_;
};

template <class Work>
double milliseconds_of(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}.count();
}

/// The processor's time, which leaves out the time that other programs take.
template <class Work>
double processor_milliseconds_of(const Work& work) {
    const std::clock_t start = std::clock();
    work();
    return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

[[nodiscard]] double median(std::vector<double> values);

/// Throws unless a peer's output agrees with ours.
void require(bool agrees, const std::string& what);

/// A file of cases makes one of these. Suites run by ascending `place`.
struct Suite {
    Suite(int place, void (*run)(Report& report));
};

void run_suites(Report& report);

}  // namespace bench
