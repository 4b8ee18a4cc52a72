#include "scenario/yaml.hpp"

#include "model/format.hpp"
#include "model/names.hpp"
#include "scenario/slips.hpp"
#include "scenario/tree_builder.hpp"

#include <boost/locale/utf.hpp>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/node/node.h> // Or lint takes its declaration for a misplaced one of ours.
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <istream>
#include <optional>
#include <utility>

namespace cuassay {

namespace {

constexpr const char* no_tags =
    "tags are not allowed; quote a value that begins with '!', and write 'not' in an expression";

Place place_of(const YAML::Mark& mark) {
  return {static_cast<std::uint32_t>(std::max(mark.line, 0)),
          static_cast<std::uint32_t>(std::max(mark.column, 0))};
}

bool is_utf8(std::string_view text) {
  namespace utf = boost::locale::utf;
  for (auto next = text.begin(); next != text.end();) {
    const utf::code_point decoded = utf::utf_traits<char>::decode(next, text.end());
    if (decoded == utf::illegal || decoded == utf::incomplete) return false;
  }
  return true;
}

/// One pass of yaml-cpp's event parser. It also feeds the parser, which reads to the end of any
/// bracket that might be a key before it reports a thing, at some 200 bytes of memory an item.
class Pass : YAML::EventHandler, std::streambuf {
public:
  Pass(std::string bytes, NodeStore& store, Diagnostics& diagnostics)
      : bytes_(std::move(bytes)), builder_(store, diagnostics), diagnostics_(diagnostics) {}

  /// Gives the one document that holds anything, or null. Throws YAML::Exception or Mistake.
  const Node* run() {
    // On a stray comma the parser reports empty documents for ever.
    constexpr int most_documents = 16;
    std::istream stream(this);
    YAML::Parser parser(stream);
    for (int documents = 0; parser.HandleNextDocument(*this); ++documents) {
      if (documents == most_documents) throw Mistake(last_, "this does not belong here");
      if (builder_.root()->kind != Node::Kind::nothing) document_ = builder_.root();
    }
    return document_;
  }

  [[nodiscard]] Place last_place() const { return last_; }
  [[nodiscard]] const Node* innermost() const { return builder_.innermost(); }
  /// Where the last scalar began, if it was quoted.
  [[nodiscard]] std::optional<Place> last_quote() const { return last_quote_; }

private:
  int_type underflow() override {
    constexpr std::size_t chunk = 4096, most_unreported = 300'000;
    if (fed_ == bytes_.size()) return traits_type::eof();
    char* const begin = bytes_.data() + fed_;
    fed_ = std::min(fed_ + chunk, bytes_.size());
    setg(bytes_.data(), begin, bytes_.data() + fed_);
    unreported_ += std::count_if(
        begin, egptr(), [](char c) { return std::string_view(",[{\"'&*!?:").contains(c); });
    if (unreported_ > most_unreported) {
      throw Mistake(last_, "what follows holds too many nodes or levels of nesting");
    }
    return traits_type::to_int_type(*begin);
  }

  Place reach(const YAML::Mark& mark) {
    unreported_ = 0;
    return last_ = place_of(mark);
  }

  Place begin_node(const YAML::Mark& mark, const std::string& tag) {
    const Place place = reach(mark);
    if (document_ != nullptr) {
      throw Mistake(place, "a second document begins here; a file holds one scenario, so remove "
                           "the '---' above or correct the indentation");
    }
    if (!tag.empty() && tag != "?" && tag != "!") diagnostics_.add(place, no_tags);
    return place;
  }

