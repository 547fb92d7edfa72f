#include "formats/xlink/snippet/snippet_survey.h"

#include "base/hash_map.h"
#include "base/index_of.h"
#include "formats/xlink/limits.h"
#include "formats/xlink/text/value_parser.h"
#include "formats/xlink/words.h"

namespace lw::xlink {
namespace {

constexpr auto kFileSections = words::list("Metadata", "ParamDefines", "Users");
constexpr auto kUserSections = words::list("UserParams", "LocalProperties", "ActionSlots",
                                           "Properties", "AlwaysTriggers", "AssetCallTables");
constexpr auto kTableFields =
    words::list("EmitCount", "Oneshot", "NoPause", "UserFlags", "Execute");

class Surveyor {
 public:
  Surveyor(std::string_view text, Store& store) : in_(text, store, Encoding::Utf8, passedOver_) {}

  SnippetSurvey survey() {
    out_.level = level();
    const TokenReader::Position start = in_.position();
    in_.readToEnd([&] { noteNames(); });
    std::erase_if(out_.absentTables, [&](const SnippetSurvey::Reference& reference) {
      return !tables_.insert(reference.guid).second;
    });

    in_.moveTo(start);
    if (out_.level == SnippetLevel::Params) {
      in_.readToEnd([&] { noteParam(Group::Asset); });
    } else {
      in_.readToEnd([&] { noteParamBlock(); });
    }
    return std::move(out_);
  }

 private:
  enum class Group : uint8_t { User, Asset, Trigger };

  SnippetLevel level() const {
    if (in_.followedBy(TokenKind::OpenBracket)) return SnippetLevel::Tables;
    if (in_.at(TokenKind::At)) return SnippetLevel::Fields;
    if (in_.followedBy(TokenKind::Assign)) {
      if (in_.atWord("Unknown")) return SnippetLevel::Sections;
      return contains(kTableFields, in_.text()) ? SnippetLevel::Fields : SnippetLevel::Params;
    }
    if (contains(kFileSections, in_.text())) return SnippetLevel::File;
    return contains(kUserSections, in_.text()) ? SnippetLevel::Sections : SnippetLevel::Users;
  }

  bool acceptAssignment(std::string_view field) {
    return in_.atWord(field) && in_.followedBy(TokenKind::Assign) && in_.acceptWord(field) &&
           in_.accept(TokenKind::Assign);
  }

  // Call tables, references to them, and local properties.
  void noteNames() {
    if (in_.atWord("Local") && in_.followedBy(TokenKind::Scope)) {
      const StringId name = parseProperty(in_).name;
      if (properties_.insert(static_cast<uint32_t>(name)).second)
        out_.localProperties.push_back(name);
      return;
    }
    const bool isReference =
        !in_.followedBy(TokenKind::OpenBracket) &&
        (acceptAssignment("Asset") || (in_.atWord("Jump") && in_.followedBy(TokenKind::Arrow) &&
                                       in_.acceptWord("Jump") && in_.accept(TokenKind::Arrow)));
    const std::string_view key = in_.text();
    in_.advance();
    if (!in_.accept(TokenKind::OpenBracket) || !in_.literal().isInteger()) return;
    const auto guid = static_cast<Guid>(in_.literal().integer);
    if (isReference) {
      out_.absentTables.push_back({std::string(key) + "[" + std::string(in_.text()) + "]", guid});
    } else {
      tables_.insert(guid);
    }
  }

  void noteParamBlock() {
    std::optional<Group> group;
    if (in_.atWord("UserParams") && !in_.followedBy(TokenKind::OpenBracket)) {
      in_.advance();
      if (in_.atBlock()) group = Group::User;
    } else if (acceptAssignment("OverwriteParams")) {
      group = Group::Trigger;
    } else if (acceptAssignment("Execute")) {
      if (in_.acceptWord("Asset")) group = Group::Asset;
    } else {
      in_.advance();
    }
    if (group) in_.block([&] { noteParam(*group); });
  }

  void noteParam(Group group) {
    const Span span = in_.token().span;
    const Param define = readDefine();
    std::vector<SnippetSurvey::Use>& uses = out_.uses[static_cast<size_t>(group)];
    const size_t index =
        indexOf(uses, define.name, [](const SnippetSurvey::Use& use) { return use.define.name; });
    if (index < uses.size()) {
      // A float may be written as a whole number.
      if (uses[index].define.kind == ValueKind::Int && define.kind == ValueKind::Float)
        uses[index].define = define;
    } else if (uses.size() < kMaxUserDefines) {
      uses.push_back({define, span});
    }
  }

  // A plain value tells its type as the default of a definition does.
  Param readDefine() {
    const TokenReader::Position start = in_.position();
    const StringId name = in_.name("a parameter");
    in_.expectAssign();
    const bool isArrange = in_.atWord("ARRANGE");
    if (isArrange || in_.atWord("RANDOM") || in_.atWord("CURVE")) {
      in_.advance();
      in_.skipBlock();
      return {name, isArrange ? ValueKind::Arrange : ValueKind::Float};
    }
    in_.moveTo(start);
    return {name, parseDefine(in_).kind};
  }

  Diagnostics passedOver_;
  TokenReader in_;
  SnippetSurvey out_;
  HashSet<uint32_t> tables_;
  HashSet<uint32_t> properties_;
};

}  // namespace

SnippetSurvey surveySnippet(std::string_view text, Store& store) {
  return Surveyor(text, store).survey();
}

}  // namespace lw::xlink
