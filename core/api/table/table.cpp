#include "api/table/table.h"

#include "api/json/checking.h"
#include "base/format.h"
#include "base/index_of.h"
#include "formats/xlink/words.h"

// NOLINTBEGIN(readability-identifier-naming, misc-use-internal-linkage): the library seeks
// from_json
namespace lw {
namespace {

namespace words = xlink::words;

constexpr auto kPreferences = words::list("neither", "first", "last");
constexpr auto kCheckings = words::list("strict", "lenient", "none");
constexpr auto kSaveKinds = words::list("original", "bare", "yaz0", "zstd", "text");
constexpr auto kUses = words::list("work", "whole", "inspect", "edit");

template <typename Enum>
void readWord(const Json& json, Enum& value, std::span<const std::string_view> known,
              std::string_view what) {
  const std::string word = json.get<std::string>();
  const size_t found = indexOf(known, word);
  if (found == known.size()) throw UsageError(lw::format("unknown {} {}", what, lw::quoted(word)));
  value = static_cast<Enum>(found);
}

}  // namespace

void from_json(const Json& json, Prefer& value) {
  readWord(json, value, kPreferences, "preference");
}
void from_json(const Json& json, Checking& value) {
  readWord(json, value, kCheckings, "kind of check");
}
void from_json(const Json& json, SaveKind& value) {
  readWord(json, value, kSaveKinds, "kind of file");
}

LW_FIELDS(OnlyCopies, member, like)
LW_FIELDS(AssemblyOrder, mods, output, settlement, onto, changesAllCopies, options, checking,
          onlyCopies)

}  // namespace lw

