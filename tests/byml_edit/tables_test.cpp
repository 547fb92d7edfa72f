#include "formats/byml/tables/tables.h"

#include "byml_edit/documents.h"
#include "formats/byml/edit/query.h"
#include "support/check_error.h"

namespace lw::byml {
namespace {

std::string tidied(std::string_view yaml, std::string_view name = "") {
  Document document = documentOf(yaml);
  tidy(document, name);
  return lineOf(document);
}

std::string storedTags(const std::string& actors) {
  return tidied("{ActorTags: " + actors + ", TagList: [Unused], RankTable: !!binary AAAA}");
}

std::string flagList(const std::string& data) {
  return "{Data: " + data +
         ", MetaData: {AllDataSaveOffset: 0, AllDataSaveSize: 0, SaveDataOffsetPos: [], "
         "SaveDataSize: [], SaveDirectory: [a.sav, '']}}";
}

TEST_CASE("the order of a table's rows is no change, and results are sorted", "[byml-edit]") {
  const Document sorted = documentOf("[{Name: B}, {Name: a}]");
  const Document unsorted = documentOf("[{Name: a}, {Name: B}]");
  CHECK(sameMeaning(sorted, unsorted, "RSDB/Screen.Product.100.rstbl.byml.zs"));
  CHECK(mergeOf(sorted, {&unsorted}, "Screen.rstbl.byml").changes().empty());
  CHECK_FALSE(sameMeaning(sorted, unsorted, "Screen.byml"));
  CHECK(tidied("[{__RowId: b}, {__RowId: a}]") == "[{__RowId: a}, {__RowId: b}]");
  CHECK(tidied("{Objs: [{HashId: -1}, {HashId: !u 2}], Rails: []}") ==
        "{Objs: [{HashId: !u 0x00000002}, {HashId: -1}], Rails: []}");
}

TEST_CASE("ActorInfo's hashes are computed again", "[byml-edit]") {
  CHECK(merged("{Actors: [], Hashes: []}",
               {"{Actors: [{name: a}], Hashes: [1]}", "{Actors: [{name: b}], Hashes: [2]}"}) ==
        "{Actors: [{name: b}, {name: a}], Hashes: [1908338681, !u 0xe8b7be43]}");
  test::checkError([] { setValues(documentOf("{Actors: [], Hashes: [1]}"), "", "/Hashes/0", "2"); },
                   0, "is computed");
}

TEST_CASE("Tag is edited as each actor's list of tags", "[byml-edit]") {
  const std::string base = storedTags("{Pan: [Iron, Hot], Cup: [Hot], 'A/|B|.c': []}");
  CHECK(base ==
        "{BitTable: !!binary yAAAAA==, PathList: [A/, B, .c, Work/Actor/, Cup, "
        ".engine__actor__ActorParam.gyml, Work/Actor/, Pan, .engine__actor__ActorParam.gyml], "
        "RankTable: !!binary AAAA, TagList: [Hot, Iron, Unused]}");
  CHECK(tidied(base) == base);
  CHECK(printValue(readableForm(documentOf(base))->root().find("ActorTags")) ==
        "{A/|B|.c: [], Cup: [Hot], Pan: [Hot, Iron]}");
  CHECK(getValues(documentOf(base), "", "/ActorTags/Pan").found[0].text == "[Hot, Iron]");

  const std::string lid =
      storedTags("{Pan: [Iron, Hot, Big], Cup: [Hot], Lid: [Big], 'A/|B|.c': []}");
  const std::string cold = storedTags("{Pan: [Cold, Iron], Cup: [Hot], 'A/|B|.c': []}");
  CHECK(merged(base, {lid, cold}) ==
        storedTags("{Pan: [Big, Cold, Iron], Cup: [Hot], Lid: [Big], 'A/|B|.c': []}"));
  CHECK(patchBetween(base, lid) == patchOf("- {add: /ActorTags, items: {Lid: [Big]}}\n"
                                           "- {add: /ActorTags/Pan, items: [Big]}"));
  test::checkError([] { storedTags("{Pan: Hot}"); }, std::nullopt, "the tags of 'Pan'");
}

TEST_CASE("GameDataList's sizes are computed again", "[byml-edit]") {
  const std::string result = merged(
      flagList("{Bool: [], Vector3: []}"),
      {flagList("{Bool: [{Hash: 2, SaveFileIndex: 0}], Vector3: []}"),
       flagList("{Bool: [{Hash: 1, SaveFileIndex: -1}], Vector3: [{Hash: 3, SaveFileIndex: 0}]}")});
  CHECK(result ==
        "{Data: {Bool: [{Hash: 1, SaveFileIndex: -1}, {Hash: 2, SaveFileIndex: 0}], Vector3: "
        "[{Hash: 3, SaveFileIndex: 0}]}, MetaData: {AllDataSaveOffset: 328, AllDataSaveSize: 340, "
        "SaveDataOffsetPos: [336, 0], SaveDataSize: [348, 0], SaveDirectory: [a.sav, '']}}");
}

}  // namespace
}  // namespace lw::byml
