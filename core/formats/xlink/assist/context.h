#pragma once

// What a page's text cannot tell by itself: the file that it is part of.

#include "formats/xlink/assist/glossary.h"
#include "formats/xlink/store.h"

namespace lw::xlink::assist {

struct Context {
  Format format;
  const ParamDefines& defines;
  Store& store;
  std::vector<const User*> users;  // each as far as it could be read

  // For a list of parameters.
  std::span<const Param> definesOf(List list) const;
  const Param* findDefine(List list, std::string_view name) const;
};

enum class NameKind : uint8_t { Value, Local, Global, EnumValue, Slot, Action, Group };

struct UsedName {
  std::string_view name;
  size_t uses = 0;
};

// The names of one kind in the whole file, the commonest first. `owner` is the parameter of a
// value, the property of an enum value, or the slot of an action.
std::vector<UsedName> usedNames(const Context& context, NameKind kind, std::string_view owner = {});

}  // namespace lw::xlink::assist
