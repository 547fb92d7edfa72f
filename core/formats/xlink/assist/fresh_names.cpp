#include "formats/xlink/assist/fresh_names.h"

#include "base/crc32.h"
#include "base/format.h"
#include "formats/xlink/parts.h"

namespace lw::xlink::assist {

FreshNames::FreshNames(const Syntax& syntax) : state_(crc32(syntax.text())) {
  for (const Item& item : syntax.items()) {
    std::optional<Guid> used = syntax.guidAfter(item.target);
    if (holdsTriggers(item.in)) used = syntax.number(item.name);
    if (item.in == List::Tables) {
      used = syntax.guidAfter(item.name);
      keyHashes_.insert(crc32(syntax.name(item.name)));
    }
    if (used) guids_.insert(*used);
  }
}

std::string FreshNames::guid() {
  do {
    state_ = state_ * 1664525U + 1013904223U;
  } while (!guids_.insert(state_).second);
  return hashText(state_);
}

std::string FreshNames::key(const std::string& wanted) {
  std::string fresh = wanted;
  for (size_t number = 2; !keyHashes_.insert(crc32(fresh)).second; ++number) {
    fresh = format("{}{}", wanted, number);
  }
  return fresh;
}

}  // namespace lw::xlink::assist