namespace lw::api {

void from_json(const Json& json, Open::Use& value) { readWord(json, value, kUses, "use"); }
// NOLINTEND(readability-identifier-naming, misc-use-internal-linkage)

LW_FIELDS(Folders, game, mod, schema, dictionariesAbove, avoidsDictionaries)
LW_FIELDS(InGame, path)
LW_FIELDS(Open, file, use, base, basePath, game, platform, output)
LW_FIELDS(OpenVersions, original, versions, prefer)
LW_FIELDS(Save, document, kind, braces)
LW_FIELDS(Write::One, document, path)
LW_FIELDS(Write, outputs)
LW_FIELDS(Convert, input, output, base, game, platform, users, braces)
LW_FIELDS(Check, what, all, membersApart)
LW_FIELDS(Find, document, text)
LW_FIELDS(Get, document, path)
LW_FIELDS(Edit::Step, document, path, value, patch)
LW_FIELDS(Edit, steps, prefer)
LW_FIELDS(Compare, document, other, change)
LW_FIELDS(Apply, document, patch, commit)
LW_FIELDS(Copy, document, source, path, to, as, commit, replace)
LW_FIELDS(Combine, document, mods, choices, prefer, commit)
LW_FIELDS(Port, document, base, game, platform)
LW_FIELDS(OfMod, mod, output)
LW_FIELDS(RaiseSizes, table, mod, output)

namespace {

Json describeChanges(std::span<const ShownChange> changes, bool withMods = false) {
  return listOf(changes, [&](const ShownChange& change) {
    Json one = toJson(change);
    one["page"] = change.page;
    if (withMods) one["mod"] = change.mod;
    return one;
  });
}

Json describeCounts(const std::vector<EditCount>& counts) {
  return listOf(
      counts, [](const EditCount& one) { return Json{{"line", one.line}, {"count", one.count}}; });
}

Json describeProposal(const Proposal& proposal) {
  return {{"changes", describeChanges(proposal.changes)},
          {"edits", toJson(proposal.edits)},
          {"warnings", toJson(proposal.warnings)}};
}

Json describeApplied(const Proposal& proposal) {
  Json json = describeProposal(proposal);
  json["counts"] = describeCounts(proposal.counts);
  return json;
}

Json describeCombined(const Combined& combined) {
  return {{"changes", describeChanges(combined.changes, true)},
          {"conflicts", toJson(combined.outcome.conflicts)},
          {"edits", combined.outcome.succeeded() ? toJson(combined.edits) : Json()},
          {"problems", toJson(combined.outcome.problems)}};
}

Json describeOpened(const Opened& opened) {
  return {{"documents", opened.documents}, {"warnings", toJson(opened.warnings)}};
}

Json describeWritten(const Written& written) {
  const auto describe = [](const Backup& one) {
    return Json{{"path", one.path}, {"backup", one.backup}};
  };
  return {{"warnings", toJson(written.warnings)}, {"backups", listOf(written.backups, describe)}};
}

Json describeEditsMade(const EditsMade& made) {
  return {{"counts", listOf(made.counts, describeCounts)}, {"warnings", toJson(made.warnings)}};
}

Json describeChoices(const std::vector<SaveChoice>& choices) {
  return listOf(choices, [](const SaveChoice& one) {
    return Json{{"kind", words::of(kSaveKinds, one.kind)}, {"name", one.name}};
  });
}

Json describeMeasurement(const Measurement& sizes) {
  return {{"before", sizes.before},
          {"after", sizes.after},
          {"outgrown", sizes.outgrown},
          {"modPath", sizes.modPath}};
}

}  // namespace

Json describeFailure() {
  const auto failure = [](std::string_view kind, const char* message, Json more) {
    more.update({{"kind", kind}, {"message", message}});
    return Json{{"ok", false}, {"error", std::move(more)}};
  };
  try {
    throw;
  } catch (const archive::MissingDictionary& error) {
    return failure("needs-file", error.what(), {{"path", archive::kDictionaryPath}});
  } catch (const NeedsTarget& error) {
    return failure("needs-target", error.what(), {{"module", error.kind}});
  } catch (const xlink::NeedsBase& error) {
    return failure("needs-base", error.what(), Json::object());
  } catch (const AmbiguousArchive& error) {
    return failure("needs-member", error.what(), {{"members", error.members}});
  } catch (const xlink::HasErrors& error) {
    return failure("has-errors", error.what(), Json::object());
  } catch (const InvalidFile& error) {
    return failure("invalid", error.what(), {{"problems", toJson(error.problems)}});
  } catch (const std::bad_alloc&) {
    return failure("invalid", "out of memory", {{"problems", Json::array()}});
  } catch (const std::exception& error) {
    return failure("invalid", error.what(), {{"problems", Json::array()}});
  }
}

Table::Table() {
  const auto plain = [](const auto& reply) { return toJson(reply); };
  add("addDictionary", addDictionary);
  add("addNames", addNames);
  add("mount", mount, plain);
  add("locate", locate);
  add("listMod", listMod);

  add("open", open, describeOpened);
  add("openVersions", openVersions, describeOpened);
  add("close", close);
  add("facts", facts, plain);
  add("saveChoices", saveChoices, describeChoices);
  add("measure", measure, describeMeasurement);
  add("save", save, [](const Blob& file) { return bytesToJson(file.bytes); });
  add("write", write, describeWritten);
  add("convert", convert, describeWritten);
  add("check", check, plain);

  add("find", find, plain);
  add("get", get, [](const Model::Selection& selection) { return toJson(selection.found); });
  add("edit", edit, describeEditsMade);
  add("changes", changes, [](const std::vector<ShownChange>& all) { return describeChanges(all); });
  add("patch", patch, [](const Patch& written) { return bytesToJson(written.text); });
  add("revert", revert, describeProposal);
  add("apply", apply, describeApplied);
  add("copy", copy, describeProposal);
  add("combine", combine, describeCombined);
  add("port", port, describeOpened);

  add("compareMod", compareMod, plain);
  add("assemble", assemble, plain);
  add("raiseSizes", raiseSizes, plain);

  for (const auto addMore :
       {addModRequests, addPageRequests, addAssistRequests, addPlaysRequests, addSnippetRequests,
        addParamRequests, addParamEditorRequests, addByteRequests, addStoredRequests,
        addFolderRequests, addConventionRequests, addMergingRequests}) {
    addMore(*this);
  }
  addFindingRequests(*this);
  handlers_["requests"] = [this](Session& /*session*/, const Json& /*request*/) {
    return listOf(handlers_, [](const auto& entry) { return entry.first; });
  };
}

Json Table::answer(Session& session, const std::string& name, const Json& request) const {
  Json reply = {{"ok", true}};
  reply["value"] = handlers_.at(name)(session, request);
  return reply;
}

}  // namespace lw::api
