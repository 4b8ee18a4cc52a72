#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cuassay {

/// Markup, as opposed to text. Text can only become markup by being escaped.
class Html {
public:
  Html() = default;
  /// Escapes it.
  Html(std::string_view text);
  Html(const std::string& text) : Html(std::string_view(text)) {}
  Html(const char* text) : Html(std::string_view(text)) {}

  /// For markup that holds none of a user's text, or holds it escaped.
  static Html trusted(std::string markup);

  Html& operator+=(const Html& more);
  friend Html operator+(Html left, const Html& right) { return std::move(left += right); }
  [[nodiscard]] const std::string& markup() const { return markup_; }

private:
  std::string markup_;
};

struct Attribute {
  const char* name;
  std::string value; ///< If empty, the attribute is left out.
};

Html element(const char* tag, const Html& content, const std::vector<Attribute>& attributes = {});

/// An element with a class.
Html styled(const char* tag, std::string classes, const Html& content);

/// A table that scrolls sideways by itself. `headings` are <th> elements, and `rows` <tr> ones.
Html table(const Html& headings, const Html& rows);

/// A <th> for each.
Html headings(const std::vector<std::string>& titles);

} // namespace cuassay
