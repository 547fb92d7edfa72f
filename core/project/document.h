#pragma once

#include "formats/format.h"
#include "vfs/vfs.h"

namespace lw {

// A binary as it was found: what it means, where it is, and what is around it.
struct Binary {
  ModelPtr model;
  Path path;
  std::vector<archive::Layer> layers;
};

using BinaryPtr = std::shared_ptr<const Binary>;

// What a document is saved as, and on whose word.
struct Intent {
  Target target;
  BinaryPtr base;             // that of the target, with its layers
  bool baseWasGiven = false;  // and not just found
  Edition given;              // the part of the target's edition that was asked for
};

// An open file of any format, with its edits.
class Document {
 public:
  Document(ModelPtr opened, Path path, Intent intent)
      : opened_(opened),
        current_(std::move(opened)),
        path_(std::move(path)),
        intent_(std::move(intent)) {}

  const std::string& name() const { return opened_->name(); }
  const Format& format() const { return opened_->format(); }
  const Path& path() const { return path_; }
  const Intent& intent() const { return intent_; }
  const Target& target() const { return intent_.target; }
  std::span<const archive::Layer> layers() const;

  const ModelPtr& opened() const { return opened_; }
  bool isText() const { return opened_->text() != nullptr; }

  // What it means now. Throws if its text has been given errors.
  ModelPtr model() const;

  // A run of these costs only what each touches. A `set` that throws has changed nothing.
  Model::Selection get(const std::string& path) { return worksheet().get(path); }
  Worksheet::Remarks set(const std::string& path, const std::string& value);

  // What its changes are counted from: the base if there is one, else what was opened.
  ModelPtr original() const;

  // From the first call on, the text is the truth.
  Editor& editor();
  Editor* openEditor() const;

  // The bare binary, checked, read back and compared.
  Bytes build() const;

 private:
  friend class Transaction;
  void assign(ModelPtr model);
  Worksheet& worksheet();
  void closeWorksheet() const;

  ModelPtr opened_;
  mutable ModelPtr current_;
  Path path_;
  Intent intent_;
  std::unique_ptr<Editor> editor_;

  // While it is open it is the truth, so whatever else looks at the document closes it first.
  mutable std::unique_ptr<Worksheet> worksheet_;
  mutable bool worksheetIsEdited_ = false;
};

}  // namespace lw
