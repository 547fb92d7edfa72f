#include "api/json/checking.h"

#include "api/json/replies.h"

namespace lw::api {
namespace {

Json mendToJson(const audit::Mend& mend) {
  using enum audit::Mend::Kind;
  switch (mend.kind) {
    case Move: return {{"kind", "move"}, {"file", mend.file}, {"to", mend.detail}};
    case Edit: return {{"kind", "edit"}, {"file", mend.file}, {"step", mend.detail}};
    default: return {{"kind", mend.kind == Sort ? "sort" : "resize"}, {"file", mend.file}};
  }
}

}  // namespace

Json toJson(const audit::Findings& findings) {
  return listOf(findings, [](const audit::Finding& finding) {
    Json one = toJson(Problems(1, finding)).front();
    if (finding.rule.empty()) return one;
    one.update({{"rule", finding.rule}, {"count", finding.others.size() + 1}});
    if (!finding.others.empty()) one["others"] = finding.others;
    if (!finding.option.empty()) one["option"] = finding.option;
    if (!finding.copiedMember.empty()) one["copiedMember"] = finding.copiedMember;
    if (!finding.versionsIn.empty()) one["versionsIn"] = finding.versionsIn;
    if (const std::optional<audit::Fix>& fix = finding.fix)
      one["fix"] = {{"title", fix->title}, {"changes", listOf(fix->mends, mendToJson)}};
    return one;
  });
}

Json toJson(const Mended& mended) {
  return {{"fixed", toJson(mended.fixed)}, {"problems", toJson(mended.left)}};
}

}  // namespace lw::api
