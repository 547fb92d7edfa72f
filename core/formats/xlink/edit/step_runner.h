#pragma once

#include "formats/xlink/edit/field_editor.h"
#include "formats/xlink/edit/patch.h"

namespace lw::xlink {

// Reads the steps of a patch and carries each out at once. A draft may pass through invalid states;
// only the end has to make sense.
class StepRunner {
 public:
  StepRunner(TokenReader& in, Draft& draft, EditResult& result,
             OnMismatch onMismatch = OnMismatch::Fail)
      : in_(in), draft_(draft), result_(result), fields_(in, draft, true, onMismatch) {}

  void runStep();

  // Reports each Remove that has left something pointing at nothing.
  void checkRemovals();

 private:
  struct Removal {
    size_t user;
    HashSet<Guid> guids;
    Span step;
  };

  Path parsePath();
  bool acceptKeyword(std::string_view word);
  User parseNewUser();
  Selected selectOrCreate(Path path);
  NodeId parseSuccessor(Selected parent, bool required);
  bool passesDigest(std::string_view path, bool alreadyDone, uint32_t digest);
  Tree& edit(size_t user) { return draft_.edit(user, step_.offset); }

  void runEdit(bool all);
  void filter(std::vector<Selected>& matches);
  std::optional<std::pair<FieldName, std::string>> editOne(Selected at);
  void editDefines(const Path& path);
  void replaceDefines(ParamDefines defines);

  void runAdd();
  void addUsers();
  void addDefines(const Path& path);
  void addItem(Selected parent, const Tree& items, NodeId item, NodeId before);

  void runCopy();
  void runRename();
  void runMove();
  void runRemove();

  TokenReader& in_;
  Draft& draft_;
  EditResult& result_;
  FieldEditor fields_;
  Span step_;
  std::vector<Removal> removals_;
  HashSet<size_t> keptUsers_;  // whose Remove was left out
};

}  // namespace lw::xlink
