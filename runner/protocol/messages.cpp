#include "protocol/messages.hpp"

#include "model/error.hpp"
#include "protocol/model_json.hpp"

namespace cuassay {

namespace json {

void members(auto& /*member*/, Is<Probe> auto& /*probe*/) {}
void members(auto& /*member*/, Is<Meet> auto& /*meet*/) {}
void members(auto& /*member*/, Is<StartDriver> auto& /*start*/) {}
void members(auto& member, Is<Load> auto& load) { member("path", load.path); }
void members(auto& member, Is<Refusal> auto& refusal) { member("cause", refusal.cause); }

void members(auto& member, Is<Measure> auto& measure) {
  member("precision", measure.precision);
  member("min_samples", measure.min_samples);
  member("max_samples", measure.max_samples);
  member("max_time", measure.max_time);
  member("warmup", measure.warmup);
  member("cold_cache", measure.cold_cache);
  member("verify_every", measure.verify_every);
}

void members(auto& member, Is<Configure> auto& configure) {
  member("measure", configure.measure);
  member("seed", configure.seed);
  member("ordinal", configure.ordinal);
  member("no_gpu_reason", configure.no_gpu_reason);
  member("without", configure.without);
  member("profiled", configure.profiled);
  member("lockstep", configure.lockstep);
  member("directory", configure.directory);
}

void members(auto& member, Is<Task> auto& task) {
  member("point", task.point);
  member("baseline", task.baseline);
  member("artifact_folder", task.artifact_folder);
  member("baseline_folder", task.baseline_folder);
}

void members(auto& member, Is<Outcome> auto& outcome) {
  member("record", outcome.record);
  member("baseline_failed", outcome.baseline_failed);
  member("worker_spent", outcome.worker_spent);
  member("holds_gpu", outcome.holds_gpu);
  if (has_timings(outcome.record.status)) check_samples(outcome.record);
}

} // namespace json

namespace {

/// A message is [the alternative's position, its members].
template <class Message>
std::string encode_message(const Message& message) {
  json::Json pair = json::Json::array({message.index()});
  pair.push_back(std::visit([](const auto& held) { return json::write(held); }, message));
  return json::dump(pair) + '\n';
}

template <class Message, std::size_t Index = 0>
Message read_alternative(std::size_t index, const json::Json& body) {
  if constexpr (Index == std::variant_size_v<Message>) {
    throw DecodeError("expected a known message");
  } else {
    if (index != Index) return read_alternative<Message, Index + 1>(index, body);
    std::variant_alternative_t<Index, Message> held;
    json::read(body, held);
    return held;
  }
}

template <class Message>
Message decode_message(std::string_view line) {
  return json::parse(line, [](const json::Json& pair) {
    return read_alternative<Message>(json::read_integer<std::size_t>(pair.at(0)), pair.at(1));
  });
}

} // namespace

std::string encode(const Request& request) { return encode_message(request); }
std::string encode(const Reply& reply) { return encode_message(reply); }
Request decode_request(std::string_view line) { return decode_message<Request>(line); }
Reply decode_reply(std::string_view line) { return decode_message<Reply>(line); }

void require_utf8(const std::string& path) {
  try {
    json::Json(path).dump();
  } catch (const json::Json::type_error&) {
    throw InputError("the path " + path + " is not valid UTF-8: rename it, or choose another");
  }
}

void LineBuffer::append(std::string_view bytes) {
  bytes_.erase(0, start_).append(bytes);
  searched_ -= start_;
  start_ = 0;
}

std::optional<std::string_view> LineBuffer::next() {
  const std::size_t end = bytes_.find('\n', searched_);
  if (end == std::string::npos) {
    searched_ = bytes_.size();
    return std::nullopt;
  }
  const std::string_view line = std::string_view(bytes_).substr(start_, end - start_);
  start_ = searched_ = end + 1;
  return line;
}

} // namespace cuassay
