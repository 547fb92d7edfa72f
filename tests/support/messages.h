#pragma once

#include "formats/msbt/msbt.h"

namespace lw::test {

inline const Format& msbtFormat() {
  static const std::unique_ptr<Format> kFormat = makeMsbtFormat();
  return *kFormat;
}

inline ModelPtr readMsbt(Bytes bytes) { return msbtFormat().read("a.msbt", std::move(bytes)); }

inline ModelPtr parseMsbt(std::string text, const Target& target = {}) {
  return msbtFormat().parse({"a.msbt.txt", std::move(text)}, target);
}

inline std::string textOfMsbt(const Model& model) {
  std::string text;
  model.print({}, [&](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace lw::test
