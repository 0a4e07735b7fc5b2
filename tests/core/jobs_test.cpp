#include "core/jobs.hpp"

#include <functional>

#include "support/testing.hpp"

namespace talus {
namespace {

struct Log {
    std::vector<int> delivered, abandoned;
};

class Numbered final : public Job {
public:
    Numbered(Log& log, int number) : log_(log), number_(number) {}
    void run() override {
        if (number_ < 0) throw std::runtime_error("negative");
    }
    void deliver() override { log_.delivered.push_back(number_); }
    void abandon() override { log_.abandoned.push_back(number_); }

private:
    Log& log_;
    int number_;
};

void submit(JobPool& pool, Log& log, const std::vector<int>& numbers) {
    std::vector<std::unique_ptr<Job>> jobs;
    jobs.reserve(numbers.size());
    for (const int number : numbers) jobs.push_back(std::make_unique<Numbered>(log, number));
    pool.submit(std::move(jobs));
}

TEST(Jobs, RunInOrderAndUnstartedOnesCanBeWithdrawn) {
    Log log;
    JobPool pool(0);
    submit(pool, log, {1, 2, 3, 4});
    EXPECT_TRUE(pool.help() && pool.help());
    pool.withdraw();
    EXPECT_FALSE(pool.help());
    EXPECT_EQ(pool.deliver(), 2);
    EXPECT_EQ(log.delivered, (std::vector{1, 2}));
    EXPECT_EQ(log.abandoned, (std::vector{3, 4}));
}

TEST(Jobs, WorkersFinishEveryJobOnce) {
    Log log;
    JobPool pool(4);
    std::vector<int> numbers(500);
    std::iota(numbers.begin(), numbers.end(), 0);
    submit(pool, log, numbers);
    while (log.delivered.size() < numbers.size()) {
        pool.wait();
        pool.deliver();
    }
    std::ranges::sort(log.delivered);
    EXPECT_EQ(log.delivered, numbers);
}

TEST(Jobs, APoolEndsWhateverItsWorkersAreDoing) {
    for (int round = 0; round < 500; ++round) {
        Log log;
        {
            JobPool pool(2);
            submit(pool, log, {round});
            while (round % 2 == 0 && pool.deliver() == 0) std::this_thread::yield();
        }
        ASSERT_EQ(log.delivered, round % 2 == 0 ? std::vector{round} : std::vector<int>());
    }
}

TEST(Jobs, AnExceptionReachesTheOwnerAndLosesNoOtherResult) {
    Log log;
    JobPool pool(0);
    submit(pool, log, {1, -1, 2});
    while (pool.help()) {
    }
    EXPECT_THROW(pool.deliver(), std::runtime_error);
    EXPECT_EQ(log.delivered, (std::vector{1, 2}));
    EXPECT_EQ(log.abandoned, (std::vector{-1}));
}

}  // namespace
}  // namespace talus
