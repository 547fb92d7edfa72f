// The calls that compare, patch, merge and carry over.

#include "parts.h"
#include "workspace/change_json.h"
#include "workspace/mod_files.h"
#include "workspace/proposals.h"

namespace lw::wasm {
namespace {

Json describeChanges(const std::vector<Change>& changes, const Document& document,
                     bool withMods = false) {
  Json list = Json::array();
  for (const Change& change : changes) {
    const std::optional<PageId> page = change.user ? document.pageOf(*change.user) : kDefinesPage;
    Json one = toJson(change);
    put(one, {{"page", page}});
    if (withMods) put(one, {{"mod", change.mod}});
    list.push_back(std::move(one));
  }
  return list;
}

Json describeProposal(Proposal& proposal, const Document& document) {
  return object({{"changes", describeChanges(proposal.changes, document)},
                 {"edits", describeEdits(proposal.edits)},
                 {"warnings", toJson(proposal.warnings)}});
}

Json changes(Call& call) {
  return describeChanges(listChanges(call.document(), call.optionalDocument("other")),
                         call.document());
}

Json revert(Call& call) {
  Proposal proposal = proposeRevert(call.document(), call.optionalDocument("other"),
                                    call.request.at("change").get<size_t>());
  return describeProposal(proposal, call.document());
}

Json patch(Call& call) {
  call.state.output = writePatch(call.document(), call.optionalDocument("other"));
  return nullptr;
}

Json applyPatch(Call& call) {
  Proposal proposal =
      proposePatch(call.document(),
                   Workspace::readText({call.text("name"), std::move(call.payload)}, "a patch"));
  Json reply = describeProposal(proposal, call.document());
  Json counts = Json::array();
  for (const auto& [line, count] : proposal.counts)
    addObject(counts, {{"line", line}, {"count", count}});
  put(reply, {{"counts", std::move(counts)}});
  return reply;
}

Json copy(Call& call) {
  xlink::CopyRequest request = {call.text("path"), call.text("to")};
  if (call.request.contains("as")) request.as = call.text("as");
  Proposal proposal = proposeCopy(call.document(), call.document("source"), request);
  return describeProposal(proposal, call.document());
}

Json combine(Call& call) {
  std::vector<Document*> mods;
  for (const Json& id : call.request.at("mods"))
    mods.push_back(&call.documentWithId(id.get<int>()));
  std::vector<std::optional<size_t>> choices;
  for (const Json& side : call.request.at("choices")) {
    choices.push_back(side.is_null() ? std::nullopt : std::optional(side.get<size_t>()));
  }
  std::optional<bool> preferLast;
  if (call.request.contains("prefer")) preferLast = call.text("prefer") == "last";
  Combination combination = combineMods(call.document(), mods, choices, preferLast);
  return object({{"changes", describeChanges(combination.changes, call.document(), true)},
                 {"conflicts", toJson(combination.conflicts)},
                 {"edits", combination.edits ? describeEdits(*combination.edits) : Json()},
                 {"problems", toJson(combination.problems)}});
}

// The result is wrapped as the new base is, or as the old one if the game is the same.
Json port(Call& call) {
  Document& document = call.document();
  const Target wanted = call.target();
  PortedBinary ported =
      portBinary(document.name(), document.database(), document.target(), wanted, document.store());
  const BinaryFile* wrapper = wanted.base.get();
  const BinaryFile* own = document.target().base.get();
  if (wrapper == nullptr && ported.format.version == document.format().version) wrapper = own;
  // The other members of an archive are still for the old platform.
  const bool wraps = wrapper != nullptr && (wrapper != own || !isInArchive(*own));
  const SaveKind kind = wraps ? SaveKind::Original : SaveKind::Bare;
  call.state.output = archive::restore(layersFor(kind, wrapper, true), std::move(ported.bytes),
                                       call.state.workspace.dictionaries());
  return object(
      {{"name", usualName(wraps ? wrapper->name : document.name(), kind, ported.format.module)},
       {"warnings", toJson(ported.warnings)}});
}

Json measure(Call& call) {
  Document& document = call.document();
  const BinaryFile* base = document.target().base.get();
  const size_t size = document.saveBare().size();
  return object(
      {{"before", base != nullptr ? Json(base->baseline.bytes.size()) : Json()},
       {"after", size},
       {"outgrown", base != nullptr && outgrows(size, *base)},
       {"modPath", modPathOf(document.saveChoices().front().second, document.format(), base)}});
}

// The parts are the table, and then each file with the copy that the table covers, or nothing.
Json updateSizes(Call& call) {
  const std::vector<ByteView> parts = partsOf(call);
  SizeUpdate update(call.text("name"), Bytes(parts.at(0)), call.state.workspace.dictionaries());
  size_t next = 1;
  for (const Json& path : call.request.at("paths")) {
    const ByteView covered = parts.at(next + 1);
    update.add(path.get<std::string>(), parts.at(next),
               covered.empty() ? std::nullopt : std::optional(covered));
    next += 2;
  }
  call.state.output = update.save();
  Json reply = toJson(update);
  put(reply, {{"modPath", modPathOf(call.text("name"), update.game())},
              {"game", archive::titleOf(update.game())}});
  return reply;
}

const Commands kEditCalls = {{"changes", changes},
                             {"revert", revert},
                             {"patch", patch},
                             {"proposePatch", applyPatch},
                             {"proposeCopy", copy},
                             {"combine", combine},
                             {"port", port},
                             {"measure", measure},
                             {"updateSizes", updateSizes}};

}  // namespace

Json describeEdits(std::vector<PageEdit>& edits) {
  Json list = Json::array();
  for (auto& [page, text] : edits)
    addObject(list, {{"page", page}, {"text", text ? Json(std::move(*text)) : Json()}});
  return list;
}

}  // namespace lw::wasm
