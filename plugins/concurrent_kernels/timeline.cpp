#include "timeline.hpp"

#include <algorithm>
#include <cuassay/random.hpp>
#include <utility>

namespace concurrent_kernels {

using cuassay::text;

std::string Timeline::label(std::size_t index) const {
  const std::size_t layer = index / (shape_.kernels + 1);
  const std::size_t kernel = index - shape_.index(layer, 0);
  const std::string name = kernel == shape_.kernels ? "join" : text("kernel ", kernel);
  return shape_.layers == 1 ? name : text(name, " of layer ", layer);
}

void Timeline::verify_order(cuassay::Check& check, std::size_t before, std::size_t after) const {
  const unsigned long long end = records_[before].end;
  const unsigned long long start = records_[after].start;
  if (start < end) {
    check.that(false, label(after), " started ", end - start, " ns before ", label(before),
               " ended");
  }
}

void Timeline::verify_layer(cuassay::Check& check, std::size_t layer) const {
  const std::size_t join = shape_.join_index(layer);
  const std::uint64_t carry =
      layer == 0 ? check.seed() : records_[shape_.join_index(layer - 1)].value;
  std::uint64_t sum = 0;
  for (std::size_t kernel = 0; kernel < shape_.kernels; ++kernel) {
    const std::size_t index = shape_.index(layer, kernel);
    const Record& record = records_[index];
    check.that(record.end >= record.start && record.end - record.start >= shape_.nanoseconds,
               "kernel ", kernel, " of layer ", layer, " did not run for its duration");
    if (layer > 0) verify_order(check, shape_.join_index(layer - 1), index);
    if (kernel >= shape_.lanes) verify_order(check, index - shape_.lanes, index);
    verify_order(check, index, join);
    const std::uint64_t value = shape_.blocks * cuassay::random_bits(carry, kernel);
    if (record.value != value) cuassay::Check::mismatch("value", index, record.value, value);
    sum += value;
  }
  check.that(records_[join].value == sum, "the sum of layer ", layer, " is ", records_[join].value,
             ", expected ", sum);
}

void Timeline::verify(cuassay::Check& check) const {
  for (std::size_t layer = 0; layer < shape_.layers; ++layer) verify_layer(check, layer);
}

int Timeline::peak_concurrency() const {
  // At equal times an end sorts first, so kernels that merely touch do not count as overlapping.
  std::vector<std::pair<unsigned long long, int>> changes;
  for (std::size_t layer = 0; layer < shape_.layers; ++layer) {
    for (std::size_t kernel = 0; kernel < shape_.kernels; ++kernel) {
      const Record& record = records_[shape_.index(layer, kernel)];
      changes.emplace_back(record.start, 1);
      changes.emplace_back(record.end, -1);
    }
  }
  std::ranges::sort(changes);
  int running = 0;
  int peak = 1; // A kernel shorter than the clock's tick still ran.
  for (const auto& [time, change] : changes) peak = std::max(peak, running += change);
  return peak;
}

std::vector<Timeline::Span> Timeline::spans() const {
  const unsigned long long origin = std::ranges::min(records_, {}, &Record::start).start;
  std::vector<Span> spans;
  for (std::size_t index = 0; index < records_.size(); ++index) {
    const Record& record = records_[index];
    const std::size_t kernel = index % (shape_.kernels + 1);
    const bool join = kernel == shape_.kernels;
    const std::size_t track = join ? shape_.lanes : kernel % shape_.lanes;
    spans.push_back({track, join ? "join" : text("stream ", track), label(index),
                     static_cast<double>(record.start - origin),
                     static_cast<double>(record.end - origin), record.sm});
  }
  return spans;
}

std::string Timeline::csv() const {
  std::string out = "track,label,start,end,sm\r\n";
  for (const Span& span : spans()) {
    out += text(span.track_name, ',', span.label, ',', span.start / 1e9, ',', span.end / 1e9, ',',
                span.sm, "\r\n");
  }
  return out;
}

std::string Timeline::trace() const {
  std::string out = R"({"displayTimeUnit":"ns","traceEvents":[)"
                    "\n"
                    R"({"ph":"M","pid":1,"name":"process_name","args":{"name":"GPU"}})";
  std::vector<bool> named(shape_.lanes + 1);
  for (const Span& span : spans()) {
    const std::string start = text(",\n", R"({"pid":1,"tid":)", span.track + 1);
    if (!named[span.track]) {
      out += text(start, R"(,"ph":"M","name":"thread_name","args":{"name":")", span.track_name,
                  R"("}})");
      named[span.track] = true;
    }
    out += text(start, R"(,"ph":"X","name":")", span.label, R"(","ts":)", span.start / 1e3,
                R"(,"dur":)", (span.end - span.start) / 1e3, R"(,"args":{"sm":)", span.sm, "}}");
  }
  return out + "\n]}\n";
}

} // namespace concurrent_kernels
