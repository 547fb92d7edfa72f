#include "formats/xlink/edit/edit_check.h"

#include <algorithm>

#include "base/format.h"
#include "formats/xlink/check/user_checker.h"

namespace lw::xlink {

void checkEdited(const Database& before, const Database& after,
                 std::span<const Draft::Edited> edited, const Format& format, const Store& store,
                 Diagnostics& diagnostics) {
  if (after.defines != before.defines) {
    for (const Finding& finding : findDefineErrors(after.defines, format, store, &before)) {
      diagnostics.push_back({finding.severity, {0, 1}, finding.message});
    }
  }
  const UserChecker checker(format, &before, store);
  for (const auto& [index, places] : edited) {
    const User& user = after.users[index];
    for (const Finding& finding : checker.check(user, UserChecker::Warnings::New)) {
      diagnostics.push_back(
          {finding.severity,
           {places[finding.part.kind][finding.part.index], 1},
           lw::format("{}: {}", describePlace(user, finding.part, store), finding.message)});
    }
  }
}

void removeRepeats(Diagnostics& diagnostics) {
  sortByPlace(diagnostics);
  const auto repeats =
      std::ranges::unique(diagnostics, [](const Diagnostic& a, const Diagnostic& b) {
        return a.span.offset == b.span.offset && a.message == b.message;
      });
  diagnostics.erase(repeats.begin(), repeats.end());
}

}  // namespace lw::xlink
