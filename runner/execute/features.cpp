#include "execute/features.hpp"

#include "model/error.hpp"
#include "model/format.hpp"
#include "model/names.hpp"

#include <boost/tokenizer.hpp>

namespace cuassay {

Features switched_off(std::vector<std::string> names) {
  if (const char* const variable = std::getenv("CUASSAY_WITHOUT")) names.emplace_back(variable);
  const std::string all = joined(names, ",");
  Features features = 0;
  for (const std::string& name : boost::tokenizer(all, boost::char_separator<char>(", "))) {
    if (name == "gpu") {
      features |= gpu_feature;
    } else if (name == "managed-memory") {
      features |= managed_memory_feature;
    } else {
      throw InputError(formatted("unknown feature '{}' in --without or CUASSAY_WITHOUT{}", name,
                                 suggestion(name, {"gpu", "managed-memory"})));
    }
  }
  return features;
}

} // namespace cuassay
