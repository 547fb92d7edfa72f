#include "formats/list.h"

#include "formats/byml/file/byml_model.h"
#include "formats/msbt/msbt.h"
#include "formats/size_table/size_table_format.h"
#include "formats/xlink/file/database_format.h"

namespace lw {

std::vector<std::unique_ptr<Format>> makeFormats() {
  std::vector<std::unique_ptr<Format>> formats;
  formats.push_back(std::make_unique<xlink::DatabaseFormat>());
  formats.push_back(std::make_unique<byml::BymlFormat>());
  formats.push_back(makeMsbtFormat());
  formats.push_back(makeSizeTableFormat());
  return formats;
}

}  // namespace lw
