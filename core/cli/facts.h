#pragma once

// What xlink info prints.

#include "base/format.h"
#include "workspace/problem_json.h"

namespace lw::cli {

// Each fact has a line for people and fields for programs.
class Facts {
 public:
  void add(std::string_view label, const std::string& text, const Json& fields) {
    text_ += lw::format("{:<13}{}\n", lw::format("{}:", label), printable(text));
    json_.update(fields);
  }

  // For people only: one more line of the last fact.
  void addLine(const std::string& text) { text_ += lw::format("  {}\n", printable(text)); }

  std::string render(bool asJson) const { return asJson ? toText(json_, 2) + "\n" : text_; }

 private:
  std::string text_;
  Json json_ = Json::object();
};

inline std::string join(const std::vector<std::string>& items) {
  std::string text;
  for (const std::string& item : items) text += (text.empty() ? "" : ", ") + item;
  return text;
}

}  // namespace lw::cli
