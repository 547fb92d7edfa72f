#include "project/document.h"

namespace lw {

std::span<const archive::Layer> Document::layers() const {
  return intent_.base ? intent_.base->layers : std::span<const archive::Layer>();
}

ModelPtr Document::original() const {
  if (target().base) return target().base;
  if (countErrors(opened_->check(target(), Scrutiny::Errors)) > 0) {
    throw Error("the text had errors when it was opened, so there is nothing to compare it with");
  }
  return opened_;
}

ModelPtr Document::model() const {
  closeWorksheet();
  return editor_ ? editor_->model() : current_;
}

Worksheet& Document::worksheet() {
  if (!worksheet_) worksheet_ = model()->worksheet();
  return *worksheet_;
}

Worksheet::Remarks Document::set(const std::string& path, const std::string& value) {
  Worksheet::Remarks remarks = worksheet().set(path, value);
  worksheetIsEdited_ = true;
  return remarks;
}

void Document::closeWorksheet() const {
  if (worksheetIsEdited_) {
    current_ = worksheet_->model();
    if (editor_) editor_->assign(*current_);
    worksheetIsEdited_ = false;
  }
  worksheet_.reset();
}

Editor* Document::openEditor() const {
  closeWorksheet();
  return editor_.get();
}

Editor& Document::editor() {
  closeWorksheet();
  if (!editor_) {
    editor_ = opened_->edit(target());
    if (current_ != opened_) editor_->assign(*current_);
  }
  return *editor_;
}

Bytes Document::build() const {
  const ModelPtr now = model();
  if (now != opened_) requireNoErrors(now->check(target(), Scrutiny::Errors));
  return inFile(name(), [&] { return now->build(target()); });
}

void Document::assign(ModelPtr model) {
  closeWorksheet();
  if (editor_) editor_->assign(*model);
  current_ = std::move(model);
}

}  // namespace lw
