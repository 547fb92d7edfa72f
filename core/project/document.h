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
  ModelPtr model() const { return editor_ ? editor_->model() : current_; }

  // What its changes are counted from: the base if there is one, else what was opened.
  ModelPtr original() const;

  // From the first call on, the text is the truth.
  Editor& editor();
  Editor* openEditor() const { return editor_.get(); }

  // The bare binary, checked, read back and compared.
  Bytes build() const;

 private:
  friend class Transaction;
  void assign(ModelPtr model);

  ModelPtr opened_;
  ModelPtr current_;
  Path path_;
  Intent intent_;
  std::unique_ptr<Editor> editor_;
};

}  // namespace lw
