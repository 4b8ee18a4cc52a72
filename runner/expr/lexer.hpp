#pragma once

#include "expr/expression.hpp"

namespace cuassay {

struct Token {
  enum class Kind : std::uint8_t { end, number, text, word, sign };
  Kind kind = Kind::end;
  std::string_view text; ///< As typed, with any quotes or unit.
  std::size_t offset = 0;
};

/// The first token at or after `offset`. Throws ExpressionError.
Token token_at(std::string_view source, std::size_t offset);

} // namespace cuassay