  void OnDocumentStart(const YAML::Mark& mark) override { reach(mark); }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    unreported_ = 0;
    builder_.add_leaf({.place = place_of(mark)}, anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    builder_.add_alias(reach(mark), anchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    const Place place = begin_node(mark, tag);
    if (!is_utf8(text)) diagnostics_.add(place, "this is not UTF-8; save the file as UTF-8");
    if (text.contains('\0')) diagnostics_.add(place, "text cannot hold a NUL");
    const bool is_quoted = tag == "!";
    last_quote_ = is_quoted ? std::optional(place) : std::nullopt;
    builder_.add_leaf(
        {.kind = Node::Kind::scalar, .is_quoted = is_quoted, .place = place, .text = text}, anchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value) override {
    builder_.open(Node::Kind::list, begin_node(mark, tag), anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value) override {
    builder_.open(Node::Kind::mapping, begin_node(mark, tag), anchor);
  }
  void OnSequenceEnd() override { builder_.close(); }
  void OnMapEnd() override { builder_.close(); }

  std::string bytes_;
  TreeBuilder builder_;
  Diagnostics& diagnostics_;
  const Node* document_ = nullptr;
  Place last_;
  std::optional<Place> last_quote_;
  std::size_t fed_ = 0, unreported_ = 0;
};

/// Where yaml-cpp fails on these bytes, if it is with this message.
std::optional<Place> place_of_failure(const SourceText& altered, std::string_view message) {
  NodeStore store;
  Diagnostics ignored(altered);
  try {
    Pass(altered.bytes, store, ignored).run();
  } catch (const YAML::Exception& error) {
    if (error.msg == message) return place_of(error.mark);
  } catch (const Mistake&) {
    return std::nullopt;
  }
  return std::nullopt;
}

/// yaml-cpp notices an unclosed quote only if the last line is unfinished, so this adds one.
bool ends_inside_quote(SourceText origin) {
  origin.bytes += "####";
  return place_of_failure(origin, YAML::ErrorMsg::EOF_IN_SCALAR).has_value();
}

/// yaml-cpp reports `! x` as it does "x", which would invert a condition. YAML allows '@' wherever
/// it allows '!', except at the start of a node.
std::optional<Place> first_tag(SourceText origin) {
  if (!origin.bytes.contains('!')) return std::nullopt;
  std::ranges::replace(origin.bytes, '!', '@');
  return place_of_failure(origin, YAML::ErrorMsg::UNKNOWN_TOKEN);
}

Mistake unclosed_quote(const Pass& pass) {
  return {pass.last_place(), pass.last_quote() ? "this quote is never closed"
                                               : "a quote that follows this is never closed"};
}

/// Says what people get wrong, in place of what the parser expected.
Mistake explained(const YAML::Exception& error, const Pass& pass, const SourceText& origin) {
  namespace message = YAML::ErrorMsg;
  if (error.msg == message::EOF_IN_SCALAR || ends_inside_quote(origin)) return unclosed_quote(pass);
  const Place place = error.mark.is_null() ? pass.last_place() : place_of(error.mark);
  if (auto slip = find_slip(origin, pass.last_place(), place)) return *slip;
  const std::string line = line_of(origin, place.line);
  const bool in_list = error.msg == message::END_OF_SEQ_FLOW;
  if ((in_list || error.msg == message::END_OF_MAP_FLOW) && pass.innermost() != nullptr) {
    return {pass.innermost()->place,
            formatted("this '{}' is not closed, or a comma is missing in it", in_list ? '[' : '{')};
  }
  if (const auto quote = pass.last_quote(); quote && line.find_first_of("'\"") < place.column) {
    return {*quote, "text follows this quoted value, or its quote is not closed; to begin an "
                    "expression with a quote, put all of it in the other kind of quotes"};
  }
  if (error.msg == message::MAP_VALUE) {
    return {place, "this ':' is out of place; check the indentation and that the line above has "
                   "its own ': ', or quote text that holds ': '"};
  }
  if (error.msg == message::END_OF_MAP || error.msg == message::END_OF_SEQ) {
    return {place, "this does not fit with what comes before it; check the indentation"};
  }
  return {place, "this is not valid YAML: " + in_quotes(error.msg)};
}

} // namespace

const Node& parse_yaml(const SourceText& origin, NodeStore& store, Diagnostics& diagnostics) {
  // Parsing a list as far as the limit would take about a second.
  if (std::cmp_greater(std::ranges::count(origin.bytes, ','), node_limit)) {
    throw Mistake({}, formatted("the file holds more than {0} commas, and may hold only {0} nodes; "
                                "write a long list as a range",
                                node_limit));
  }
  if (const auto slip = find_bare_return(origin)) throw Mistake(*slip);
  Pass pass(origin.bytes, store, diagnostics);
  const Node* root = nullptr;
  try {
    root = pass.run();
  } catch (const YAML::Exception& error) {
    throw explained(error, pass, origin);
  }
  if (pass.last_quote() && ends_inside_quote(origin)) throw unclosed_quote(pass);
  if (const auto tag = first_tag(origin)) diagnostics.add(*tag, no_tags);
  if (root != nullptr) return *root;
  throw find_slip(origin, {}, {})
      .value_or(Mistake({}, "the file is empty; a scenario needs 'steps'"));
}

std::string yaml_quoted(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (static_cast<unsigned char>(c) < ' ') {
      quoted += formatted("\\x{:02x}", static_cast<int>(c));
      continue;
    }
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

} // namespace cuassay
