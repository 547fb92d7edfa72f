#pragma once

// A question about what a user plays, and its answer for people.

#include "formats/xlink/preview/dials.h"
#include "formats/xlink/preview/plays.h"

namespace lw {

struct PlaysQuestion {
  using Assignments = std::vector<std::pair<std::string, std::string>>;

  std::optional<std::string> key;
  Assignments now;
  Assignments before;
  std::vector<std::string> loops;
};

// It refers to the user and the store.
class PlaysReport {
 public:
  // Throws Error for a key that the user lacks. Settings that cannot be used are in `refusals`.
  PlaysReport(const xlink::User& of, const xlink::Format& format, const xlink::Store& strings,
              const PlaysQuestion& question);

  std::string text() const;

  // "Swing", "Body/Walk", "Local::Heat" or "Always".
  std::string titleOf(const xlink::Cause& cause) const;

  const xlink::User& user;
  const xlink::Store& store;
  xlink::Dials dials;
  xlink::Plays plays;
  std::vector<std::string> refusals;
  std::vector<std::string> warnings;

 private:
  std::string lineOf(const xlink::Step& step) const;
};

}  // namespace lw
