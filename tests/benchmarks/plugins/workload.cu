// A kernel bound by memory (one round) or by arithmetic (many), for testing `compare`.
// With WORKLOAD_REGRESSED set it does a tenth more work under the same parameters.
#include <cstdint>
#include <cstdlib>
#include <cuassay/cuda.hpp>

namespace {

using Word = std::uint32_t;

constexpr unsigned threads = 256;

struct Affine {
  Word factor;
  Word offset;
  CUASSAY_HOST_DEVICE Word operator()(Word x) const { return factor * x + offset; }
};

constexpr Affine one_round{1664525, 1013904223};

// `step` is an argument so that the compiler cannot fold the rounds into one.
__global__ void iterate(Word* output, const Word* input, std::size_t elements, Affine step,
                        std::size_t rounds) {
  const std::size_t index = cuassay::thread_index();
  if (index >= elements) return;
  Word x = input[index];
#pragma unroll 1
  for (std::size_t round = 0; round < rounds; ++round) x = step(x);
  output[index] = x;
}

struct Expected {
  Affine all_rounds;
  cuassay::RandomSequence<Word> input;
  CUASSAY_HOST_DEVICE Word operator()(std::size_t index) const { return all_rounds(input(index)); }
};

std::size_t with_regression(std::size_t work) {
  return std::getenv("WORKLOAD_REGRESSED") == nullptr ? work : work + work / 10;
}

class Workload {
public:
  static void describe(cuassay::Description& d) {
    d.summary("Applies a linear congruential generator to each element");
    d.count("elements", "Vector length").default_value(1 << 20).min(1);
    d.count("rounds", "Steps of the generator").default_value(1).min(1).max(1'000'000);
    d.count("copy", "Tells equal points apart").default_value(0);
  }

  explicit Workload(cuassay::Setup& setup)
      : rounds_(with_regression(setup.count("rounds"))),
        input_(rounds_ == 1 ? with_regression(setup.count("elements")) : setup.count("elements")),
        output_(input_.size()) {
    cuassay::fill_random(input_, setup.seed(), setup.stream());
  }

  void reset(cuassay::Run& run) { cuassay::poison(output_, run.stream()); }

  void run(cuassay::Run& run) {
    iterate<<<cuassay::blocks(input_.size(), threads), threads, 0, run.stream()>>>(
        output_.data(), input_.data(), input_.size(), one_round, rounds_);
  }

  void verify(cuassay::Check& check) {
    Affine all_rounds{1, 0};
    for (std::size_t round = 0; round < rounds_; ++round) {
      all_rounds = {one_round.factor * all_rounds.factor, one_round(all_rounds.offset)};
    }
    cuassay::equal_on_device(check, output_, Expected{all_rounds, {check.seed()}});
  }

private:
  std::size_t rounds_;
  cuassay::DeviceBuffer<Word> input_, output_;
};

} // namespace

CUASSAY_PLUGIN("workload", Workload)
