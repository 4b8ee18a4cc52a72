#include "expr/lexer.hpp"

#include "model/names.hpp"

#include <algorithm>

namespace cuassay {

namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Bytes beyond ASCII count, so that a message shows a whole word in any script.
bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
         static_cast<unsigned char>(c) >= 0x80;
}

class Scanner {
public:
  explicit Scanner(std::string_view source) : source_(source) {}

  [[nodiscard]] char at(std::size_t i) const { return i < source_.size() ? source_[i] : '\0'; }

  [[nodiscard]] std::size_t after_blanks(std::size_t i) const {
    return std::min(source_.find_first_not_of(" \t\r\n", i), source_.size());
  }

  [[nodiscard]] std::size_t after_word(std::size_t i) const {
    while (is_letter(at(i)) || is_digit(at(i)) || at(i) == '.') ++i;
    return i;
  }

  /// A quantity takes in its unit, even after a space.
  [[nodiscard]] std::size_t after_number(std::size_t i) const {
    i = after_word(i);
    const bool in_exponent = at(i - 1) == 'e' || at(i - 1) == 'E';
    if (in_exponent && (at(i) == '-' || at(i) == '+')) i = after_word(i + 1);
    const std::size_t next = after_blanks(i);
    if (at(next) == '%' && !starts_operand(after_blanks(next + 1))) return next + 1;
    if (!is_letter(at(i - 1)) && starts_name(next)) i = after_word(next);
    const bool is_amount = at(i - 1) == 'B' || at(i - 1) == 'P';
    if (is_amount && at(i) == '/' && word(i + 1) == "s") i += 2;
    return i;
  }

private:
  [[nodiscard]] std::string_view word(std::size_t i) const {
    return source_.substr(i, after_word(i) - i);
  }

  [[nodiscard]] bool starts_name(std::size_t i) const {
    return is_letter(at(i)) && !equal_ignoring_case(word(i), "and") &&
           !equal_ignoring_case(word(i), "or");
  }

  [[nodiscard]] bool starts_operand(std::size_t i) const {
    return is_digit(at(i)) || at(i) == '(' || at(i) == '$' || starts_name(i);
  }

  std::string_view source_;
};

/// What word processors put in, and what would otherwise pass for a letter.
void refuse_lookalikes(std::string_view word, std::size_t offset) {
  constexpr std::pair<std::string_view, const char*> lookalikes[] = {
      {"‘", "this is a curly quote; use a straight one"},
      {"“", "this is a curly quote; use a straight one"},
      {"\u00a0", "this is a no-break space; use an ordinary one"},
      {"≥", "write '>=' for '≥'"},
      {"≤", "write '<=' for '≤'"},
      {"≠", "write '!=' for '≠'"},
      {"×", "write '*' for '×'"},
      {"−", "write '-' for '−'"}};
  for (const auto& [typed, cause] : lookalikes) {
    if (const std::size_t found = word.find(typed); found != std::string_view::npos) {
      throw ExpressionError(offset + found, cause);
    }
  }
}

std::size_t sign_length(std::string_view rest, std::size_t offset) {
  constexpr std::pair<std::string_view, std::string_view> mistaken[] = {
      {"&&", "and"}, {"||", "or"}, {"=>", ">="}, {"=<", "<="}, {"<>", "!="},
      {"${", "$("},  {"=", "=="},  {"!", "not"}, {"&", "and"}, {"|", "or"}};
  for (const std::string_view sign : {"==", "!=", "<=", ">=", "$("}) {
    if (rest.starts_with(sign)) return sign.size();
  }
  for (const auto& [typed, meant] : mistaken) {
    if (rest.starts_with(typed)) {
      throw ExpressionError(offset, "write " + in_quotes(meant) + " for " + in_quotes(typed));
    }
  }
  if (std::string_view("+-*/%<>(),").contains(rest[0])) return 1;
  throw ExpressionError(offset, in_quotes(rest.substr(0, 1)) + " has no meaning in an expression");
}

} // namespace

Token token_at(std::string_view source, std::size_t offset) {
  using enum Token::Kind;
  const Scanner scanner(source);
  const std::size_t start = scanner.after_blanks(offset);
  const auto until = [&](Token::Kind kind, std::size_t stop) {
    return Token{kind, source.substr(start, stop - start), start};
  };
  if (start == source.size()) return until(end, start);
  const char first = source[start];
  if (is_digit(first) || (first == '.' && is_digit(scanner.at(start + 1)))) {
    return until(number, scanner.after_number(start));
  }
  if (is_letter(first)) {
    const Token token = until(word, scanner.after_word(start));
    refuse_lookalikes(token.text, start);
    return token;
  }
  if (first == '\'' || first == '"') {
    const std::size_t close = source.find(first, start + 1);
    if (close == std::string_view::npos) throw ExpressionError(start, "this quote is never closed");
    return until(text, close + 1);
  }
  return until(sign, start + sign_length(source.substr(start), start));
}

} // namespace cuassay
