#include "features/plays_report.h"

#include "base/error.h"
#include "base/format.h"
#include "base/index_of.h"
#include "base/spelling.h"
#include "formats/xlink/preview/assets.h"
#include "formats/xlink/words.h"

namespace lw {
namespace {

using xlink::Verdict;

constexpr std::string_view kApproximate = " (approximate)";

std::string remarksText(std::span<const xlink::Remark> remarks) {
  std::string text;
  for (const auto& [words, approximate] : remarks) {
    text += lw::format("; {}{}", words, approximate ? kApproximate : "");
  }
  return text;
}

std::string assetText(const std::string& asset) {
  return asset.empty() ? "no asset" : lw::format("\"{}\"", asset);
}

// Only for assets whose chance no single step shows.
std::string totalsText(std::span<const xlink::AssetTotal> totals) {
  std::string text;
  for (const auto& [asset, ways, chance, approximate] : totals) {
    if (ways < 2) continue;
    text += lw::format("  In all: {}, {}{}\n", printable(assetText(asset)),
                       xlink::percentText(chance), approximate ? kApproximate : "");
  }
  return text;
}

}  // namespace

PlaysReport::PlaysReport(const xlink::User& of, const xlink::Format& format,
                         const xlink::Store& strings, const PlaysQuestion& question)
    : user(of), store(strings), dials(of, strings) {
  xlink::Situation situation = {.loops = question.loops};
  const auto assign = [&](xlink::Settings& settings, const PlaysQuestion::Assignments& all) {
    for (const auto& [name, value] : all) {
      try {
        std::string warning = dials.set(settings, name, value);
        if (!warning.empty()) warnings.push_back(std::move(warning));
      } catch (const Error& error) {
        refusals.emplace_back(error.what());
      }
    }
  };
  assign(situation.now, question.now);
  assign(situation.before, question.before);

  std::vector<std::string_view> assets;
  assets.reserve(user.tables.size());
  for (const xlink::CallTable& table : user.tables) assets.push_back(assetNameOf(table, store));
  for (const std::string& name : question.loops) {
    if (!name.empty() && contains(assets, name)) continue;
    refusals.push_back(
        lw::format("this user has no asset {}{}", lw::quoted(name), didYouMean(name, assets)));
  }
  std::erase(situation.loops, "");
  plays = whatPlays(user, format, situation, store, question.key);
}

std::string PlaysReport::titleOf(const xlink::Cause& cause) const {
  switch (cause.kind) {
    case xlink::CauseKind::Key: return std::string(store[user.tables[cause.part.index].key]);
    case xlink::CauseKind::Action:
      return lw::format("{}/{}{}", store[cause.slot], store[cause.action->name],
                        cause.action->prefix ? "*" : "");
    case xlink::CauseKind::Property: return describe(cause.watched, store);
    default: return "Always";
  }
}

std::string PlaysReport::lineOf(const xlink::Step& step) const {
  const xlink::CallTable& table = user.tables[step.table];
  const std::string indent(2 * (step.depth + 1), ' ');
  std::string line = indent;
  if (!step.condition.empty()) line += lw::format("[{}] ", step.condition);
  line += lw::format("{}: ", store[table.key]);
  if (table.body != xlink::Body::Asset) {
    line += xlink::words::of(xlink::words::kBodies, table.body);
  } else {
    line += assetText(step.asset);
  }
  if (step.verdict == Verdict::PassedOver) {
    line += ", not played";
  } else if (table.body == xlink::Body::Asset) {
    line += ", " + xlink::percentText(step.chance);
    if (step.gain) line += lw::format(", gain {:.4g}{}", *step.gain, kApproximate);
  }
  if (step.observed && step.depth == 0) line += "; needs observing";
  line = printable(line + remarksText(step.remarks)) + "\n";
  if (step.verdict == Verdict::PassedOver) return line;
  for (const xlink::PlayedValue& value : step.values) {
    line += printable(lw::format("{}    {} = {}{}{}", indent, store[value.name], value.text,
                                 value.overwritten ? ", from the trigger" : "",
                                 value.approximate ? kApproximate : "")) +
            "\n";
  }
  return line;
}

std::string PlaysReport::text() const {
  constexpr auto kVerdicts = xlink::words::list(": fires", "", ": does not fire");
  std::string text;
  for (const xlink::Cause& cause : plays.causes) {
    std::string heading = "Key " + titleOf(cause);
    if (cause.kind != xlink::CauseKind::Key) {
      heading = lw::format("Trigger {}, {}{}{}", titleOf(cause), cause.when,
                           xlink::words::of(kVerdicts, cause.verdict), remarksText(cause.remarks));
    }
    text += lw::format("{}{}\n", text.empty() ? "" : "\n", printable(heading));
    if (cause.verdict == Verdict::PassedOver) continue;
    // What is under a branch that is not played adds nothing.
    uint32_t hiddenBelow = xlink::kNone;
    for (const xlink::Step& step : cause.steps) {
      if (step.depth > hiddenBelow) continue;
      hiddenBelow = step.verdict == Verdict::PassedOver ? step.depth : xlink::kNone;
      text += lineOf(step);
    }
    text += totalsText(cause.assets);
  }
  return text.empty() ? "This user plays nothing.\n" : text;
}

}  // namespace lw
