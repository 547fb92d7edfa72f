#include "workspace/proposals.h"

#include "formats/xlink/edit/patch.h"

namespace lw {
namespace {

xlink::Database referenceOf(Document& document, Document* other) {
  return other != nullptr
             ? inEncodingOf(other->database(), document.format(), other->name(), document.store())
             : document.openedDatabase();
}

Proposal propose(Document& document, const xlink::Database& now, const xlink::Database& wanted) {
  return {xlink::Merge(now, {&wanted}, document.store()).changes(), document.editsFor(wanted)};
}

}  // namespace

std::vector<Change> listChanges(Document& document, Document* other) {
  const xlink::Database now = document.database();
  const xlink::Database reference = referenceOf(document, other);
  return xlink::Merge(reference, {&now}, document.store()).changes();
}

Proposal proposeRevert(Document& document, Document* other, size_t change) {
  const xlink::Database now = document.database();
  const xlink::Database reference = referenceOf(document, other);
  const xlink::Merge merge(reference, {&now}, document.store());
  if (change >= merge.changes().size()) throw Error("there is no such change");
  const xlink::Merged reverted = merge.without(change);
  Proposal proposal = propose(document, now, reverted.database);
  proposal.warnings = warningsOf(document.name(), reverted.notes);
  return proposal;
}

std::string writePatch(Document& document, Document* other) {
  return xlink::writePatch(referenceOf(document, other), document.database(),
                           document.format().encoding, document.store());
}

Proposal proposePatch(Document& document, const TextFile& patch) {
  const xlink::Database now = document.database();
  EditedDatabase patched = applyPatch(patch, now, document.format(), document.store());
  Proposal proposal = propose(document, now, patched.database);
  proposal.warnings = std::move(patched.warnings);
  proposal.counts = std::move(patched.counts);
  return proposal;
}

Proposal proposeCopy(Document& document, Document& source, const xlink::CopyRequest& request) {
  const xlink::Database now = document.database();
  const xlink::Database from = source.database();
  const xlink::Ported copied =
      xlink::copyInto({from, source.format()}, {now, document.format()}, request, document.store());
  Problems problems = warningsOf(source.name(), copied.losses);
  append(problems, checkResult(document.name(), copied.database, copied.former, document.format(),
                               document.store()));
  if (countErrors(problems) > 0) throw InvalidFile(std::move(problems));
  Proposal proposal = propose(document, now, copied.database);
  proposal.warnings = std::move(problems);
  return proposal;
}

Combination combineMods(Document& original, std::span<Document* const> mods,
                        std::span<const std::optional<size_t>> choices,
                        std::optional<bool> preferLast) {
  xlink::Store& store = original.store();
  const xlink::Database base = original.database();
  std::vector<xlink::Database> databases;
  std::vector<const xlink::Database*> pointers;
  databases.reserve(mods.size());
  for (Document* mod : mods)
    pointers.push_back(&databases.emplace_back(referenceOf(original, mod)));

  const xlink::Merge merge(base, pointers, store);
  Combination combination = {merge.changes(), merge.conflicts()};
  std::vector<size_t> sides = merge.prefer(preferLast.value_or(false));
  for (size_t i = 0; i < sides.size(); ++i) {
    if (i >= choices.size() || !choices[i]) {
      if (preferLast) continue;
      return combination;
    }
    if (*choices[i] >= merge.conflicts()[i].sides.size())
      throw Error("a conflict has no such side");
    sides[i] = *choices[i];
  }
  const xlink::Merged merged = merge.combine(sides);
  combination.problems = warningsOf(original.name(), merged.notes);
  append(combination.problems,
         checkResult(original.name(), merged.database, base, original.format(), store));
  if (countErrors(combination.problems) == 0)
    combination.edits = original.editsFor(merged.database);
  return combination;
}

}  // namespace lw
